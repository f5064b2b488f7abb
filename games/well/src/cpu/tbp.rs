//! The messages of the Tetris Bot Protocol, and a well and its moves in their terms.

use afterglow_core::Json;
use serde::{Deserialize, Serialize};

use super::executor::can_reach;
use super::position::Choice;
use crate::{Piece, Pose, Spin, Well};

/// For each piece, which of its four cells the protocol calls the centre. It turns with the piece.
const CENTRES: [usize; 7] = [1, 2, 2, 2, 3, 2, 2];
/// No place on the protocol's board is this far from the origin.
const BOARD_LIMIT: u8 = 40;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToBot<'a> {
    Rules {
        randomizer: Randomizer,
    },
    Start {
        /// The rows from the floor up.
        board: Vec<Vec<Option<char>>>,
        queue: Vec<Piece>,
        hold: Option<Piece>,
        combo: u32,
        back_to_back: bool,
        randomizer: RandomizerState,
    },
    NewPiece {
        piece: Piece,
    },
    Suggest,
    /// The move goes back as the bot wrote it, with any fields of its own.
    Play {
        #[serde(rename = "move")]
        chosen: &'a Json,
    },
    Stop,
    Quit,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Randomizer {
    SevenBag,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum RandomizerState {
    SevenBag { bag_state: Vec<Piece> },
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromBot {
    Info,
    Ready,
    Error,
    /// Each move is read by itself, so that a bad one does not spoil those after it.
    Suggestion {
        moves: Option<Vec<Json>>,
    },
    /// The protocol has both sides ignore what they do not know.
    Unknown,
}

#[derive(Deserialize)]
struct Move {
    location: Location,
    spin: Option<SpinName>,
}

#[derive(Deserialize)]
struct Location {
    #[serde(rename = "type")]
    piece: char,
    orientation: Orientation,
    x: u8,
    y: u8,
}

/// In the order of clockwise quarter turns.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum SpinName {
    Full,
    Mini,
    #[serde(other)]
    None,
}

impl ToBot<'_> {
    /// The whole position.
    pub fn start(well: &Well) -> Self {
        let lines = well.board().lines();
        let row = |y: usize| {
            let line = lines.iter().rev().nth(y).map_or("", String::as_str);
            let cell = |x: u8| line.chars().nth(x.into()).filter(|cell| *cell != '.');
            (0..well.rules().width).map(cell).collect()
        };
        let in_play = well.piece().map(|pose| pose.piece);
        Self::Start {
            board: (0..well.rules().height.into()).map(row).collect(),
            queue: in_play.iter().chain(well.previews()).copied().collect(),
            hold: well.held(),
            combo: well.streak().clears,
            back_to_back: well.streak().difficult,
            randomizer: RandomizerState::SevenBag {
                bag_state: well.queue().left_in_bag().collect(),
            },
        }
    }
}

impl FromBot {
    pub fn read(message: &Json) -> Self {
        Self::deserialize(message).unwrap_or(Self::Unknown)
    }
}

impl Location {
    fn pose(&self, well: &Well) -> Option<Pose> {
        if self.x >= BOARD_LIMIT || self.y >= BOARD_LIMIT {
            return None;
        }
        let piece = Piece::from_letter(self.piece)?;
        let turns = self.orientation as u8;
        let (across, down) = well.rules().shape(piece, turns).0[CENTRES[piece as usize]];
        Some(Pose {
            piece,
            turns,
            x: self.x as i8 - across,
            y: self.y as i8 + down,
        })
    }
}

/// A suggested move, if it is well formed and some presses lead to it.
pub(super) fn playable(well: &Well, suggested: &Json) -> Option<Choice> {
    let suggested = Move::deserialize(suggested).ok()?;
    let pose = suggested.location.pose(well)?;
    let hold = pose.piece != well.piece()?.piece;
    let swapped_in = well.held().unwrap_or(well.previews()[0]);
    if hold && !(well.can_hold() && pose.piece == swapped_in) {
        return None;
    }
    let spin = match suggested.spin {
        Some(SpinName::Full) => Spin::Full,
        Some(SpinName::Mini) => Spin::Mini,
        Some(SpinName::None) | None => Spin::None,
    };
    // Bots differ on what counts as a spin, so the place alone will do.
    let choices = [spin, Spin::None].map(|spin| Choice { hold, pose, spin });
    choices.into_iter().find(|choice| can_reach(well, *choice))
}
