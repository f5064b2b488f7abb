//! A well as the JSON end state gives it.

use afterglow_core::{Json, json};

use super::event::Loss;
use super::state::Well;
use crate::Piece;

impl Well {
    /// This seat's part of the end state.
    pub fn report(&self) -> Json {
        let mut cells = self
            .piece()
            .map_or(Vec::new(), |pose| self.rules().cells(pose).to_vec());
        cells.sort_unstable();
        json!({
            "board": self.board.lines(),
            "height": self.field().height(),
            "piece": self.piece().map(|pose| pose.piece.letter()),
            "cells": cells,
            "hold": self.held.map(Piece::letter),
            "next": self.previews().iter().map(|piece| piece.letter()).collect::<String>(),
            "score": self.stats.score,
            "lines": self.stats.lines,
            "level": self.level,
            "pieces": self.stats.pieces,
            "faults": self.stats.faults,
            "alive": self.loss.is_none(),
            "loss": self.loss.map(|loss| match loss {
                Loss::BlockedOut => "blocked-out",
                Loss::LockedOut => "locked-out",
                Loss::Buried => "buried", Loss::Forfeit => "forfeit",
            }),
        })
    }
}
