//! Checkpoints, shards and merges give the answer of one uninterrupted run.

use std::fs;
use std::time::Duration;

use serde_json::Value;

use super::{Folder, ask, assert_refused, command, run};

const JOBS: [&str; 6] = [
    "survey --deals 30000 --seed 4",
    "census --cards 10 --by-period",
    "census --players 2 --cards 11",
    "reach --example turn-50 --count",
    "loops --cards 16",
    "loops --cards 36 --fair",
];

fn shards(folder: &Folder, job: &str, count: usize) -> Vec<String> {
    let shard = |index| {
        let file = folder.path(&format!("{index}-of-{count}.json"));
        ask(&format!("{job} --shard {index}/{count} --out"), &[&file]);
        file
    };
    (1..=count).map(shard).collect()
}

#[test]
fn merged_shards_are_the_whole_job() {
    for job in JOBS {
        let folder = Folder::new();
        let files = shards(&folder, job, 3);
        assert_eq!(ask("merge", &[&files[2], &files[0], &files[1]]), ask(job, &[]), "{job}");
        ask(&format!("{job} --threads 1 --shard 2/3 --out"), &[&folder.path("again.json")]);
        assert_eq!(fs::read(folder.path("again.json")).unwrap(), fs::read(&files[1]).unwrap(), "{job}");
    }
}

#[test]
fn a_job_resumed_again_and_again_is_the_whole_job() {
    for job in JOBS {
        let folder = Folder::new();
        let stopped =
            |budget: &u64| run(&format!("{job} --budget {budget} --checkpoint"), &[&folder.path("c.json")]).code == 3;
        assert!((0..20).map(|power| 5_u64.pow(power)).take_while(stopped).count() > 0, "{job}");
        assert_eq!(ask(&format!("{job} --budget 0 --checkpoint"), &[&folder.path("c.json")]), ask(job, &[]), "{job}");
    }
}

#[test]
fn a_killed_job_keeps_its_work() {
    let (folder, job) = (Folder::new(), "survey --deals 1e13 --threads 1 --json --checkpoint");
    let file = &folder.path("c.json");
    let mut child = command(job, &[file]).spawn().unwrap();
    let has_work = || fs::read_to_string(file).is_ok_and(|text| text.contains("\"longest\":{"));
    let saved = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        has_work()
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(saved);
    let resumed: Value = serde_json::from_str(&run(job, &[file, "--budget", "0"]).out).unwrap();
    let prefix = ask(&format!("survey --deals {}", resumed["played"].as_str().unwrap()), &[]);
    assert_eq!((&resumed["periods"], &resumed["longest"]), (&prefix["periods"], &prefix["longest"]));
}

#[test]
fn merge_names_what_is_wrong() {
    let (folder, other) = (Folder::new(), Folder::new());
    let [a, b, c] = &shards(&folder, "survey --deals 100", 3)[..] else { unreachable!() };
    assert_refused("merge", &[a, c], "missing from the 3 shards: 2/3");
    assert_refused("merge", &[a, b, c, a], "shard 1/3 is repeated");
    assert_refused("merge", &[a, b, &shards(&other, "survey --deals 100 --seed 1", 3)[2]], "its seed is 1");
    assert_refused("merge", &[a, b, &shards(&other, "census --cards 5", 3)[2]], "3-of-3.json is from another job");
    assert_refused("merge", &[a, &shards(&other, "survey --deals 100", 2)[1]], "different ways");

    let good = fs::read_to_string(c).unwrap();
    for (text, cause) in [
        (good.replace("\"undecided\":0", "\"undecided\":1"), "checksum"),
        (good[..good.len() / 2].to_owned(), "3-of-3.json is damaged"),
        (good.replace("\"version\":2", "\"version\":9"), "version 9"),
    ] {
        fs::write(c, text).unwrap();
        assert_refused("merge", &[a, b, c], cause);
    }
    fs::write(c, format!("\u{feff}{}", good.replace(',', ",\r\n  "))).unwrap();
    assert_eq!(ask("merge", &[a, b, c])["deals"], "100");

    assert_eq!(run("survey --deals 100 --budget 1 --shard 3/3 --out", &[c]).code, 3);
    assert_eq!(run("merge", &[a, b, c]).code, 3);
}

#[test]
fn a_default_and_its_written_value_are_the_same_job() {
    let (folder, other) = (Folder::new(), Folder::new());
    let bare = shards(&folder, "survey --deals 100", 2);
    let written = shards(&other, "survey --deals 100 --seed 0 --index 0 --players 3 --cards 51 --shuffle fast", 2);
    assert_eq!(ask("merge", &[&bare[0], &written[1]]), ask("survey --deals 100", &[]));
}

