//! `sedaps verify`: its exit codes, and the certificates that `play` writes.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::model::{THREE_LIVE, fate, state};
use super::{plus, with};

/// The exit code and the JSON answer, which is null if there is none.
fn sedaps(folder: &Path, arguments: &str) -> (i32, Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sedaps"));
    let output = command.current_dir(folder).args(arguments.split(' ')).arg("--json").output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

#[test]
fn the_worst_file_sets_the_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    let good = fate(&state(THREE_LIVE));
    let (doubled, endless) = (with(&good, "/claim/loop/period", 18), with(&good, "/claim/loop/entry", u64::MAX));
    for (name, certificate) in [("good", good), ("doubled", doubled), ("endless", endless), ("empty", json!({}))] {
        fs::write(folder.path().join(name), certificate.to_string()).unwrap();
    }
    for (files, code, valid) in [
        ("good good", 0, json!(true)),
        ("good endless", 3, json!(null)),
        ("good --budget 8", 3, json!(null)),
        ("endless doubled good", 1, json!(false)),
        ("doubled empty", 2, json!(null)),
        ("missing", 2, json!(null)),
    ] {
        let (exit, answer) = sedaps(folder.path(), &format!("verify {files}"));
        assert_eq!((exit, &answer["valid"]), (code, &valid), "{files}");
        assert_eq!(answer["reason"].is_string(), code == 1 || code == 3, "{files}");
    }
}

#[test]
fn what_play_writes_is_valid() {
    let folder = tempfile::tempdir().unwrap();
    for (game, kind) in [
        ("--example finish-144", "finish"),
        ("--example loop-520", "loop"),
        ("--example spivey-52", "loop"),
        ("--example loop-520 --forgive", "forgiveness"),
        ("--example loop-520 --forgive-at-most 1", "forgiveness"),
    ] {
        assert_eq!(sedaps(folder.path(), &format!("play {game} --certificate proof")).0, 0);
        let (exit, answer) = sedaps(folder.path(), "verify proof");
        assert_eq!((exit, &answer["kind"]), (0, &json!(kind)), "{game}: {answer}");
    }
}

#[test]
fn a_proof_is_checked_whole_in_shards_or_from_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| sedaps(folder.path(), arguments);
    assert_eq!(run("reach --example turn-32 --count --certificate good.json").0, 0);
    let good: Value = serde_json::from_slice(&fs::read(folder.path().join("good.json")).unwrap()).unwrap();
    let cases = good["claim"]["all"][1]["deals"]["cases"].as_array().unwrap();
    let case = cases.iter().rposition(|case| case["subtotal"] != 0).unwrap();
    let subtotal = format!("/claim/all/1/deals/cases/{case}/subtotal");
    let forged = plus(&plus(&good, &subtotal, 1), "/claim/all/1/deals/total", 1);
    fs::write(folder.path().join("forged.json"), forged.to_string()).unwrap();

    for (name, code) in [("good", 0), ("forged", 1)] {
        assert_eq!(run(&format!("verify {name}.json --threads 2")).0, code);
        for shard in 1..=3 {
            assert_eq!(run(&format!("verify {name}.json --shard {shard}/3 --out {name}-{shard}.json")).0, 0);
        }
        assert_eq!(run(&format!("merge {name}-1.json {name}-2.json {name}-3.json")).0, code);
        let resume = || run(&format!("verify {name}.json --budget 5000 --checkpoint {name}-saved.json")).0;
        let codes: Vec<_> = std::iter::repeat_with(resume).take(20).collect();
        assert_eq!((codes[0], codes[19]), (3, code));
    }
    assert_eq!(run("merge good-1.json good-2.json").0, 2);
    assert_eq!(run("merge good-1.json good-2.json forged-3.json").0, 2);
    assert_eq!(run("verify forged.json --checkpoint good-saved.json").0, 2);

    let (code, answer) = run("verify good.json --sample 2 --sample-seed 7");
    assert_eq!((code, &answer["valid"], &answer["spot_check"]["seed"]), (3, &Value::Null, &json!(7)));
}

#[test]
fn every_command_with_an_exclusion_writes_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    for (question, kind) in [
        ("reach --example witness", "deals"),
        ("past --example turn-85", "pasts"),
        ("loops --cards 13", "no_loop"),
        ("loops --cards 11..15", "all"),
    ] {
        assert_eq!(sedaps(folder.path(), &format!("{question} --certificate proof.json")).0, 0, "{question}");
        let (exit, answer) = sedaps(folder.path(), "verify proof.json");
        assert_eq!((exit, &answer["kind"]), (0, &json!(kind)), "{question}: {answer}");
    }
}
