//! Every published figure holds, and a short budget is never mistaken for a false claim.

use std::collections::BTreeSet;

use sedaps::job::{Budget, Runner};
use sedaps::report::{Answer, Question, Status};
use sedaps::reproduce::ReproduceRequest;

#[test]
fn every_claim_holds() {
    let claims = ReproduceRequest::default().answer(&Runner::new(Budget::unlimited())).unwrap().claims;
    let failures: Vec<_> = claims.iter().filter(|claim| claim.holds != Some(true)).collect();
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(claims.len() >= 35);
    assert_eq!(claims.iter().map(|claim| claim.id).collect::<BTreeSet<_>>().len(), claims.len());
    #[cfg(all(unix, feature = "cli"))]
    commands::assert_each_prints_its_figure(&claims);
}

#[cfg(all(unix, feature = "cli"))]
mod commands {
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::Path;
    use std::process::Command;

    use sedaps::reproduce::Claim;

    /// The words and numbers of a text, in lower case and without commas between thousands.
    fn tokens(text: &str) -> BTreeSet<String> {
        let pieces = text.split(|c: char| !c.is_alphanumeric() && !".,".contains(c));
        let pieces = pieces.map(|piece| piece.trim_matches(['.', ',']).to_lowercase());
        // A list in JSON has commas too, so a piece counts both whole and apart.
        pieces
            .flat_map(|piece| piece.split(',').map(String::from).chain([piece.replace(',', "")]).collect::<Vec<_>>())
            .collect()
    }

    /// Whether `printed` is `figure`, or is a number with more places that rounds to it.
    fn shows(printed: &str, figure: &str) -> bool {
        let gap = || Some((printed.parse::<f64>().ok()? - figure.parse::<f64>().ok()?).abs());
        let has_one_place = figure.split_once('.').is_some_and(|(_, places)| places.len() == 1);
        printed == figure || has_one_place && gap().is_some_and(|gap| gap < 0.051)
    }

    fn output(command: &str) -> String {
        let folder = Path::new(env!("CARGO_BIN_EXE_sedaps")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let output = Command::new("sh").args(["-c", command]).env("PATH", path).output().unwrap();
        let notes = String::from_utf8_lossy(&output.stderr);
        assert!(!notes.contains("error"), "{command}: {notes}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// A command must print every number of its figure, or every word of a figure that has no numbers.
    pub fn assert_each_prints_its_figure(claims: &[Claim]) {
        let (mut printed, mut failures) = (BTreeMap::new(), Vec::new());
        for Claim { id, computed, command, .. } in claims {
            let printed = printed.entry(command).or_insert_with(|| tokens(&output(command)));
            let figure = computed.split(" ± ").next().unwrap().replace(", ", " ").replace(',', "");
            let (numbers, words): (Vec<_>, Vec<_>) = tokens(&figure)
                .into_iter()
                .filter(|token| !token.is_empty())
                .partition(|token| token.parse::<f64>().is_ok());
            let wanted = if numbers.is_empty() { words } else { numbers };
            failures.extend(
                wanted
                    .iter()
                    .filter(|token| !printed.iter().any(|other| shows(other, token)))
                    .map(|token| format!("{id}: {token}")),
            );
        }
        assert!(failures.is_empty(), "not printed: {failures:#?}");
    }
}

#[test]
fn a_short_budget_is_undecided() {
    for budget in [0, 1000, 1_000_000] {
        let answer = ReproduceRequest::default().answer(&Runner::new(Budget::new(budget))).unwrap();
        assert_eq!(answer.status(), Status::Undecided, "{answer}");
    }
}