#[test]
fn a_shard_with_large_numbers_holds_none_that_a_double_would_round() {
    fn is_exact(value: &Value) -> bool {
        match value {
            Value::Number(number) => number.as_u64().is_some_and(|number| number <= 1 << 53),
            Value::Array(items) => items.iter().all(is_exact),
            Value::Object(object) => object.values().all(is_exact),
            _ => true,
        }
    }
    let (folder, job) = (Folder::new(), "survey --deals 100 --seed 18446744073709551615 --index 1152921504606846977");
    let files = shards(&folder, job, 2);
    assert!(is_exact(&serde_json::from_slice(&fs::read(&files[0]).unwrap()).unwrap()));
    assert_eq!(ask("merge", &[&files[0], &files[1]]), ask(job, &[]));
}

/// Release 0.2.0 wrote the first shard, when two players were dealt 51 cards by default.
#[test]
fn shards_of_both_versions_merge() {
    let (folder, job) = (Folder::new(), "survey --deals 20 --players 2 --cards 51");
    let new = shards(&folder, job, 2);
    assert_eq!(
        kept_by_version_1(ask("merge", &["tests/cli/version-1/survey-shard.json", &new[1]])),
        kept_by_version_1(ask(job, &[]))
    );
}

/// Release 0.2.0 divided a search of the past in another way.
#[test]
fn version_1_shards_of_reach_merge_only_with_each_other() {
    let (folder, job) = (Folder::new(), "reach --seed 1 --cards 24 --after 30 --count");
    let old = [1, 2].map(|index| format!("tests/cli/version-1/reach-shard-{index}.json"));
    assert_eq!(ask("merge", &[&old[0], &old[1]]), ask(job, &[]));
    assert_refused("merge", &[&old[0], &shards(&folder, job, 2)[1]], "release");
}

#[test]
fn a_checkpoint_of_something_else_is_left_alone() {
    let folder = Folder::new();
    let file = &folder.path("c.json");
    ask("survey --deals 10 --checkpoint", &[file]);
    let saved = fs::read(file).unwrap();
    assert_refused("survey --deals 11 --checkpoint", &[file], "its deals is 10, not 11");
    assert_refused("survey --deals 10 --shard 1/2 --out - --checkpoint", &[file], "whole job");
    assert_eq!(fs::read(file).unwrap(), saved);
    fs::write(file, "my notes").unwrap();
    assert_refused("survey --deals 10 --checkpoint", &[file], "not a checkpoint");
    assert_eq!(fs::read(file).unwrap(), b"my notes");
    assert_refused("survey --deals 10 --checkpoint", &[&folder.path("no/such/folder.json")], "cannot write");
}

/// These files were written by version 1 of the format, and must open in every later release.
#[test]
fn stored_files_of_version_1_still_open() {
    for (name, job) in [("survey", JOBS[0]), ("census", JOBS[1]), ("reach", JOBS[3]), ("loops", JOBS[4])] {
        let folder = Folder::new();
        fs::copy(format!("tests/cli/version-1/{name}.json"), folder.path("c.json")).unwrap();
        let resumed = ask(&format!("{job} --checkpoint"), &[&folder.path("c.json")]);
        assert_eq!(resumed["lengths_estimated"] == true, name == "survey");
        assert_eq!(kept_by_version_1(resumed), kept_by_version_1(ask(job, &[])), "{job}");
    }
}

/// An answer without the parts of a survey that version 1 had only roughly, or not at all.
fn kept_by_version_1(mut answer: serde_json::Value) -> serde_json::Value {
    for group in ["turns", "entries"] {
        if let Some(lengths) = answer.get_mut(group).and_then(|lengths| lengths.as_object_mut()) {
            lengths.retain(|key, _| ["least", "most", "mean"].contains(&key.as_str()));
        }
    }
    answer
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !["histogram", "by_top_cards", "lengths_estimated"].contains(&key.as_str()));
    answer
}

#[test]
fn a_version_1_survey_with_no_deck_still_has_51_cards() {
    let folder = Folder::new();
    fs::copy("tests/cli/version-1/survey-two-players.json", folder.path("c.json")).unwrap();
    assert_refused("survey --players 2 --deals 2000 --checkpoint", &[&folder.path("c.json")], "another job");
    let job = "survey --players 2 --deals 2000 --cards 51";
    assert_eq!(
        kept_by_version_1(ask(&format!("{job} --checkpoint"), &[&folder.path("c.json")])),
        kept_by_version_1(ask(job, &[]))
    );
}
