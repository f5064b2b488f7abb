//! A well and its moves in the terms of the Tetris Bot Protocol.

use afterglow_core::{Json, json};

use super::Choice;
use super::executor::route_to;
use crate::{Piece, Pose, Spin, Well};

/// For each piece, which of its four cells the protocol calls the centre. It turns with the piece.
const CENTRES: [usize; 7] = [1, 2, 2, 2, 3, 2, 2];

pub(super) fn start(well: &Well) -> Json {
    let lines = well.board().lines();
    let row = |y: usize| -> Vec<_> {
        let line = lines.iter().rev().nth(y).map_or("", String::as_str);
        (0..well.rules().width)
            .map(|x| line.chars().nth(x.into()).filter(|cell| *cell != '.'))
            .collect()
    };
    let queue = well
        .piece()
        .map(|pose| pose.piece)
        .into_iter()
        .chain(well.previews().iter().copied());
    json!({
        "type": "start",
        "board": (0..well.rules().height.into()).map(row).collect::<Vec<_>>(),
        "queue": queue.collect::<Vec<_>>(),
        "hold": well.held(),
        "combo": well.streak().clears,
        "back_to_back": well.streak().difficult,
        "randomizer": { "type": "seven_bag", "bag_state": well.queue().left_in_bag().collect::<Vec<_>>() },
    })
}

/// A suggested move, if it is well formed and some presses lead to it.
pub(super) fn playable(well: &Well, suggested: &Json) -> Option<Choice> {
    let (location, falling) = (&suggested["location"], well.falling()?);
    let piece = Piece::from_letter(location["type"].as_str()?.parse().ok()?)?;
    let turns = ["north", "east", "south", "west"]
        .iter()
        .position(|name| location["orientation"] == *name)? as u8;
    let [x, y] = ["x", "y"].map(|axis| {
        location[axis]
            .as_u64()
            .filter(|place| *place < 40)
            .map(|place| place as i8)
    });
    let (across, down) = well.rules().shape(piece, turns).0[CENTRES[piece as usize]];
    let pose = Pose {
        piece,
        turns,
        x: x? - across,
        y: y? + down,
    };

    let hold = piece != falling.pose.piece;
    let from = match hold {
        false => (falling.pose, falling.spin),
        true if well.can_hold() && piece == well.held().unwrap_or(well.previews()[0]) => (
            well.field().enter(well.rules().spawn_pose(piece))?,
            Spin::None,
        ),
        true => return None,
    };
    let spin = match suggested["spin"].as_str() {
        Some("full") => Spin::Full,
        Some("mini") => Spin::Mini,
        _ => Spin::None,
    };
    // Bots differ on what counts as a spin, so the place alone will do.
    let choices = [spin, Spin::None].map(|spin| Choice { hold, pose, spin });
    choices
        .into_iter()
        .find(|choice| route_to(well, from, *choice).is_some())
}
