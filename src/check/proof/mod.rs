//! Claims that no replay can show: counts, and "there is none". The checker proves them again.
//!
//! Each such claim is about a *search*: some trees whose nodes have weights that add up to the
//! claimed total. The certificate cuts the search into *cases*, which are ranges of the nodes'
//! names, and states the subtotal of each. Nothing else in the file is trusted.
//!
//! For example, 3,816 of the deals of 7 cards among three players finish. That search has six trees. One case can be
//! the first three trees, with the subtotal 2,188, and another case the other three, with 1,628.
//!
//! `docs/why/lemmas.md` states and proves the lemmas that the comments cite. Read in this order:
//!
//! | File | Job |
//! | --- | --- |
//! | `format.rs` | The claims as they are written |
//! | `mod.rs` | That the cases cover the search, and add up |
//! | `walk.rs` | The walk through one case |
//! | `deals.rs` | The fair deals that reach a state |
//! | `unknown.rs`, `census.rs` | Play with unknown cards, and the games that finish |
//! | `outline.rs`, `no_loop.rs` | Loops that keep every hand live |

mod census;
mod counting;
mod deals;
mod format;
mod no_loop;
mod outline;
mod unknown;
mod walk;

use num_bigint::BigUint;

pub use format::{Case, Census, Deals, NoLoop, NodeName, PastEvidence, Pasts, Starts};
pub(crate) use walk::{Forest, Walked, too_deep};

use super::replay::Replay;
use super::table::MAX_PLAYERS;
use super::verdict::{each, require, well_formed};
use super::{Allowance, Failure, Hands, Rule};

/// One of the checker's searches.
pub(crate) enum Search {
    Histories(deals::Histories),
    Forward(census::Forward),
    Backward(census::Backward),
    Loops(no_loop::Loops),
}

impl Search {
    /// Adds up the weights of the nodes from `from` up to but not including `to`, for about `allowed` steps.
    pub fn walk(&self, from: &NodeName, to: &NodeName, allowed: u64) -> Walked {
        match self {
            Self::Histories(forest) => walk::walk(forest, from, to, allowed),
            Self::Forward(forest) => walk::walk(forest, from, to, allowed),
            Self::Backward(forest) => walk::walk(forest, from, to, allowed),
            Self::Loops(forest) => walk::walk(forest, from, to, allowed),
        }
    }

    /// The search for the fair deals that are at `state` on `turn`, or on any turn.
    pub fn of_deals(state: &Hands, turn: Option<u64>, rule: Rule) -> Result<Self, Failure> {
        require_default(rule, state.len())?;
        Ok(Self::Histories(deals::Histories::new(Replay::new(state, rule)?.table, turn)?))
    }

    /// The same for the predecessor of `state` at `place` in their sorted order, one turn earlier.
    pub fn of_past(claim: &Pasts, place: usize, rule: Rule) -> Result<Self, Failure> {
        let earlier = claim.turn.map(|turn| turn.saturating_sub(1));
        Self::of_deals(&predecessors(claim, rule)?[place], earlier, rule)
    }

    /// The search for the starts that finish.
    pub fn of_census(&Census { players, cards, starts, .. }: &Census, rule: Rule) -> Result<Self, Failure> {
        let most = if starts == Starts::Deals { census::MAX_CENSUS_CARDS } else { census::MAX_STATES_CARDS };
        require_deck(rule, players, cards, most)?;
        Ok(match (players, cards, starts) {
            (2, 2.., Starts::Deals) => Self::Backward(census::Backward { cards }),
            _ => Self::Forward(census::Forward::new(players, cards, starts)),
        })
    }

    /// The search for loops that keep every hand live.
    pub fn of_loops(&NoLoop { players, cards, fair, .. }: &NoLoop, rule: Rule) -> Result<Self, Failure> {
        require_deck(rule, players, cards, unknown::MAX_UNKNOWN)?;
        Ok(Self::Loops(no_loop::Loops::new(players, cards, fair)))
    }
}

fn require_default(rule: Rule, players: usize) -> Result<(), Failure> {
    well_formed!(
        rule.moves_cards_as_default(players),
        "the checker can search only with no wars and with the winner's card picked up first"
    );
    Ok(())
}

fn require_deck(rule: Rule, players: usize, cards: usize, most: usize) -> Result<(), Failure> {
    well_formed!((2..=MAX_PLAYERS).contains(&players), "a game has 2 to {MAX_PLAYERS} players, not {players}");
    well_formed!((1..=most).contains(&cards), "the checker makes this search for 1 to {most} cards, not {cards}");
    require_default(rule, players)
}

/// The predecessors of the claim's state, sorted. There must be evidence for each.
fn predecessors(claim: &Pasts, rule: Rule) -> Result<Vec<Hands>, Failure> {
    require_default(rule, claim.state.len())?;
    well_formed!(claim.turn != Some(0), "nothing comes before turn 0");
    let present = Replay::new(&claim.state, rule)?;
    let mut turns: Vec<_> = present.table.last_turns().collect();
    turns.sort_by(|&one, &other| present.table.compare_pasts(one, other));
    let (count, listed) = (turns.len(), claim.pasts.len());
    require!(count == listed, Predecessors, "the state has {count} predecessors, and the file lists {listed}");
    let undone = |turn| {
        let mut past = present.clone();
        past.table.undo(turn);
        past.hands()
    };
    Ok(turns.into_iter().map(undone).collect())
}

/// A search whose cases are known to cover it and to add up. It remains to walk each of them.
pub(crate) struct Proof {
    /// What is searched for, in words.
    pub subject: String,
    pub search: Search,
    pub cases: Vec<Case>,
}

