//! Lights out: the figures of a match, and a word for everyone in it.

use afterglow_core::{Color, Figure, Graph, Summary, TICK_RATE};
use afterglow_well::Loss;

use super::{View, heights};
use crate::standing::Standing;
use crate::{Cellblock, ladder};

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
        let (round, standings) = (&game.round, || game.standings.iter());
        let a_second =
            |count: u32, of: &Standing| count as f32 * TICK_RATE as f32 / of.ticks.max(1) as f32;
        let rounds = (game.wins_needed > 1)
            .then(|| Figure::new("Rounds won", standings().map(|of| of.wins)));
        let figures = [
            Figure::new("Rows sent", standings().map(|of| of.sent)),
            Figure::new(
                "Attack a minute",
                standings().map(|of| format!("{:.1}", 60.0 * a_second(of.attack, of))),
            ),
            Figure::new(
                "Pieces a second",
                standings().map(|of| format!("{:.2}", a_second(of.pieces, of))),
            ),
        ];
        let curve = |seat: usize| {
            let seconds = 1 + (round.players[seat].ticks / TICK_RATE) as usize;
            let samples = self
                .heights
                .iter()
                .copied()
                .take(seconds)
                .chain([heights(round)]);
            (
                Color::SEATS[seat],
                samples.map(|heights| f32::from(heights[seat])).collect(),
            )
        };
        let seats = 0..round.players.len();
        let climbed = game
            .ladder_match
            .as_ref()
            .filter(|_| round.winner == Some(0));
        Summary {
            figures: rounds.into_iter().chain(figures).collect(),
            remarks: seats.clone().map(|seat| remark(game, seat)).collect(),
            graph: Some(Graph {
                label: "Stack height",
                curves: seats.map(curve).collect(),
            }),
            again: climbed
                .filter(|ladder_match| {
                    ladder_match.climber.is_some() && ladder_match.level < ladder::LEVELS
                })
                .map(|_| "NEXT RIVAL"),
        }
    }
}

fn remark(game: &Cellblock, seat: usize) -> String {
    let cause = match game.round.players[seat].well.loss() {
        None => "Last one standing",
        Some(Loss::Buried) => "Buried by garbage",
        Some(Loss::BlockedOut) => "No room for a piece",
        Some(Loss::LockedOut) => "Locked over the top",
        Some(Loss::Forfeit) => "Forfeited",
    };
    let lines: &[_] = if game.round.winner == Some(seat as u8) {
        &FOR_WINNERS
    } else {
        &FOR_LOSERS
    };
    format!(
        "{cause}\n{}",
        lines[(game.round.tick as usize + seat) % lines.len()]
    )
}
