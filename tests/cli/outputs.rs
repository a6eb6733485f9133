//! Exit codes and files tell the truth, in the pipelines and redirections of a shell.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use super::{Folder, Ran, ask, assert_refused, command, run};

/// A survey that would not end, so a refusal of it must come before the work.
const ENDLESS: &str = "survey --deals 1e15 --threads 1";

impl Folder {
    /// Runs a line of bash here. A pipeline fails if any of its commands does.
    fn shell(&self, line: &str) -> Ran {
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", &format!("sedaps() {{ \"$BINARY\" \"$@\"; }}; {line}")]);
        Ran::of(shell.env("BINARY", env!("CARGO_BIN_EXE_sedaps")).current_dir(&self.0).output().unwrap())
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }
}

/// The exit code when the reader of standard output has gone before the first byte.
fn code_unread(line: &str, more: &[&str]) -> i32 {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    command(line, more).stdin(Stdio::null()).stdout(writer).output().unwrap().status.code().unwrap()
}

#[test]
fn a_closed_pipe_changes_no_exit_code_and_loses_no_file() {
    let folder = Folder::new();
    let (file, other) = (&folder.path("file"), &folder.path("other"));
    for line in ["loops --cards 36 --fair --certificate", "survey --deals 9 --plot", "play --seed 1 --ledger - --plot"]
    {
        assert_eq!(code_unread(line, &[file]), 0, "{line}");
        fs::rename(file, other).unwrap();
    }
    ask("play --example loop-520 --certificate", &[file]);
    fs::write(file, folder.text("file").replace("520", "1040")).unwrap();
    assert_eq!(code_unread("verify", &[file]), 1);
    for line in ["play --example loop-520 --trace", "survey --deals 1e6", "survey --deals 1e6 --shard 1/2 --out -"] {
        assert_eq!(code_unread(line, &["--budget", "200"]), 3, "{line}");
    }
    fs::write(file, "3 1 | 2\n".repeat(100_000) + "1 | 1\n").unwrap();
    assert_eq!(code_unread("play --batch", &[file]), 2);
    assert_eq!(folder.shell("sedaps deal --deals 1e15 | sedaps play --batch - | head -1").code, 0);
}

