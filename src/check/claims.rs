//! The proof of each kind of claim, one obligation after another.

use super::replay::Replay;
use super::verdict::{each, require, well_formed};
use super::{
    Allowance, Certificate, Claim, Code, End, Failure, Family, Finish, Forgiveness, History, Intervention, Loop, Reach,
    Verified,
};

pub(super) fn check(certificate: &Certificate, allowance: &mut Allowance) -> Result<Verified, Failure> {
    let Certificate { start, low_wins, claim, .. } = certificate;
    let game = || {
        well_formed!(!start.is_empty(), "the certificate has no \"start\"");
        Replay::new(start, *low_wins)
    };
    let (kind, proved) = match claim {
        Claim::Finish(claim) => ("finish", finish(claim, &mut game()?, allowance)?),
        Claim::Loop(claim) => ("loop", endless(claim, &mut game()?, allowance)?),
        Claim::Forgiveness(claim) => ("forgiveness", forgiveness(claim, &mut game()?, allowance)?),
        Claim::Reach(claim) => ("reach", reach(claim, &mut game()?, allowance)?),
        Claim::History(claim) => ("history", history(claim, &mut game()?, allowance)?),
        Claim::Families(list) => {
            well_formed!(start.is_empty(), "a certificate of families has no \"start\"");
            well_formed!(!list.is_empty(), "the certificate lists no families");
            each("family", list, |claim| family(claim, *low_wins, allowance))?;
            let dealt = list.iter().filter(|family| family.deal.is_some()).count();
            ("families", format!("Loops that keep every hand live: {}, with a fair deal: {dealt}.", list.len()))
        }
    };
    let rule = if *low_wins { "lowest card wins" } else { "highest card wins" };
    let sizes: Vec<String> = start.iter().map(|hand| hand.len().to_string()).collect();
    let setting = if start.is_empty() { "The".into() } else { format!("Hands of {}; the", sizes.join(", ")) };
    Ok(Verified { kind, statement: format!("{setting} {rule}. {proved}") })
}

fn finish(claim: &Finish, game: &mut Replay, allowance: &mut Allowance) -> Result<String, Failure> {
    let &Finish { turns, winner } = claim;
    game.play_to(turns, allowance)?;
    let live: Vec<usize> = game.table.live().map(|seat| seat + 1).collect();
    require!(live.len() == 1, Finished, "{} hands are still live at turn {turns}", live.len());
    require!(live[0] == winner, Winner, "the winner is player {}, not player {winner}", live[0]);
    Ok(format!("Player {winner} wins at turn {turns}."))
}

fn endless(claim: &Loop, game: &mut Replay, allowance: &mut Allowance) -> Result<String, Failure> {
    let Loop { entry, period, state } = claim;
    game.first_repeat(*entry, *period, allowance)?;
    game.is_at(state)?;
    Ok(format!("From turn {entry} the game repeats every {period} turns, and both numbers are least."))
}

fn forgiveness(claim: &Forgiveness, game: &mut Replay, allowance: &mut Allowance) -> Result<String, Failure> {
    let Forgiveness { interventions, escrow, end } = claim;
    each("intervention", interventions, |Intervention { turn, period, given_up }| {
        require!(period <= turn, Chronology, "a loop of {period} turns cannot close at turn {turn}");
        game.first_repeat(turn - period, *period, allowance)?;
        let fronts = game.forgive();
        let names = || fronts.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        require!(fronts == *given_up, GivenUp, "the front cards at turn {turn} are {}", names());
        Ok(())
    })?;
    let given_up = interventions.iter().flat_map(|intervention| &intervention.given_up);
    require!(given_up.eq(escrow), Escrow, "the escrow is not the cards given up, in their order");
    let end = match end {
        End::Finish(claim) => finish(claim, game, allowance)?,
        End::Loop(claim) => endless(claim, game, allowance)?,
    };
    Ok(format!("Repeats forgiven: {}, cards in escrow: {}. {end}", interventions.len(), escrow.len()))
}

fn reach(claim: &Reach, game: &mut Replay, allowance: &mut Allowance) -> Result<String, Failure> {
    game.is_fair_deal()?;
    game.play_to(claim.turn, allowance)?;
    game.is_at(&claim.state)?;
    Ok(format!("This fair deal reaches the stated hands at turn {}.", claim.turn))
}

fn history(claim: &History, game: &mut Replay, allowance: &mut Allowance) -> Result<String, Failure> {
    let History { turns, end, code, bits } = claim;
    well_formed!(bits.bytes().all(|bit| matches!(bit, b'0' | b'1')), "\"bits\" may hold only 0 and 1");
    let players = game.table.hands().len();
    // Listing a turn's predecessors tries every set of seats, and is paid for accordingly.
    allowance.spend(turns.saturating_mul(1 << players))?;
    let mut unread = bits.as_bytes();
    for turn in 1..=*turns {
        allowance.go_on()?;
        let last = game.step()?;
        let (place, count) = game.table.place_of(last);
        let width = match code {
            Code::Fixed => players - 1,
            Code::Compact => count.next_power_of_two().ilog2() as usize,
        };
        require!(width <= unread.len(), BitCount, "the bits run out at turn {turn}");
        let stated = unread[..width].iter().fold(0, |number, bit| 2 * number + usize::from(bit - b'0'));
        require!(stated == place, Place, "turn {turn} comes from predecessor {place}, and its bits say {stated}");
        unread = &unread[width..];
    }
    require!(unread.is_empty(), BitCount, "bits are left over after turn {turns}: {}", unread.len());
    game.is_at(end)?;
    Ok(format!("The {} bits lead back from turn {turns} to the start.", bits.len()))
}

fn family(claim: &Family, low_wins: bool, allowance: &mut Allowance) -> Result<(), Failure> {
    let Family { word, sizes, period, state, deal } = claim;
    let word = word.as_bytes();
    let is_word = !word.is_empty() && word.iter().all(|letter| (b'A'..=b'F').contains(letter));
    well_formed!(is_word, "a word is one or more of the letters A to F");
    let mut game = Replay::new(state, low_wins)?;
    require!(game.sizes() == *sizes, Sizes, "the state has hands of {:?}", game.sizes());
    let mut letters = word.iter().copied().cycle();
    game.lap(*period, allowance, |played, now| {
        let (turn, letter) = (now.turn, b'A' + played.winner as u8);
        require!(now.table.live().count() == sizes.len(), AllLive, "a hand is empty after turn {turn}");
        require!(letters.next() == Some(letter), Word, "{} wins turn {turn}, against the word", char::from(letter));
        Ok(())
    })?;
    let letters = word.len() as u64;
    require!(period % letters == 0, Word, "a word of {letters} letters does not fill a period of {period}");
    deal.iter().try_for_each(|deal| arrives(Replay::new(deal, low_wins)?, &game, allowance))
}

/// Requires that `deal` is fair and comes to the state of `target`. Brent's method notices a game
/// that has gone round another loop.
fn arrives(mut deal: Replay, target: &Replay, allowance: &mut Allowance) -> Result<(), Failure> {
    deal.is_fair_deal()?;
    require!(deal.deck() == target.deck(), DealReaches, "the deal and the state have different cards");
    let mut landmark = deal.table.clone();
    while deal.table != target.table {
        allowance.spend(1)?;
        require!(deal.step().is_ok(), DealReaches, "the deal finishes at turn {}", deal.turn);
        require!(deal.table != landmark, DealReaches, "the deal ends in another loop");
        if deal.turn.is_power_of_two() {
            landmark = deal.table.clone();
        }
    }
    Ok(())
}
