//! Stored work is checked on loading: all that a job writes passes, and damage never makes it panic.

use rand_mt::Mt;
use sedaps::job::{Budget, Runner};
use sedaps::report::census::CensusRequest;
use sedaps::report::loops::LoopsRequest;
use sedaps::report::past::{ExtendRequest, ReachRequest};
use sedaps::report::{LongQuestion, Reply, merge_as, work};
use sedaps::request::{Done, Request, merge};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

fn runner(budget: u64) -> Runner {
    Runner::new(Budget::new(budget)).with_threads(1)
}

/// The text of a file that holds `work`, with the right checksum.
fn sealed(work: &Value) -> String {
    let bare: String = work.to_string().split_ascii_whitespace().collect();
    let sha256: String = Sha256::digest(bare).iter().map(|byte| format!("{byte:02x}")).collect();
    json!({"format": "sedaps-work", "version": 2, "sha256": sha256, "work": work}).to_string()
}

/// Carries on from the checkpoint `text`, to the answer or the reason why there is none.
fn resume<Q: LongQuestion>(question: &Q, text: &str, budget: u64) -> Result<Reply, String> {
    let job = question.job().unwrap();
    let saved = sedaps::job::Saved::from_text(&job, text).map_err(|error| error.to_string())?;
    let run = runner(budget).resume(&job, saved.run, |_| {});
    question.conclude(&job, run).map(Reply::of).map_err(|error| error.to_string())
}

fn work_in(text: &str) -> Value {
    serde_json::from_str::<Value>(text).unwrap()["work"].take()
}

/// Changes one thing somewhere in `value`, and keeps it well formed.
fn mutate(value: &mut Value, random: &mut Mt) {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    match value {
        Value::Array(items) if !items.is_empty() => match (below(items.len()), below(8)) {
            (place, 0) => drop(items.remove(place)),
            (place, 1) => items.push(items[place].clone()),
            (place, _) => mutate(&mut items[place], random),
        },
        Value::Object(object) if !object.is_empty() => {
            let key = object.keys().nth(below(object.len())).unwrap().clone();
            if below(10) == 0 {
                let moved = object.remove(&key).unwrap();
                object.insert(below(12).to_string(), moved);
            } else {
                mutate(&mut object[&key], random);
            }
        }
        Value::Number(number) => {
            let old = number.as_u64().unwrap_or(0);
            *value = json!([0, 1, old + 1, old.saturating_sub(1), old * 3, 255, 1 << 40, u64::MAX][below(8)]);
        }
        Value::String(digits) if digits.parse::<u128>().is_ok() => {
            *digits = [0, 1, u64::MAX.into(), u128::MAX][below(4)].to_string();
        }
        Value::String(word) => word.insert(below(word.len() + 1), ['A', 'B', 'C', 'D', 'F', 'Z'][below(6)]),
        Value::Bool(flag) => *flag = !*flag,
        _ => *value = json!([1]),
    }
}

fn holds_for<Q: LongQuestion>(requests: Value) {
    let mut random = Mt::new(12);
    for request in requests.as_array().unwrap() {
        let question: Q = sedaps::job::json::from_value(request).unwrap();
        let mut refused = 0;
        for budget in [0, 3, 40, 500, 6_000, 70_000, 800_000] {
            let text = work(&question, &runner(budget), None, None).unwrap().to_text();
            resume(&question, &text, 0).unwrap_or_else(|error| panic!("{request} after {budget}: {error}"));
            for _ in 0..12 {
                let mut work = work_in(&text);
                mutate(&mut work[["pending", "tally"][random.next_u32() as usize % 2]], &mut random);
                refused += usize::from(resume(&question, &sealed(&work), 2_000).is_err());
            }
        }
        assert!(refused > 0, "{request}");
        let shards = ["1/2", "2/2"]
            .map(|name| (name.to_owned(), work(&question, &runner(2_000), name.parse().ok(), None).unwrap().to_text()));
        merge_as(&question, &shards).unwrap_or_else(|error| panic!("{request}: {error}"));
    }
}

#[test]
fn a_survey_takes_back_its_own_work_and_survives_damage() {
    holds_for::<sedaps::report::survey::SurveyRequest>(json!([
        {"deals": 300},
        {"deals": 500, "dealing": {"rule": "bataille", "cards": 12}},
    ]));
}

