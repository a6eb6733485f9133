//! The `reproduce` question: every published figure, beside its value computed afresh.
//!
//! A claim's `expected` is only ever compared. Its `computed` comes from the public requests.

mod figures;
mod house;
mod invariant;
mod lab;
mod sedaps;

use std::fmt;

use serde::{Deserialize, Serialize};

use self::lab::Lab;
use crate::job::Runner;
use crate::report::{Answer, Error, Question, Status, counted};

/// What kind of evidence a computed value has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The checker accepted a certificate of it.
    Certified,
    /// An exact calculation, or a complete search.
    Computed,
    /// True of the deals tried. The claim is about more than those.
    Sampled,
    /// The budget ran out.
    Undecided,
}

impl Standing {
    /// What the text says after a value.
    fn remark(self) -> &'static str {
        match self {
            Self::Certified => " (confirmed by the separate checker)",
            Self::Computed => " (computed)",
            Self::Sampled => " (from a sample of deals)",
            Self::Undecided => ", because the budget ran out",
        }
    }
}

/// A published statement, and how to compute it.
struct Recipe {
    id: &'static str,
    claim: &'static str,
    expected: &'static str,
    standing: Standing,
    command: &'static str,
    compute: fn(&Lab) -> Result<String, Error>,
}

const SOURCES: [(&str, &[Recipe]); 7] = [
    ("Huckstead, Invariant v7.2", invariant::CLAIMS),
    ("Huckstead, 51 SEDAPS v0.3", sedaps::V0_3),
    ("Huckstead, 51 SEDAPS v0.4.1", sedaps::V0_4_1),
    ("Huckstead, data of 51 SEDAPS", figures::HUCKSTEAD),
    ("Spivey, Cycles in War; Okwor, OEIS A400411", figures::TWO_PLAYERS),
    ("Okwor, OEIS A400868; Delahaye and Mathieu, Pour la Science", house::CENSUSES),
    ("Public simulators of other rules of War", house::SIMULATORS),
];

/// Recompute the published figures.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::Question;
/// use sedaps::reproduce::ReproduceRequest;
///
/// let request = ReproduceRequest { only: Some("turn-32-deals".into()) };
/// let claim = &request.answer(&Runner::new(Budget::unlimited()))?.claims[0];
/// assert_eq!((claim.computed.as_str(), claim.holds), ("484,731,472", Some(true)));
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ReproduceRequest {
    /// Check only the claims whose short name contains this text, such as turn-85
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub only: Option<String>,
}

/// A published statement beside its computed value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Claim {
    /// A short name.
    pub id: &'static str,
    /// What the figure is.
    pub claim: &'static str,
    /// The published value.
    pub expected: &'static str,
    /// Ours.
    pub computed: String,
    /// Whether they agree. `None` if it is undecided.
    pub holds: Option<bool>,
    /// The evidence for ours.
    pub standing: Standing,
    /// Who published it.
    pub source: &'static str,
    /// A line for a POSIX shell that prints it.
    pub command: &'static str,
}

/// The answer of `reproduce`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ReproduceAnswer {
    /// Every claim, by source.
    pub claims: Vec<Claim>,
}

impl Question for ReproduceRequest {
    type Answer = ReproduceAnswer;

    fn answer(&self, runner: &Runner) -> Result<ReproduceAnswer, Error> {
        let only = self.only.as_deref().unwrap_or_default();
        let all = SOURCES.iter().flat_map(|&(source, recipes)| recipes.iter().map(move |recipe| (source, recipe)));
        let wanted: Vec<_> = all.filter(|(_, recipe)| recipe.id.contains(&only.to_lowercase())).collect();
        if wanted.is_empty() {
            return Err(Error::refused(format!("no claim's id contains {only:?}")));
        }
        let lab = Lab::new(runner);
        let mut claims = Vec::new();
        for &(source, &Recipe { id, claim, expected, standing, command, compute }) in &wanted {
            let (holds, standing, computed) = match compute(&lab) {
                Ok(computed) => (Some(computed == expected || house::is_near(expected, &computed)), standing, computed),
                Err(Error::Undecided(_)) => (None, Standing::Undecided, "undecided".to_owned()),
                Err(error) => (Some(false), Standing::Computed, error.to_string()),
            };
            claims.push(Claim { id, claim, expected, computed, holds, standing, source, command });
            runner.budget().report(claims.len() as f64 / wanted.len() as f64);
        }
        Ok(ReproduceAnswer { claims })
    }
}

impl ReproduceAnswer {
    fn count(&self, holds: Option<bool>) -> usize {
        self.claims.iter().filter(|claim| claim.holds == holds).count()
    }
}

impl Answer for ReproduceAnswer {
    fn status(&self) -> Status {
        match (self.count(Some(false)), self.count(None)) {
            (0, 0) => Status::Answered,
            (0, _) => Status::Undecided,
            _ => Status::False,
        }
    }
}

impl fmt::Display for ReproduceAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for claims in self.claims.chunk_by(|left, right| left.source == right.source) {
            writeln!(f, "{}\n", claims[0].source)?;
            for claim in claims {
                let verdict = claim.holds.map_or("?", |holds| if holds { "holds" } else { "FAILS" });
                writeln!(f, "{verdict:<7}{}: {}", claim.id, claim.claim)?;
                writeln!(f, "       published  {}", claim.expected)?;
                writeln!(f, "       ours       {}{}", claim.computed, claim.standing.remark())?;
                writeln!(f, "       command    {}\n", claim.command)?;
            }
        }
        let (held, failed, open) = (self.count(Some(true)), self.count(Some(false)), self.count(None));
        let claims = counted(self.claims.len(), "published claim");
        writeln!(f, "Of {claims}, {held} held, {failed} failed and {open} stayed undecided.")
    }
}
