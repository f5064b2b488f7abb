//! Lights out: the figures of a match, and a word for everyone in it.

use afterglow_core::{Figure, Graph, Summary, TICK_RATE};
use afterglow_well::Loss;

use super::state::View;
use crate::game::Cellblock;
use crate::ladder;
use crate::standing::Standing;

const FOR_LOSERS: [&str; 8] = [
    "Back to the laundry with you.",
    "Parole denied. Try again in spring.",
    "Your tunnel came up in the canteen.",
    "Thirty days of peeling potatoes.",
    "The guards didn't even get up.",
    "Someone has sat on your spoon.",
    "That cake had no file in it.",
    "Top bunk privileges revoked.",
];
const FOR_WINNERS: [&str; 5] = [
    "Out with the bedsheets, and gone.",
    "The yard is yours till breakfast.",
    "They'll find only a pillow in a wig.",
    "Even the searchlight looked away.",
    "Send the others a postcard.",
];

impl View {
    pub(crate) fn summary(&self, game: &Cellblock) -> Summary {
        let round = &game.round;
        let standings = || game.standings.iter();
        let a_second =
            |count: u32, of: &Standing| count as f32 * TICK_RATE as f32 / of.ticks.max(1) as f32;
        let mut figures = vec![
            Figure::new("Rows sent", standings().map(|of| of.sent)),
            Figure::new(
                "Attack/min",
                standings().map(|of| format!("{:.1}", 60.0 * a_second(of.attack, of))),
            ),
            Figure::new(
                "Pieces/s",
                standings().map(|of| format!("{:.2}", a_second(of.pieces, of))),
            ),
        ];
        if game.wins_needed > 1 {
            figures.insert(0, Figure::new("Rounds won", standings().map(|of| of.wins)));
        }
        let curve = |seat: usize| {
            let last = round.players[seat].well.field().height() as f32;
            (game.setup.color(seat), self.heights[seat].curve(last))
        };
        let seats = 0..round.players.len();
        let has_next_rival = game
            .ladder_win()
            .is_some_and(|won| won.climber.is_some() && won.level < ladder::LEVELS);
        Summary {
            figures,
            remarks: seats.clone().map(|seat| remark(game, seat)).collect(),
            graph: Some(Graph {
                label: "Stack height",
                curves: seats.map(curve).collect(),
            }),
            again: has_next_rival.then_some("NEXT RIVAL"),
        }
    }
}

fn remark(game: &Cellblock, seat: usize) -> String {
    let cause = match game.round.players[seat].well.loss() {
        None => "Still standing",
        Some(Loss::Buried) => "Buried",
        Some(Loss::BlockedOut) => "Out of room",
        Some(Loss::LockedOut) => "Over the top",
        Some(Loss::Forfeit) => "Forfeited",
    };
    let lines: &[_] = if game.round.has_won(seat) {
        &FOR_WINNERS
    } else {
        &FOR_LOSERS
    };
    format!(
        "{cause}\n{}",
        lines[(game.round.tick as usize + seat) % lines.len()]
    )
}
