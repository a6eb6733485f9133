//! The proof of each kind of claim, one obligation after another.

use super::proof::{self, Proof};
use super::replay::Replay;
use super::turn::Played;
use super::verdict::{each, require, well_formed};
use super::{
    Allowance, Certificate, Claim, Code, Draw, End, Failure, Family, Finish, Forgiveness, Hands, History, Intervention,
    Loop, Opened, Reach, Rule, Verified,
};

/// A file can hold this many searches. Setting one up takes up to a second, which no budget covers.
const MAX_PROOFS: usize = 64;

/// Checks all that a replay can check, and lists the searches that remain.
pub(super) fn open(certificate: &Certificate, allowance: &mut Allowance) -> Result<Opened, Failure> {
    let Certificate { rule, start, claim, wars, laid, .. } = certificate;
    let has_counts = rule.war.is_some() && matches!(claim, Claim::Finish(_) | Claim::Draw(_));
    well_formed!(
        has_counts || wars.or(*laid).is_none(),
        "\"wars\" and \"laid\" belong to a finish or a draw under a rule with wars"
    );
    well_formed!(start.is_empty() || uses_start(claim), "this claim is not about one game, so it has no \"start\"");
    let mut proofs = Vec::new();
    let (kind, proved) = check(claim, certificate, allowance, &mut proofs)?;
    Ok(Opened { verified: Verified { kind, statement: format!("{} {proved}", setting(start, rule)) }, proofs })
}

fn uses_start(claim: &Claim) -> bool {
    match claim {
        Claim::Finish(_) | Claim::Draw(_) | Claim::Loop(_) => true,
        Claim::Forgiveness(_) | Claim::Reach(_) | Claim::History(_) => true,
        Claim::Families(_) | Claim::Deals(_) | Claim::Pasts(_) | Claim::Census(_) | Claim::NoLoop(_) => false,
        Claim::All(claims) => claims.iter().any(uses_start),
    }
}

/// Returns the kind of claim, and the claim in words.
fn check(
    claim: &Claim,
    certificate: &Certificate,
    allowance: &mut Allowance,
    proofs: &mut Vec<Proof>,
) -> Result<(&'static str, String), Failure> {
    let Certificate { rule, start, .. } = certificate;
    well_formed!(proofs.len() < MAX_PROOFS, "a certificate holds at most {MAX_PROOFS} searches");
    allowance.go_on()?;
    let game = || {
        well_formed!(!start.is_empty(), "the certificate has no \"start\"");
        Replay::new(start, *rule)
    };
    let default_game = |claim: &str| {
        let is_defined = rule.moves_cards_as_default(start.len());
        well_formed!(is_defined, "{claim} is defined only with no wars and with the winner's card picked up first");
        game()
    };
    Ok(match claim {
        Claim::Finish(claim) => {
            let game = &mut game()?;
            ("finish", finish(claim, game, allowance)? + &counts(certificate, game)?)
        }
        Claim::Draw(claim) => {
            let game = &mut game()?;
            ("draw", draw(claim, game, allowance)? + &counts(certificate, game)?)
        }
        Claim::Loop(claim) => ("loop", endless(claim, &mut game()?, allowance)?),
        Claim::Forgiveness(claim) => ("forgiveness", forgiveness(claim, &mut default_game("forgiveness")?, allowance)?),
        Claim::Reach(claim) => ("reach", reach(claim, &mut game()?, allowance)?),
        Claim::History(claim) => ("history", history(claim, &mut default_game("a history")?, allowance)?),
        Claim::Families(list) => {
            well_formed!(!list.is_empty(), "the certificate lists no families");
            each("family", list, |claim| family(claim, *rule, allowance))?;
            let dealt = list.iter().filter(|family| family.deal.is_some()).count();
            (
                "families",
                format!(
                    "Each listed loop keeps every player in the game. Loops listed: {}; with a fair deal: {dealt}.",
                    list.len()
                ),
            )
        }
        Claim::Deals(claim) => ("deals", proof::deals(claim, *rule, proofs)?),
        Claim::Pasts(claim) => ("pasts", proof::pasts(claim, *rule, allowance, proofs)?),
        Claim::Census(claim) => ("census", proof::census(claim, *rule, proofs)?),
        Claim::NoLoop(claim) => ("no_loop", proof::no_loop(claim, *rule, proofs)?),
        Claim::All(claims) => {
            well_formed!(!claims.is_empty(), "the certificate lists no claims");
            let mut proved = Vec::new();
            each("claim", claims, |claim| {
                proved.push(check(claim, certificate, allowance, proofs)?.1);
                Ok(())
            })?;
            ("all", proved.join(" "))
        }
    })
}

