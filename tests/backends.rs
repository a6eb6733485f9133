//! The census and the loop searches on every back end that this processor has.
//!
//! They are compiled once for each back end, and a process chooses one when it starts. The other modules test
//! only the widest, so this one runs some of their tests again, in a new process for each back end.

use std::process::Command;

use sedaps::future::Backend;

/// Quick tests that between them use every method of the census and of the loop search, under both kinds of rule.
const TESTS: [&str; 11] = [
    "backends::the_back_end_in_use_is_the_one_named",
    "census::fair_deals_agree_with_the_plain_rule",
    "census::states_agree_with_the_plain_rule",
    "loops::the_symmetric_search_finds_the_symmetric_words",
    "loops::the_complete_search_finds_what_the_word_search_finds",
    "loops::the_published_counts_of_loops",
    "house::census::distinct_cards_agree_with_the_plain_engine_by_every_method",
    "house::census::wars_agree_with_the_plain_engine",
    "house::loops::bataille_has_endless_deals_of_32_36_and_52_cards",
    "house::loops::a_mirrored_word_is_its_first_half_with_the_players_exchanged",
    "house::loops::a_bound_is_reported_and_is_never_none",
];

/// `SEDAPS_SIMD` is only a cap, so without this a run for one back end could quietly test a narrower one.
#[test]
fn the_back_end_in_use_is_the_one_named() {
    let widest = if cfg!(target_arch = "aarch64") { "neon" } else { Backend::available().pop().unwrap().name() };
    let named = std::env::var("SEDAPS_SIMD").ok().filter(|name| !name.is_empty());
    assert_eq!(Backend::default().name(), named.as_deref().unwrap_or(widest));
}

#[test]
fn the_searches_pass_on_every_back_end() {
    for name in Backend::available().into_iter().map(Backend::name) {
        // An emulated process starts another through its emulator, which .ci/platforms names.
        let emulator = std::env::var_os("SEDAPS_TEST_EMULATOR");
        let mut words = emulator.into_iter().chain([std::env::current_exe().unwrap().into()]);
        let mut tests = Command::new(words.next().unwrap());
        let ran = tests.args(words).arg("--exact").args(TESTS).env("SEDAPS_SIMD", name).output().unwrap();
        let report = String::from_utf8_lossy(&ran.stdout);
        // The count shows that no test in the list has been renamed.
        let has_all = report.contains(&format!(" {} passed", TESTS.len()));
        assert!(ran.status.success() && has_all, "on {name}: {}\n{report}", ran.status);
    }
}