#[test]
fn a_certificate_that_was_not_written_is_a_failure() {
    let folder = Folder::new();
    for (line, code) in [("loops --cards 13 --max-word 3", 3), ("play --example loop-520 --budget 9", 3)] {
        let ran = run(line, &["--certificate", &folder.path("c.json")]);
        assert!(ran.code == code && ran.err.contains("c.json was not written") && !ran.out.is_empty(), "{line}");
    }
    let ran = folder.shell("sedaps survey --deals 9 --shard 1/1 --out - | sedaps merge - --certificate c.json");
    assert!(ran.code == 2 && ran.err.contains("no certificate") && !ran.out.is_empty(), "{}", ran.err);
    assert!(folder.names().is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn one_failed_write_loses_no_other() {
    let folder = Folder::new();
    let ran = folder.shell("sedaps play --seed 1 --certificate /dev/full --ledger l.csv");
    assert!(ran.code == 2 && ran.err.contains("cannot write /dev/full") && !ran.out.is_empty());
    assert_eq!(folder.shell("sedaps survey --deals 9 --plot p.svg > /dev/full").code, 2);
    assert_eq!(folder.names().len(), 2);
}

#[test]
fn no_output_overwrites_an_input_or_another_output() {
    let folder = Folder::new();
    folder.shell("echo '3 1 2' > p; ln p hard; ln -s p soft; ln -s new dangling");
    for (line, cause) in [
        ("play p --ledger p", "overwrite the input p"),
        ("play soft --ledger ./hard", "overwrite the input soft"),
        ("play - --certificate p < p", "overwrite the input -"),
        ("survey --deals 9 --deck p --rows soft", "overwrite the input p"),
        ("merge p --certificate p", "overwrite the input p"),
        ("play --batch p >> p", "goes to the input p"),
        ("play p --ledger new --plot dangling", "same file"),
        ("play p --ledger - --plot /dev/stdout", "same file"),
        ("loops --checkpoint new --certificate ./new", "same file"),
        ("loops --checkpoint -", "standard output"),
        ("loops --checkpoint /dev/zero", "regular file"),
        ("verify - - < p", "only once"),
    ] {
        let ran = folder.shell(&format!("sedaps {line}"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{line}: {}", ran.err);
    }
    assert_eq!((folder.text("p").as_str(), folder.names().len()), ("3 1 2\n", 4));
    assert_eq!(folder.shell("sedaps play p --ledger /dev/null --plot /dev/null").code, 0);
}

#[test]
fn links_pipes_and_descriptors_are_written_through() {
    let folder = Folder::new();
    let ledger = run("play --seed 1 --cards 5 --ledger -", &[]).out;
    for (line, before) in [
        ("mkdir far; ln -s ../got far/link; ln -s far/link link; PLAY link; test -L link -a -L far/link", ""),
        ("echo old > got; PLAY /dev/stdout >> got", "old\n"),
        ("echo old > got; PLAY /dev/fd/3 3>> got", "old\n"),
        ("{ echo old >&2; PLAY /dev/stderr; } 2> got", "old\n"),
        ("PLAY /dev/stdout | cat > got", ""),
        ("PLAY got > got", ""),
        ("mkfifo pipe; cat pipe > got & PLAY pipe; wait; test -p pipe", ""),
    ] {
        let ran = folder.shell(&line.replace("PLAY", "sedaps play --seed 1 --cards 5 --ledger"));
        assert_eq!((ran.code, folder.text("got")), (0, format!("{before}{ledger}")), "{line}");
    }
}

#[test]
fn a_bad_output_fails_before_the_work() {
    let folder = Folder::new();
    folder.shell("echo kept > locked; chmod a-w locked; ln -s circle circle");
    for flag in ["--plot", "--rows", "--checkpoint", "--shard 1/2 --out"] {
        for name in ["", "new/", "no/such", "locked", "locked/under", "circle", &"n".repeat(300)] {
            assert_refused(&format!("{ENDLESS} {flag}"), &[&folder.path(name)], "cannot write");
        }
    }
    assert_eq!(folder.text("locked"), "kept\n");
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let folder = Folder::new();
    assert_eq!(folder.shell("touch c; chmod 640 c; sedaps play --seed 1 --certificate c; test -s c").code, 0);
    assert_eq!(fs::metadata(folder.path("c")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_name_does_not_promise_another_format() {
    let folder = Folder::new();
    for (flag, name, right) in
        [("--plot", "a.JPG", ".svg"), ("--rows", "a.csv.gz", ".csv"), ("--rows", "a.xlsx", ".csv")]
    {
        assert_refused(&format!("{ENDLESS} {flag}"), &[&folder.path(name)], &format!("name it {right}"));
    }
    assert_refused("print cards --out", &[&folder.path("a.png")], "name it .pdf");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    let folder = Folder::new();
    fs::write(folder.path("l.csv"), "old").unwrap();
    // Tests that run in the background of a script inherit an ignored Ctrl-C.
    let mut env = Command::new("env");
    env.args(["--default-signal=INT", env!("CARGO_BIN_EXE_sedaps")]).current_dir(&folder.0);
    let mut child = env.args("play --example loop-520 --at 1e8 --ledger l.csv".split(' ')).spawn().unwrap();
    let has_draft = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        folder.names().len() == 2
    });
    folder.shell(&format!("kill -INT {}", child.id()));
    assert_eq!((has_draft, child.wait().unwrap().code()), (true, Some(130)));
    assert_eq!((folder.names().len(), folder.text("l.csv").as_str()), (1, "old"));
}

#[test]
fn a_number_past_a_double_is_a_string() {
    let index = (1_u64 << 60) + 1;
    assert_eq!(ask(&format!("survey --deals 1 --index {index}"), &[])["latest_entry"]["index"], index.to_string());
}
