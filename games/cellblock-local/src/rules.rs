//! Which rules a match is played by, and how pressure grows.

use afterglow_core::{Setup, TICK_RATE};
use afterglow_well::VersusRules;

use crate::options::{LADDER, RULES};

const PRESSURE_STARTS: u32 = 120 * TICK_RATE;
const PRESSURE_STEP_TICKS: u32 = 10 * TICK_RATE;
const PRESSURE_STEP_PERCENT: u32 = 25;

/// What the `pressure` switch multiplies all attacks by at a tick of a round, in percent.
pub fn pressure_at(tick: u32) -> u32 {
    match tick.checked_sub(PRESSURE_STARTS) {
        Some(late) => 100 + PRESSURE_STEP_PERCENT * (1 + late / PRESSURE_STEP_TICKS),
        None => 100,
    }
}

/// The rules that a set-up's mode, or its ladder, is played by.
pub fn rules_of(setup: &Setup) -> &'static VersusRules {
    let name = if setup.mode == LADDER {
        setup.options.text(RULES)
    } else {
        &setup.mode
    };
    if name == "tournament" {
        &VersusRules::TOURNAMENT
    } else {
        &VersusRules::YARD
    }
}
