//! Times the release binary, and checks each answer before it reports a time.
//!
//! `cargo bench -- TEXT` runs the rows whose command contains TEXT. If `YARDSTICK` names a program
//! that takes `PLAYERS CARDS DEALS [forgive]`, surveys are also given as multiples of its speed.
//! `HOUSE_YARDSTICK` does the same for house rules, and takes `DOWN PICKUP SUITS RANKS DEALS`.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const RUNS: usize = 3;

/// A survey on one thread. Its answer must be the one that the scalar back end gives.
struct Survey {
    flags: String,
    deals: u64,
    /// The variable that names a yardstick, and its arguments before and after its number of deals.
    yardstick: (&'static str, String, &'static str),
    /// 0 where the yardstick needs seconds for one deal, or lacks the rule.
    yardstick_deals: u64,
}

fn survey(players: usize, cards: usize, deals: u64, yardstick_deals: u64) -> Survey {
    let flags = format!("--players {players} --cards {cards}");
    Survey { flags, deals, yardstick: ("YARDSTICK", format!("{players} {cards}"), ""), yardstick_deals }
}

/// Two players. One suit has no wars.
fn house(down: u8, pickup: &str, [suits, ranks]: [usize; 2], deals: u64, yardstick_deals: u64) -> Survey {
    let wars = if suits > 1 { format!(" --war {down} --suits {suits}") } else { String::new() };
    let flags = format!("--players 2 --cards {} --pickup {pickup}{wars}", suits * ranks);
    let yardstick = ("HOUSE_YARDSTICK", format!("{down} {pickup} {suits} {ranks}"), "");
    Survey { flags, deals, yardstick, yardstick_deals }
}

fn surveys() -> Vec<Survey> {
    let with = |flags: &str, survey: Survey| Survey { flags: format!("{} {flags}", survey.flags), ..survey };
    let forgiving = with("--forgive", survey(3, 51, 300_000, 3_000));
    vec![
        survey(3, 51, 1_500_000, 20_000),
        Survey { yardstick: ("YARDSTICK", "3 51".to_owned(), "forgive"), ..forgiving },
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
        house(0, "latest", [4, 13], 600_000, 150_000),
        house(0, "sorted", [4, 13], 600_000, 150_000),
        house(3, "random", [4, 13], 600_000, 200_000),
        house(3, "winner", [4, 13], 900_000, 250_000),
        house(3, "seat", [4, 13], 60_000, 20_000),
        house(0, "loser", [1, 52], 900_000, 150_000),
        house(0, "seat", [1, 52], 50_000, 8_000),
        house(3, "sorted", [4, 30], 150_000, 40_000),
        house(3, "random", [4, 8], 1_200_000, 600_000),
        house(1, "random", [26, 2], 500_000, 300_000),
        house(1, "latest", [4, 3], 3_000_000, 2_000_000),
        with("--short last", house(3, "random", [4, 13], 400_000, 0)),
        house(3, "reshuffle", [4, 13], 100_000, 0),
        with("--rule classic", survey(4, 52, 60_000, 0)),
    ]
}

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

fn run_survey(Survey { flags, deals, yardstick, yardstick_deals }: Survey, is_wanted: impl Fn(&str) -> bool) {
    let job = format!("survey {flags}");
    if !is_wanted(&job) {
        return;
    }
    let (seconds, answer) = time(&mut sedaps(&format!("{job} --deals {deals} --threads 1")), RUNS);
    let (all_cores, same) = time(&mut sedaps(&format!("{job} --deals {deals}")), RUNS);
    let (_, scalar) = time(sedaps(&format!("{job} --deals {deals}")).env("SEDAPS_SIMD", "scalar"), 1);
    assert!(answer == same && answer == scalar, "{job} has two answers");
    let rate = deals as f64 / seconds;
    print!("{job:<80}{rate:>10.0} deals/s a thread, {:.2}x on all cores", seconds / all_cores);
    let (variable, before, after) = yardstick;
    if let Some(program) = std::env::var_os(variable).filter(|_| yardstick_deals > 0) {
        let arguments = format!("{before} {yardstick_deals} {after}");
        let (seconds, _) = time(Command::new(program).args(arguments.split_whitespace()), RUNS);
        print!(", {:.1}x the yardstick", rate * seconds / yardstick_deals as f64);
    }
    println!();
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or_default();
    let is_wanted = |line: &str| line.contains(&filter);
    surveys().into_iter().for_each(|survey| run_survey(survey, is_wanted));
    for (line, key, expected) in COMMANDS.into_iter().filter(|row| is_wanted(row.0)) {
        let (seconds, answer) = time(&mut sedaps(line), RUNS);
        let answer: Value = serde_json::from_slice(&answer).expect("the answer is JSON");
        let found = answer.pointer(key).map(|value| value.to_string().replace('"', ""));
        assert_eq!(found.as_deref(), Some(expected), "{line}");
        println!("{line:<80}{seconds:>10.4} s");
    }
}
