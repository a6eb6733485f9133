//! Times the release binary, and checks each answer before it reports a time.
//!
//! `cargo bench -- TEXT` runs the rows whose command contains TEXT. If `YARDSTICK` names a program
//! that takes `PLAYERS CARDS DEALS [forgive]`, surveys are also given as multiples of its speed.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const RUNS: usize = 3;

/// A survey on one thread. Its answer must be the one that the scalar back end gives.
struct Survey {
    players: usize,
    cards: usize,
    forgive: bool,
    deals: u64,
    /// 0 where the yardstick needs seconds for one deal.
    yardstick_deals: u64,
}

const fn survey(players: usize, cards: usize, deals: u64, yardstick_deals: u64) -> Survey {
    Survey { players, cards, forgive: false, deals, yardstick_deals }
}

const SURVEYS: [Survey; 14] = [
    survey(3, 51, 1_500_000, 20_000),
    Survey { forgive: true, ..survey(3, 51, 300_000, 3_000) },
    survey(2, 52, 3_000_000, 300_000),
    survey(4, 51, 500_000, 2_000),
    survey(6, 52, 1_000_000, 200_000),
    survey(3, 101, 100_000, 2_000),
    survey(2, 254, 200_000, 20_000),
    survey(6, 254, 20_000, 0),
    survey(4, 255, 10_000, 0),
    survey(3, 24, 3_000_000, 500_000),
    survey(6, 22, 2_000_000, 500_000),
    survey(3, 10, 5_000_000, 1_000_000),
    survey(6, 6, 10_000_000, 3_000_000),
    survey(2, 3, 10_000_000, 3_000_000),
];

/// A command, and a published or independently computed value that its answer must hold.
const COMMANDS: [(&str, &str, &str); 9] = [
    ("play --example loop-520", "/period", "520"),
    ("reach --example turn-85 --count --threads 1", "/deals", "69150842132"),
    ("census --players 2 --cards 17 --threads 1", "/loop", "312707435743775"),
    ("census --players 2 --cards 14 --threads 1", "/longest/turns", "461"),
    ("census --players 2 --cards 19", "/deals", "121645100408832000"),
    ("census --cards 15 --by-period", "/balanced", "true"),
    ("loops --cards 22 --budget 1e12 --threads 1", "/verdict", "none"),
    ("loops --cards 30 --fair --budget 1e12 --threads 1", "/verdict", "none"),
    ("reproduce", "/claims/0/holds", "true"),
];

fn sedaps(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sedaps"));
    command.args(line.split_whitespace()).arg("--json");
    command
}

/// The least time of some runs, and what the last one printed.
fn time(command: &mut Command, runs: usize) -> (f64, Vec<u8>) {
    (0..runs).fold((f64::MAX, Vec::new()), |(least, _), _| {
        let start = Instant::now();
        let output = command.stderr(Stdio::inherit()).output().expect("the program starts");
        assert!(output.status.success(), "{command:?} failed");
        (least.min(start.elapsed().as_secs_f64()), output.stdout)
    })
}

fn run_survey(&Survey { players, cards, forgive, deals, yardstick_deals }: &Survey, is_wanted: impl Fn(&str) -> bool) {
    let job = format!("survey --players {players} --cards {cards}{}", if forgive { " --forgive" } else { "" });
    if !is_wanted(&job) {
        return;
    }
    let (seconds, answer) = time(&mut sedaps(&format!("{job} --deals {deals} --threads 1")), RUNS);
    let (all_cores, same) = time(&mut sedaps(&format!("{job} --deals {deals}")), RUNS);
    let (_, scalar) = time(sedaps(&format!("{job} --deals {deals}")).env("SEDAPS_SIMD", "scalar"), 1);
    assert!(answer == same && answer == scalar, "{job} has two answers");
    let rate = deals as f64 / seconds;
    print!("{job:<52}{rate:>10.0} deals/s a thread, {:.2}x on all cores", seconds / all_cores);
    if let Some(yardstick) = std::env::var_os("YARDSTICK").filter(|_| yardstick_deals > 0) {
        let mut command = Command::new(yardstick);
        command.args([players as u64, cards as u64, yardstick_deals].map(|number| number.to_string()));
        let (seconds, _) = time(command.args(forgive.then_some("forgive")), RUNS);
        print!(", {:.1}x the yardstick", rate * seconds / yardstick_deals as f64);
    }
    println!();
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or_default();
    let is_wanted = |line: &str| line.contains(&filter);
    SURVEYS.iter().for_each(|survey| run_survey(survey, is_wanted));
    for (line, key, expected) in COMMANDS.into_iter().filter(|row| is_wanted(row.0)) {
        let (seconds, answer) = time(&mut sedaps(line), RUNS);
        let answer: Value = serde_json::from_slice(&answer).expect("the answer is JSON");
        let found = answer.pointer(key).map(|value| value.to_string().replace('"', ""));
        assert_eq!(found.as_deref(), Some(expected), "{line}");
        println!("{line:<52}{seconds:>10.4} s");
    }
}
