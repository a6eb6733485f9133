//! Malformed input, the limits, the schema, and the checker's independence.

use std::fs;

use sedaps::check::{Certificate, Claim, DEFAULT_TURN_LIMIT, Draw, Failure, MAX_BYTES, Rule, verify};
use serde_json::json;

use super::model::{THREE_LIVE, fate, history, state};
use super::{edited, with};

#[track_caller]
fn assert_malformed(text: impl ToString, cause: &str) {
    match verify(&text.to_string(), DEFAULT_TURN_LIMIT) {
        Err(Failure::Malformed(message)) => assert!(message.contains(cause) && message.len() < 300, "{message}"),
        other => panic!("expected a complaint about {cause}, got {other:?}"),
    }
}

#[test]
fn malformed_is_not_false() {
    let good = fate(&state(THREE_LIVE));
    assert_malformed("", "not a certificate");
    assert_malformed("[[1], [2]]", "not a certificate");
    assert_malformed("{}", "not a certificate");
    assert_malformed(with(&good, "/format", "other"), "sedaps-certificate");
    assert_malformed(with(&with(&good, "/version", 3), "/claim", "new"), "version is 3");
    assert_malformed(with(&good, "/claim", json!({"truce": {}})), "truce");
    assert_malformed(edited(&good, "/claim/loop", |claim| claim["live"] = 3.into()), "live");
    assert_malformed(good.to_string().replace("\"period\"", "\"entry\""), "duplicate");
    assert_malformed(with(&good, "/claim/loop/entry", -1), "-1");
    assert_malformed(with(&good, "/claim/loop/entry", 0.5), "0.5");
    assert_malformed(with(&good, "/claim", json!({"families": []})), "start");
    assert_malformed(with(&with(&good, "/claim", json!({"families": []})), "/start", json!([])), "no families");
    assert_malformed(with(&history(&state(THREE_LIVE), 1, "fixed"), "/claim/history/bits", "02"), "0 and 1");
}

#[test]
fn a_start_must_be_a_position() {
    let good = fate(&state(THREE_LIVE));
    for (start, cause) in [
        (json!([]), "no \"start\""),
        (json!([[1, 2]]), "2 to 6 hands"),
        (json!([[1], [2], [3], [4], [5], [6], [7]]), "2 to 6 hands"),
        (json!([[], []]), "1 to 255 cards"),
        (json!([(0..256).collect::<Vec<_>>(), []]), "1 to 255 cards"),
        (json!([[1, 2], [1]]), "1 twice"),
        (json!([[1], ["AS"]]), "mixes"),
        (json!([["1X"], ["AS"]]), "1X"),
    ] {
        assert_malformed(with(&good, "/start", start), cause);
    }
}

#[test]
fn no_truncation_is_accepted() {
    let text = fate(&state(THREE_LIVE)).to_string();
    assert!(verify(&format!("\u{feff}\n{text}\r\n"), DEFAULT_TURN_LIMIT).is_ok());
    (1..text.len()).for_each(|end| assert_malformed(&text[..end], "line 1"));
}

#[test]
fn costly_input_is_refused_before_parsing() {
    let noted = |note: String| format!("{{\"note\": {note}}}");
    assert_malformed(noted(" ".repeat(MAX_BYTES)), "64 MiB");
    assert_malformed(noted("[".repeat(1000)), "nested");
    assert_malformed(noted(format!("[{}0]", "0,".repeat(2_000_000))), "values");
    assert_malformed(noted(format!("[{}0]", "[],".repeat(250_000))), "lists");
    assert_malformed(noted(format!("\"{}\"", "\u{7f}".repeat(5000))), "4096");
    assert_malformed(noted(format!("\"\\\"{}\"", "[".repeat(1000))), "not a certificate");
    assert_malformed(json!({"format": "x".repeat(100_000)}), "unknown variant");
}

#[test]
#[cfg(feature = "schema")]
fn the_schema_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/certificate.schema.json");
    let schema = serde_json::to_string_pretty(&schemars::schema_for!(Certificate)).unwrap() + "\n";
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(path, &schema).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap();
    assert!(stored.lines().eq(schema.lines()), "run `UPDATE_SCHEMA=1 cargo test schema`");
}

#[test]
fn the_checker_imports_nothing_from_the_rest() {
    let root = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/check"));
    let mut paths = vec![root.to_owned()];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let source = fs::read_to_string(&path).unwrap().replace("crate::check", "");
        let parent = if path == root.join("mod.rs") { "super::" } else { "super::super" };
        assert!(!source.contains("crate::") && !source.contains(parent), "{}", path.display());
    }
}

#[test]
fn a_certificate_that_could_not_be_read_is_not_written() {
    let hands = |count| {
        let start = vec![vec![1.into()]; count];
        Certificate::new(Rule::default(), start, Claim::Draw(Draw { turns: 1 }))
    };
    assert!(hands(2).to_text().is_ok());
    assert!(matches!(hands(250_000).to_text(), Err(Failure::Malformed(reason)) if reason.contains("lists")));
}
