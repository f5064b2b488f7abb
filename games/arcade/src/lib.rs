//! The games of the arcade.

use afterglow_core::Cabinet;

/// In the order that they stand on the front screen.
pub const GAMES: &[Cabinet] = &[
    Cabinet::of::<afterglow_blocks::Blocks>(),
    Cabinet::online::<afterglow_cellblock::Cellblock>(),
    Cabinet::of::<afterglow_breakout::Breakout>(),
];
