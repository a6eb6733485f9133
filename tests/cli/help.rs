//! Every command's help, nested ones too.

use super::run;

/// `command` and all those under it, each with its help.
fn helps(command: &str) -> Vec<(String, String)> {
    let help = run(command, &["--help"]).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let mut all: Vec<_> =
        names.filter(|&name| name != "help").flat_map(|name| helps(&format!("{command} {name}"))).collect();
    all.push((command.to_owned(), help));
    all
}

#[test]
fn every_command_is_in_the_man_page_and_completions() {
    let (helps, man, bash) = (helps(""), run("man", &[]).out, run("completions bash", &[]).out);
    assert!(helps.len() > 20);
    for (command, help) in helps {
        assert!(man.contains(&format!("SEDAPS{}", command.to_uppercase())), "{command}");
        assert!(command.split_whitespace().all(|word| bash.contains(word)), "{command}");
        // A request's API docs become the help of a command that has no text of its own.
        assert!(!help.contains("```"), "{help}");
    }
}

#[test]
fn help_gives_the_default_budget() {
    assert!(run("loops --help", &[]).out.contains("3e8]"));
}

#[cfg(unix)]
#[test]
fn every_command_has_examples_that_run() {
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_sedaps")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    for (command, help) in helps("") {
        let examples = help.lines().skip_while(|line| !line.starts_with("Example")).skip(1);
        // The whole of `reproduce` is slow, and has a test of its own.
        let examples = examples.take_while(|line| !line.is_empty()).filter(|line| line.trim() != "sedaps reproduce");
        let script = examples.collect::<Vec<_>>().join("\n");
        assert!(script.contains(&format!("sedaps{command}")), "{help}");
        // It never ends, and has tests of its own.
        if command == " serve" {
            continue;
        }
        let home = tempfile::tempdir().unwrap();
        let mut shell = std::process::Command::new("bash");
        shell.args(["-eo", "pipefail", "-c", &script]).current_dir(&home).env("HOME", home.path()).env("PATH", &path);
        let ran = shell.output().unwrap();
        assert!(ran.status.success(), "{script}\n{}", String::from_utf8_lossy(&ran.stderr));
    }
}