impl Proof {
    /// Requires that the cases cover every name exactly once, and that their subtotals add up to `total`.
    fn new(subject: String, search: Search, cases: &[Case], total: &BigUint) -> Result<Self, Failure> {
        let mut reached = &NodeName::FIRST;
        each("case", cases, |Case { from, to, .. }| {
            require!(from <= reached, NoGap, "no case covers the nodes from {reached:.60} to {from:.60}");
            require!(from == reached, NoOverlap, "it begins at {from:.60}, which an earlier case has passed");
            require!(from < to, NoOverlap, "it does not end after it begins");
            reached = to;
            Ok(())
        })?;
        require!(*reached == NodeName::END, NoGap, "no case covers the nodes from {reached:.60} to the end");
        let sum: BigUint = cases.iter().map(|case| &case.subtotal).sum();
        require!(sum == *total, Total, "the subtotals add up to {sum}, not {total}");
        Ok(Self { subject, search, cases: cases.to_vec() })
    }

    /// Requires that a case has its subtotal, given the weight `found` so far and whether that is all of it.
    pub fn judge(&self, case: usize, found: &BigUint, is_complete: bool) -> Result<(), Failure> {
        let (Case { subtotal, .. }, number, subject) = (&self.cases[case], case + 1, &self.subject);
        let has_loop = matches!(self.search, Search::Loops(_)) && found > subtotal;
        require!(!has_loop, Subtotal, "case {number} of the search for {subject} finds such a loop");
        require!(found <= subtotal, Subtotal, "case {number} of the search for {subject} finds more than {subtotal}");
        require!(
            found == subtotal || !is_complete,
            Subtotal,
            "case {number} of the search for {subject} finds {found}, not {subtotal}"
        );
        Ok(())
    }
}

fn at(turn: Option<u64>) -> String {
    turn.map_or("at any turn".into(), |turn| format!("at turn {turn}"))
}

// Each function below adds a claim's searches to `proofs`, and returns what they will prove.

pub(super) fn deals(claim: &Deals, rule: Rule, proofs: &mut Vec<Proof>) -> Result<String, Failure> {
    let Deals { state, turn, total, cases } = claim;
    let subject = format!("the fair deals that reach the stated hands {}", at(*turn));
    proofs.push(Proof::new(subject, Search::of_deals(state, *turn, rule)?, cases, total)?);
    Ok(match total == &BigUint::ZERO {
        true => format!("No fair deal reaches the stated hands {}.", at(*turn)),
        false => format!("The number of fair deals that reach the stated hands {} is {total}.", at(*turn)),
    })
}

pub(super) fn pasts(
    claim: &Pasts,
    rule: Rule,
    allowance: &mut Allowance,
    proofs: &mut Vec<Proof>,
) -> Result<String, Failure> {
    let states = predecessors(claim, rule)?;
    let (earlier, mut reached) = (claim.turn.map(|turn| turn - 1), Vec::new());
    let bits = |place: usize| format!("{place:0width$b}", width = claim.state.len() - 1);
    each("predecessor", claim.pasts.iter().enumerate(), |(place, evidence)| match evidence {
        PastEvidence::Reached { deal, turn } => {
            require!(earlier.is_none_or(|earlier| earlier == *turn), TurnCount, "it is not judged at turn {turn}");
            let mut game = Replay::new(deal, rule)?;
            game.is_fair_deal()?;
            game.play_to(*turn, allowance)?;
            reached.push(bits(place));
            game.is_at(&states[place])
        }
        PastEvidence::Excluded { cases } => {
            let subject = format!("the fair deals that reach past {}", bits(place));
            proofs.push(Proof::new(subject, Search::of_past(claim, place, rule)?, cases, &BigUint::ZERO)?);
            Ok(())
        }
    })?;
    let (count, at) = (states.len(), at(earlier));
    let which = if reached.is_empty() { "none".into() } else { reached.join(", ") };
    Ok(format!(
        "The number of positions that lead to the stated hands in one turn is {count}. \
         Those that fair deals reach {at}, numbered in binary: {which}."
    ))
}

pub(super) fn census(claim: &Census, rule: Rule, proofs: &mut Vec<Proof>) -> Result<String, Failure> {
    let Census { players, cards, starts, finish, endless, cases } = claim;
    let search = Search::of_census(claim, rule)?;
    let (name, sizes) = match starts {
        Starts::Deals => ("fair deals", 1),
        Starts::States => ("states", counting::splits(*cards, *players).len()),
    };
    let (all, stated) = (counting::factorial(*cards) * sizes, finish + endless);
    require!(all == stated, Total, "{cards} cards have {all} {name}, and the counts add up to {stated}");
    proofs.push(Proof::new(format!("the {name} of {cards} cards that finish"), search, cases, finish)?);
    Ok(format!("Of the {all} {name} of {cards} cards among {players} players, {finish} finish and {endless} never do."))
}

pub(super) fn no_loop(claim: &NoLoop, rule: Rule, proofs: &mut Vec<Proof>) -> Result<String, Failure> {
    let NoLoop { players, cards, fair, cases } = claim;
    let subject = format!("loops of {cards} cards");
    proofs.push(Proof::new(subject, Search::of_loops(claim, rule)?, cases, &BigUint::ZERO)?);
    Ok(match fair {
        true => format!("No fair {cards}-card deal reaches a loop that keeps all {players} players in the game."),
        false => format!("No {cards}-card loop keeps all {players} players in the game."),
    })
}