#[test]
fn a_census_takes_back_its_own_work_and_survives_damage() {
    holds_for::<CensusRequest>(json!([
        {"cards": 8, "by_period": true},
        {"cards": 9, "players": 2, "by_period": true},
        {"cards": 10, "players": 2},
        {"cards": 6, "players": 4, "states": true},
        {"cards": 5, "method": "brute", "audit": true},
        {"cards": 12, "rule": "bataille", "by_length": true},
        {"cards": 9, "players": 2, "pickup": "loser", "by_winner": true},
    ]));
}

#[test]
fn a_loop_search_takes_back_its_own_work_and_survives_damage() {
    holds_for::<LoopsRequest>(json!([
        {"cards": 13},
        {"cards": 12, "all": true},
        {"cards": 14, "players": 2, "complete": true},
        {"cards": 21, "fair": true, "max_word": 6, "all": true},
        {"cards": 36, "max_word": 9, "symmetric": true},
        {"cards": "12,32", "rule": "bataille", "pickup": "sorted"},
        {"cards": 12, "rule": "bataille", "fair": true},
    ]));
}

#[test]
fn a_search_of_the_past_takes_back_its_own_work_and_survives_damage() {
    holds_for::<ReachRequest>(json!([
        {"source": {"example": "turn-32"}, "count": true},
        {"source": {"position": "| 5 3 2 | 6 4 1"}, "count": true, "when": {"any_turn": true}},
        {"source": {"position": "5 3 | 2 4 1"}, "count": true, "when": {"any_turn": true}},
    ]));
    holds_for::<ExtendRequest>(json!([
        {"source": {"position": "9 2 6 4 | 1 8 3 | 7 10 5"}, "width": 4},
        {"source": {"position": "5 3 1 | 2 4"}, "width": 2},
        {"source": {"position": "9 2 6 4 | 1 8 3 7"}, "width": 2, "changes": 600},
        {"source": {"position": "2 1 3 1 3 2 | 2 3 3 1 1 2", "dealing": {"rule": "bataille"}}, "width": 4, "changes": 300},
    ]));
}

#[test]
fn a_flaw_is_named() {
    let question: CensusRequest = sedaps::job::json::from_value(&json!({"cards": 3, "method": "brute"})).unwrap();
    let part = |path: &str| json!({"cards": 3, "root": {"each": [1, 1, 1]}, "path": path});
    for (pending, tally, cause) in [
        (json!([part("AAA")]), json!({}), "a part that this job does not have"),
        (json!([part("A"), part("AB")]), json!({}), "overlap"),
        (json!([part("A"), part("A")]), json!({}), "overlap"),
        (json!([]), json!({"3": {"finish": "7"}}), "impossible"),
        (json!([]), json!({"3": {"longest": {"turns": 2, "deal": [[0], [1], [2]]}}}), "does not play"),
    ] {
        let text = sealed(&json!({"job": null, "cover": null, "pending": pending, "tally": tally}));
        assert!(resume(&question, &text, 100).is_err_and(|error| error.contains(cause)), "{cause}");
    }
}

#[test]
fn merged_shards_give_the_whole_answer() {
    let runner = Runner::new(Budget::unlimited()).with_threads(1);
    let survey = Request::from_json(r#"{"command": "survey", "request": {"deals": 3000}}"#).unwrap();
    let shards = ["1/2", "2/2"].map(|name| match survey.work(&runner, name.parse().ok(), None).unwrap() {
        Done::Shard { text, complete: true } => (name.to_owned(), text),
        other => panic!("{other:?}"),
    });
    assert_eq!(merge(&shards).unwrap().json.get(), survey.answer(&runner).unwrap().json.get());
    #[cfg(feature = "plot")]
    assert!(merge(&shards).unwrap().chart.is_some_and(|chart| chart.svg().contains("<svg")));
    assert!(merge(&shards[..1]).unwrap_err().to_string().contains("2/2"));
    assert!(merge(&[("a.json".into(), "{}".into())]).unwrap_err().to_string().starts_with("a.json is damaged"));
}
