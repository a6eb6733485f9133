//! A replay that is cancelled stops, and decides nothing.

use std::thread;
use std::time::Duration;

use sedaps::job::{Budget, Runner};
use sedaps::report::Question;
use sedaps::report::verify::VerifyRequest;
use serde_json::json;

#[test]
fn a_cancelled_replay_is_undecided() {
    let hands = json!([[1, 3, 0], [4, 2]]);
    let claim = json!({"reach": {"turn": 1u64 << 60, "state": hands}});
    let certificate = json!({"format": "sedaps-certificate", "version": 1, "start": hands, "claim": claim});
    let (request, runner) = (
        VerifyRequest { certificate: certificate.to_string(), ..Default::default() },
        Runner::new(Budget::unlimited()),
    );
    let verdict = thread::scope(|scope| {
        let replay = scope.spawn(|| request.answer(&runner).unwrap());
        thread::sleep(Duration::from_millis(100));
        runner.budget().cancel();
        replay.join().unwrap()
    });
    assert_eq!((verdict.valid, verdict.reason.unwrap().as_str()), (None, "the replay was stopped before its end"));
}
