//! Each player's feel: how held directions become shifts.

use afterglow_core::{Input, Seat, ticks};
use serde::Serialize;

use crate::actions::{LEFT, RIGHT};
use crate::options::{ARR, DAS, DCD, DROP_GUARD, FRESH_SOFT_DROP, RESUME, SDF};

/// A player's handling settings, with times in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Handling {
    das: u32,
    arr: u32,
    dcd: u32,
    keep_charge: bool,
    /// `None` is instant.
    pub(crate) sdf: Option<u32>,
    pub(crate) drop_guard: u32,
    /// Stored replays hold a hash of the other fields alone.
    #[serde(skip)]
    pub(crate) needs_fresh_soft_drop: bool,
}

impl Handling {
    /// What a seat's options say. A CPU player has an expert's soft drop, and needs no guard.
    pub fn of(seat: &Seat) -> Self {
        let time = |opt| ticks(seat.options.number(opt));
        let person = seat.cpu.is_none();
        Self {
            das: time(DAS),
            arr: time(ARR),
            dcd: time(DCD),
            keep_charge: seat.options.text(RESUME) == "keep",
            sdf: Some(seat.options.number(SDF)).filter(|factor| person && *factor != u32::MAX),
            drop_guard: if person { time(DROP_GUARD) } else { 0 },
            needs_fresh_soft_drop: person && seat.options.switch(FRESH_SOFT_DROP),
        }
    }
}

/// The state of the two directions. It outlives pieces, so a charge carries over.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct AutoShift {
    /// Ticks until left, and right, would next shift.
    waits: [u32; 2],
    /// The side that has the piece: the newer of those held.
    active: Option<u8>,
    /// Ticks for which a turn or a spawn still holds it back.
    cut: u32,
}

impl AutoShift {
    /// Follows the buttons. Call it once a tick, with or without a piece.
    pub fn track(&mut self, input: Input, handling: &Handling) {
        self.cut = self.cut.saturating_sub(1);
        let sides = [LEFT, RIGHT];
        for (side, action) in sides.into_iter().enumerate() {
            self.waits[side] = self.waits[side].saturating_sub(1);
            if input.pressed(action) {
                self.waits[side] = handling.das;
                self.active = Some(side as u8);
            }
        }
        if let Some(side) = self
            .active
            .map(usize::from)
            .filter(|side| !input.held(sides[*side]))
        {
            let older = 1 - side;
            self.active = input.held(sides[older]).then_some(older as u8);
            if !handling.keep_charge {
                self.waits[older] = handling.das;
            }
        }
    }

    /// The direction of a shift that is due, and the most cells that it may go.
    pub fn due(&self, handling: &Handling) -> Option<(i8, u8)> {
        let side = self
            .active
            .filter(|side| self.waits[usize::from(*side)] == 0 && self.cut == 0)?;
        Some((
            side as i8 * 2 - 1,
            if handling.arr == 0 { u8::MAX } else { 1 },
        ))
    }

    /// A blocked shift stays due, so that the piece slips into the first gap.
    pub fn shifted(&mut self, handling: &Handling) {
        if let Some(side) = self.active {
            self.waits[usize::from(side)] = handling.arr;
        }
    }

    pub fn interrupt(&mut self, handling: &Handling) {
        self.cut = handling.dcd;
    }
}
