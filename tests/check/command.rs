//! `sedaps verify`: its exit codes, and the certificates that `play` writes.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::model::{THREE_LIVE, fate, state};
use crate::with;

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
