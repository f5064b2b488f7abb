//! What one move has cost, beside the best that the analyser finds.

use super::recorder::Move;
use super::sequel::Sequel;
use crate::cpu::{Analyser, Choice, Judge, Line, ROW, RankedMove, Situation};

/// The cost of a move that loses the game, and the most that any costs.
pub(super) const FATAL: i32 = 20 * ROW;

/// The analyser mends a hole with a tuck or a spin that few people would see. So a needless one
/// costs three times as much, and up to this much more.
const MOST_FOR_A_HOLE: i32 = ROW;
/// A stack no higher than this might still be cleared away.
const OPENING_ROWS: u32 = 4;

#[derive(Clone, Default)]

pub(super) struct Assessment {
    pub cost: i32,
    /// The best play that was found, and the best after the move that was made.
    pub better: Line,
    pub played: Line,
    /// Whether that move leaves more holes than the better one.
    pub adds_holes: bool,
    /// Whether it is the better one but for a column, as when a finger slips.
    pub is_slip: bool,
    /// Whether every play after that move loses.
    pub is_fatal: bool,
}

/// Judges the first of some moves. It also returns the number of positions that were evaluated.
pub(super) fn assess(analyser: &mut Analyser, moves: &[Move]) -> (Assessment, u32) {
    let situation = moves[0].situation();
    analyser.begin(situation.clone());
    let mut evaluated = analyser.think(u32::MAX);
    let horizon = analyser.horizon();
    let survives = |one: &RankedMove| one.depth == horizon;
    // Where every move loses, none is to blame.
    let Some(best) = analyser.best().filter(survives) else {
        return (Assessment::default(), evaluated);
    };
    if is_same(&situation, best.choice, moves[0].played) {
        return (Assessment::default(), evaluated);
    }

    // Each of the two gets a search of its own, since one that is shared finds less for any one move.
    // A player may have seen further than these do, so their own next moves are tried too.
    let lines = [analyser.line(best.choice), what_followed(&situation, moves)];
    let [(better_value, better), (played_value, played)] = lines.map(|line| {
        analyser.begin_with(situation.clone(), &line);
        evaluated += analyser.think(u32::MAX);
        let found = analyser.best().filter(survives);
        (found.map(|found| found.value), analyser.line(line[0]))
    });
    let mut cost = match played_value {
        Some(value) => (better_value.unwrap_or(best.value) - value).max(0),
        None => FATAL,
    };
    let own = Sequel::of(&situation, moves[0].played, &played);
    let other = Sequel::of(&situation, best.choice, &better);
    let adds_holes = own.stack().hole_count() > other.stack().hole_count();
    let is_slip = own.is_beside(&other);
    if adds_holes {
        cost += (2 * cost).min(MOST_FOR_A_HOLE);
    } else if let Judge::Network(network) = &analyser.judge
        && situation.position.field.height() <= OPENING_ROWS
        && played_value.is_some()
        && !is_slip
    {
        // Here the network gambles on perfect clears, which is a matter of taste. Attack in view is not.
        let lost_rows = other
            .attack(network.rules)
            .saturating_sub(own.attack(network.rules));
        let certain = cost.min(ROW * lost_rows as i32);
        cost = certain + (cost - certain) / 4;
    }
    let assessment = Assessment {
        cost: cost.min(FATAL),
        better,
        played,
        adds_holes,
        is_slip,
        is_fatal: played_value.is_none(),
    };
    (assessment, evaluated)
}

fn is_same(situation: &Situation, one: Choice, other: Choice) -> bool {
    let rules = situation.position.field.rules;
    one.hold == other.hold && one.spin == other.spin && rules.coincide(one.pose, other.pose)
}

/// The moves that were made, for as long as the well went as the situation foretells.
fn what_followed(situation: &Situation, moves: &[Move]) -> Line {
    let mut line = Line::new();
    let mut position = situation.position;
    for next in moves.iter().take(line.capacity()) {
        let ahead = situation
            .forecast
            .known()
            .get(position.used.into()..)
            .unwrap_or_default();
        let is_foretold = position.field == *next.well.field()
            && position.held == next.well.held()
            && !ahead.is_empty()
            && next.situation().forecast.known().starts_with(ahead);
        if !is_foretold {
            break;
        }
        line.push(next.played);
        if situation.play(&mut position, next.played).is_none() {
            break;
        }
    }
    line
}
