//! The modes and their options.

use afterglow_core::{Info, MAX_SEATS, Mode, Opt, Ranking};
use afterglow_well::actions;
use afterglow_well::options::{ARR, BOARD, DAS, DCD, DROP_GUARD, GRAVITY, LEVEL, QUEUE, RESUME, SDF};

use crate::view::PALETTE;

pub const HOLD: Opt = Opt::switch("hold", "Hold", true).help("Whether players can put a piece aside.");
pub const PENDING: Opt = Opt::numbers("pending");

pub const INFO: Info = Info {
    id: "cellblock",
    title: "CELLBLOCK",
    tagline: "Bury your cellmates. Up to four on one screen.",
    modes: &[Mode {
        id: "yard",
        title: "Yard",
        blurb: "The house rules: lines you clear come up under someone else, and combos hit hard. Last stack standing wins.",
        seats: MAX_SEATS,
        options: &[HOLD, LEVEL.puzzle(), QUEUE, GRAVITY],
        ranking: Ranking::Unranked,
        ..Mode::DEFAULT
    }],
    actions: actions::ALL,
    seat_options: &[DAS, ARR, SDF, DCD, RESUME, DROP_GUARD, BOARD, PENDING],
    gestures: Some(actions::GESTURES),
    palette: PALETTE,
    go: Some("BREAK"),
    busiest: Some(include_str!("../busiest.toml")),
    ..Info::DEFAULT
};
