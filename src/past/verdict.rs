//! Verdicts: on one state, and on all the pasts of a present at once.

use super::obstacle::Obstacle;
use super::reach::{Found, Goal, Reach, ReachPart};
use super::undo::{Predecessor, predecessors};
use crate::future::state_at;
use crate::game::{Origin, State};
use crate::job::{Budget, Job, Meter, Run, Runner};

/// Whether a fair deal reaches a state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reachability {
    /// This one does.
    Reached(Origin),
    /// None does.
    Excluded(Obstacle),
    /// The budget ended first.
    Undecided,
}

impl Reach {
    /// The verdict from what has been found, given whether the search is complete.
    pub fn verdict(&self, found: &Found, is_complete: bool) -> Reachability {
        match self.witness(found) {
            Some(witness) => Reachability::Reached(witness),
            None if is_complete => Reachability::Excluded(self.obstacle(found)),
            None => Reachability::Undecided,
        }
    }
}

/// Looks for one fair deal that reaches `state` at `turn`, or at any turn if that is `None`.
pub fn decide(state: &State, turn: Option<u64>, runner: &Runner) -> Reachability {
    let search = Reach::new(state.clone(), turn, Goal::Witness);
    let run = runner.run(&search);
    search.verdict(&run.tally, run.is_complete())
}

/// A predecessor, and whether fair deals reach it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct JudgedPast {
    /// The state, and the turn from it to the present.
    pub predecessor: Predecessor,
    /// The verdict one turn before the present, if the present's turn is known.
    pub on_time: Option<Reachability>,
    /// The verdict at any turn.
    pub ever: Reachability,
}

/// Judges every predecessor of `present`, which is at `turn` if that is known. `origin` saves the
/// search for the past that it comes through.
///
/// The searches share the budget evenly, so a hard past does not hide the verdict on an easy one.
pub fn judge_pasts(present: &State, turn: Option<u64>, origin: Option<&Origin>, runner: &Runner) -> Vec<JudgedPast> {
    let known = origin.and_then(|origin| {
        let (state, turn) = state_at(&origin.deal, origin.turn.checked_sub(1)?, &Budget::unlimited())?;
        Some((state, Origin { deal: origin.deal.clone(), turn }))
    });
    let pasts = predecessors(present);
    let search = |past: &Predecessor, turn| {
        let origin = known.as_ref().filter(|(state, _)| *state == past.state).map(|(_, origin)| origin.clone());
        Reach::new(past.state.clone(), turn, Goal::Witness).knowing(origin)
    };
    let earlier = turn.and_then(|turn| turn.checked_sub(1));
    let on_time = pasts.iter().filter(|_| earlier.is_some()).map(|past| search(past, earlier));
    let searches =
        Searches { pasts: pasts.len(), all: pasts.iter().map(|past| search(past, None)).chain(on_time).collect() };
    let run = runner.run(&searches);
    let verdict = |index: usize| {
        let is_complete = run.pending.iter().all(|&(other, _)| other != index);
        Some(searches.all.get(index)?.verdict(run.tally.get(index).unwrap_or(&Found::default()), is_complete))
    };
    let judge = |(index, predecessor)| {
        let on_time =
            turn.map(|_| verdict(searches.pasts + index).unwrap_or(Reachability::Excluded(Obstacle::BeforeDeal)));
        let ever =
            on_time.clone().filter(|verdict| matches!(verdict, Reachability::Reached(_))).or_else(|| verdict(index));
        JudgedPast { predecessor, on_time, ever: ever.unwrap_or(Reachability::Undecided) }
    };
    pasts.into_iter().enumerate().map(judge).collect()
}

/// A search at any turn for each past, and then one at the known turn for each, if there is one.
struct Searches {
    pasts: usize,
    all: Vec<Reach>,
}

impl Job for Searches {
    type Part = (usize, ReachPart);
    type Tally = Vec<Found>;
    type Scratch = ();

    const SLICE: u64 = Reach::SLICE;

    fn parts(&self) -> Vec<Self::Part> {
        let parts = |(index, search): (usize, &Reach)| search.parts().into_iter().map(move |part| (index, part));
        self.all.iter().enumerate().flat_map(parts).collect()
    }

    fn work(&self, &(index, ref part): &Self::Part, scratch: &mut (), meter: &mut Meter) -> Run<Self> {
        let run = self.all[index].work(part, scratch, meter);
        let mut tally = vec![Found::default(); index];
        tally.push(run.tally);
        Run { tally, pending: run.pending.into_iter().map(|part| (index, part)).collect() }
    }

    fn add(&self, total: &mut Vec<Found>, other: Vec<Found>) {
        total.resize(self.all.len(), Found::default());
        for ((search, total), other) in self.all.iter().zip(total).zip(other) {
            search.add(total, other);
        }
    }

    fn share(&self, (index, part): &Self::Part) -> f64 {
        self.all[*index].share(part) / self.all.len() as f64
    }

    fn is_moot(&self, (index, part): &Self::Part, total: &Vec<Found>) -> bool {
        total.get(*index).is_some_and(|found| self.all[*index].is_moot(part, found))
            || total.get(self.pasts + index).is_some_and(Found::has_witness)
    }

    fn strand(&self, (index, _): &Self::Part) -> usize {
        *index
    }
}