/// The first sentence of a statement: the sizes of the hands, if there are any, and the rule.
pub(super) fn setting(start: &Hands, rule: &Rule) -> String {
    let sizes: Vec<String> = start.iter().map(|hand| hand.len().to_string()).collect();
    match start.len() {
        0 => format!("{rule}.").replacen("the", "The", 1),
        _ => format!("Hands of {}; {rule}.", sizes.join(", ")),
    }
}

fn finish(claim: &Finish, game: &mut Replay, allowance: &mut Allowance) -> Result<String, Failure> {
    let &Finish { turns, winner } = claim;
    game.play_to(turns, allowance)?;
    require!(!game.is_drawn(), Finished, "the game is drawn at turn {turns}");
    let live: Vec<usize> = game.table.live().map(|seat| seat + 1).collect();
    require!(live.len() == 1, Finished, "{} players still have cards at turn {turns}", live.len());
    require!(live[0] == winner, Winner, "the winner is player {}, not player {winner}", live[0]);
    Ok(format!("Player {winner} wins at turn {turns}."))
}

fn draw(&Draw { turns }: &Draw, game: &mut Replay, allowance: &mut Allowance) -> Result<String, Failure> {
    game.play_to(turns, allowance)?;
    require!(game.is_drawn(), Drawn, "the game is not drawn at turn {turns}");
    Ok(format!("The game is drawn at turn {turns}."))
}

/// Checks whichever of `wars` and `laid` the certificate states, once the game is over.
fn counts(certificate: &Certificate, game: &Replay) -> Result<String, Failure> {
    let mut proved = String::new();
    if let Some(wars) = certificate.wars {
        require!(wars == game.wars, Wars, "the number of wars is {}, not {wars}", game.wars);
        proved += &format!(" Wars: {wars}.");
    }
    if let Some(laid) = certificate.laid {
        require!(laid == game.laid, Laid, "the number of cards laid is {}, not {laid}", game.laid);
        proved += &format!(" Cards laid: {laid}.");
    }
    Ok(proved)
}

fn endless(claim: &Loop, game: &mut Replay, allowance: &mut Allowance) -> Result<String, Failure> {
    let Loop { entry, period, state } = claim;
    game.first_repeat(*entry, *period, allowance)?;
    game.is_at(state)?;
    Ok(format!(
        "The game enters a loop at turn {entry}, and repeats every {period} turns. Neither number can be smaller."
    ))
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
    Ok(format!("Repeats forgiven: {}, cards given up: {}. {end}", interventions.len(), escrow.len()))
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
    let players = game.table.hands.len();
    // Listing a turn's predecessors tries every set of seats, and is paid for accordingly.
    allowance.spend(turns.saturating_mul(1 << players))?;
    let mut unread = bits.as_bytes();
    for turn in 1..=*turns {
        allowance.go_on()?;
        let (place, count) = game.step_and_place()?;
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

fn family(claim: &Family, rule: Rule, allowance: &mut Allowance) -> Result<(), Failure> {
    let Family { word, sizes, period, state, deal } = claim;
    let word = word.as_bytes();
    let is_word = !word.is_empty() && word.iter().all(|letter| matches!(letter, b'A'..=b'F' | b'='));
    well_formed!(is_word, "a word is one or more of the letters A to F, with = for a tie");
    let mut game = Replay::new(state, rule)?;
    require!(game.sizes() == *sizes, Sizes, "the state has hands of {:?}", game.sizes());
    let mut letters = word.iter().copied().cycle();
    let mut follows_word = |played: Played, now: &Replay| {
        let turn = now.turn;
        require!(now.table.live().count() == sizes.len(), AllLive, "a hand is empty after turn {turn}");
        for _ in 0..played.ties {
            require!(letters.next() == Some(b'='), Word, "turn {turn} has a tie that is not in the word");
        }
        let letter = b'A' + played.winner.expect("a draw leaves no hand live") as u8;
        require!(
            letters.next() == Some(letter),
            Word,
            "the word does not give turn {turn} to its winner, {}",
            char::from(letter)
        );
        Ok(())
    };
    if let Some(turns) = game.lap_by_rings(*period, allowance)? {
        // Two repeating sequences that agree for the sum of their lengths agree for ever.
        let mut ahead = game.clone();
        for _ in 0..turns + word.len() as u64 {
            allowance.spend(1)?;
            follows_word(ahead.step()?, &ahead)?;
        }
    } else {
        game.lap(*period, allowance, follows_word)?;
    }
    let (letters, spelled) = (word.len() as u64, period + game.wars);
    require!(spelled % letters == 0, Word, "a word of {letters} letters does not fill a period of {period}");
    deal.iter().try_for_each(|deal| arrives(Replay::new(deal, rule)?, &game, allowance))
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
