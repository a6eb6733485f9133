//! The receipts under `results/` agree with the proofs beside them, and the checker accepts those proofs.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use num_bigint::BigUint;
use sedaps::check::{Certificate, Claim, Starts};
use sedaps::job::{Budget, Runner};
use sedaps::report::Question;
use sedaps::report::verify::VerifyRequest;
use serde_json::Value;

/// The proofs that take more than a few seconds, and are only sampled.
const LONG: [&str; 3] = ["census-2x19.json", "loops-3x25.json", "loops-3x33-fair.json"];

/// The text of each JSON file in a folder, by name.
fn files(folder: &str) -> BTreeMap<String, String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("json".as_ref()));
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().into(), fs::read_to_string(&path).unwrap())).collect()
}

fn receipts() -> impl Iterator<Item = (String, Value)> {
    files("results").into_iter().map(|(name, text)| (name, serde_json::from_str(&text).unwrap()))
}

/// The answer for each deck of a receipt.
fn decks(receipt: &Value) -> &[Value] {
    let answer = &receipt["answer"];
    answer["decks"].as_array().map_or(std::slice::from_ref(answer), Vec::as_slice)
}

fn count(value: &Value) -> Option<BigUint> {
    value.as_str()?.parse().ok()
}

#[test]
fn every_receipt_is_whole_and_adds_up() {
    let results = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/results.md")).unwrap();
    for (name, receipt) in receipts() {
        assert!(results.contains(&name), "docs/results.md does not list {name}");
        assert!(receipt["command"].as_str().unwrap().contains("sedaps "), "{name}");
        assert!(["certified", "computed", "sampled"].contains(&receipt["standing"].as_str().unwrap()), "{name}");
        if let Some(certificate) = receipt["certificate"].as_str() {
            let file = Path::new(certificate).file_name().unwrap().to_str().unwrap();
            assert!(files("results/certificates").contains_key(file), "{name}");
        }
        for deck in decks(&receipt) {
            let Some(deals) = count(&deck["deals"]) else { continue };
            let ends = ["finish", "loop", "draw", "undecided"].iter().filter_map(|end| count(&deck[end]));
            assert_eq!(ends.sum::<BigUint>(), deals, "{name}");
            if let Some(periods) = deck["periods"].as_object() {
                assert_eq!(Some(periods.values().filter_map(count).sum()), count(&deck["loop"]), "{name}");
            }
        }
    }
}

/// Where a receipt and a proof speak of the same deck, they must say the same.
#[test]
fn the_receipts_agree_with_the_proofs() {
    let default_rule = serde_json::json!(sedaps::check::Rule::default());
    let decks: Vec<Value> = receipts().flat_map(|(_, receipt)| decks(&receipt).to_vec()).collect();
    let about = |players: usize, cards: usize| {
        let is_default = |deck: &&Value| deck["rule"].is_null() || deck["rule"] == default_rule;
        decks.iter().filter(is_default).filter(move |deck| deck["players"] == players && deck["cards"] == cards)
    };
    let mut compared = 0;
    for (name, text) in files("results/proofs") {
        let claims = match serde_json::from_str::<Certificate>(&text).unwrap().claim {
            Claim::All(claims) => claims,
            claim => vec![claim],
        };
        for claim in claims {
            match claim {
                Claim::Census(proof) if proof.starts == Starts::Deals => {
                    for deck in about(proof.players, proof.cards).filter(|deck| deck["method"].is_string()) {
                        assert_eq!(count(&deck["loop"]).as_ref(), Some(&proof.endless), "{name}");
                        compared += 1;
                    }
                }
                Claim::NoLoop(proof) => {
                    for deck in about(proof.players, proof.cards).filter(|deck| deck["fair"] == proof.fair) {
                        assert_ne!(deck["verdict"], "found", "{name}");
                        compared += 1;
                    }
                }
                _ => {}
            }
        }
    }
    assert!(compared >= 20, "{compared}");
}

#[test]
fn cheap_proofs_are_valid_and_no_sample_of_the_others_fails() {
    for (name, certificate) in files("results/proofs") {
        let sample = LONG.contains(&name.as_str()).then_some(2);
        let request = VerifyRequest { certificate, sample, sample_seed: sample.map(|_| 1) };
        let verdict = request.answer(&Runner::new(Budget::unlimited())).unwrap();
        let holds = if sample.is_some() { verdict.spot_check.is_some() } else { verdict.valid == Some(true) };
        assert!(holds, "{name}: {verdict}");
    }
}
