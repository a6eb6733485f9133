//! The binary as users run it, and every `console` example in the docs.

mod files;
mod help;
mod long_jobs;
#[cfg(unix)]
mod outputs;
mod rules;

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn of(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// The words of `line` are the arguments, and `more` are whole ones.
fn command(line: &str, more: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sedaps"));
    command.args(line.split_whitespace()).args(more);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_with_input(line: &str, more: &[&str], input: &[u8]) -> Ran {
    let mut child = command(line, more).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Ran::of(output)
}

fn run(line: &str, more: &[&str]) -> Ran {
    run_with_input(line, more, b"")
}

fn ask(line: &str, more: &[&str]) -> Value {
    let ran = run(&format!("--json {line}"), more);
    assert_eq!(ran.code, 0, "{line}: {}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

#[track_caller]
fn assert_refused(line: &str, more: &[&str], cause: &str) {
    let ran = run(line, more);
    assert!(ran.code == 2 && ran.err.contains(cause) && ran.out.is_empty(), "{line}: exit {}, {}", ran.code, ran.err);
}

/// A folder that is removed afterwards.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }
}

#[test]
fn the_examples_in_the_docs_are_true() {
    trycmd::TestCases::new().case("README.md").case("docs/**/*.md");
}

#[test]
fn the_longest_game_replays_by_its_command() {
    let deck = "9 8 7 6 5 4 3 2 1 10 11";
    for (flags, more) in [
        ("--seed 5 --index 100", &[][..]),
        ("--shuffle python --record 3.14 --scale 2 --swap 1,2 --marker AC --forgive", &[]),
        ("--players 2 --face-down --low-wins --forgive-at-most 1", &["--deck", deck]),
    ] {
        let longest = &ask(&format!("survey --deals 300 {flags}"), more)["longest"];
        let command = longest["command"].as_str().unwrap().replace(&format!("--deck \"{deck}\""), "");
        assert_eq!(ask(&command["sedaps".len()..], more)["turns"], longest["turns"], "{command}");
    }
}

#[test]
fn flags_that_would_be_ignored_are_refused() {
    assert_refused("play", &[], "name a position");
    assert_refused("play --seed 1", &["1 | 2"], "--deck");
    assert_refused("play --example loop-520 --players 2", &[], "--players is 2");
    assert_refused("play --example loop-520 --scale 3", &[], "--scale");
    assert_refused("play --example nothing", &[], "loop-520");
    assert_refused("play --seed 1 --swap 1,52", &[], "from 1 to 51");
    assert_refused("play --seed 1 --cards 1e12", &[], "255");
    assert_refused("play --record 1 --cards 10", &[], "--cards is 10");
    assert_refused("play missing.csv", &[], "cannot read");
    assert_refused("survey --deals 0", &[], "at least 1");
    assert_refused("survey --deals 1.5", &[], "whole number");
    assert_refused("survey --deals 2 --shuffle mulberry32 --seed 4294967295", &[], "past the last");
    assert_refused("play --example loop-520 --at 1e18 --trace", &[], "--at");
    for line in ["play --seed 1", "reach --example turn-32 --list", "find", "census --estimate", "loops --packets 1,1"]
    {
        assert_refused(line, &["--threads", "2"], "--threads cannot help");
    }
    for line in ["census --estimate", "loops --packets 1,1"] {
        assert_refused(line, &["--budget", "5"], "cannot be used with");
    }
    for line in ["loops", "reach --example turn-32", "extend --seed 1"] {
        assert_refused(&format!("{line} --shard 1/2 --out - --certificate /dev/null"), &[], "cannot be used with");
    }
    assert_refused("man --json", &[], "--json");
    assert_refused("completions bash --json", &[], "--json");
}

#[test]
fn a_deck_size_is_written_like_any_whole_number() {
    assert_eq!(ask("census --players 2 --cards 1e1", &[])["cards"], 10);
    assert_eq!(ask("loops --cards 9..1_0", &[]), ask("loops --cards 9..10", &[]));
}

#[test]
fn a_short_budget_is_undecided() {
    let ran = run("play --example loop-520 --budget 200 --json", &[]);
    assert_eq!((ran.code, &serde_json::from_str::<Value>(&ran.out).unwrap()["outcome"]), (3, &json!("undecided")));
}

#[test]
fn a_small_budget_is_shared_between_rival_searches() {
    assert_eq!(ask("loops --cards 5 --threads 1 --budget 1e5", &[])["verdict"], "none");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in ["deal --deals 1e12", "play --example loop-520 --at 1e8 --trace --json", "survey --deals 5e3 --rows -"]
    {
        let mut child = command(line, &[]).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        let answer = line.strip_suffix("--rows -").map_or_else(String::new, |survey| run(survey, &[]).out);
        assert!(output.status.success() && output.stderr == answer.as_bytes(), "{line}: {output:?}");
    }
}
