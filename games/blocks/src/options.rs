//! The options of the modes, and the ids of those that other code names.

use afterglow_core::Opt;
use afterglow_well::options::GRAVITY;

pub const DRILLS: &str = "drills";
pub const PERFECT: &str = "perfect";

pub const LENGTH: Opt = Opt::choice("lines", "Lines", &["150", "endless"])
    .help("Stop at 150 lines, or play until the stack tops out.");
pub const DISTANCE: Opt =
    Opt::choice("lines", "Lines", &["40", "100", "20"]).help("Each length has its own scores.");
pub const ROWS: Opt = Opt::choice("rows", "Rows to dig", &["10", "18", "100", "endless"])
    .endless_at("endless")
    .help("At most ten are in the well at once. With no end, the rows that you dig are the score.");
pub const MESSINESS: Opt = Opt::number("messiness", "Messiness", [0, 100], 100)
    .steps(10, "%")
    .help("How often a row's hole is in another column than that of the row above.");
pub const SPEED: Opt = Opt::choice("speed", "Speed", &["slow", "medium", "fast", "rising"])
    .help("800, 500 or 250 ms a row, or faster every ten lines.");

const GRAVITY_HELP: &str = "With gravity off, a piece waits until you drop it.";
pub const FREE_GRAVITY: Opt = Opt::switch(GRAVITY.key, GRAVITY.label, true)
    .help(GRAVITY_HELP)
    .live();
pub const CALM_GRAVITY: Opt = Opt::switch(GRAVITY.key, GRAVITY.label, false)
    .help(GRAVITY_HELP)
    .live();

/// The name of a drill that comes with the game, or the path of a file.
pub const DRILL: Opt = Opt::file("drill");
pub const MIRROR: Opt = Opt::switch("mirror", "Mirror", false).set_by_page();
pub const OUTLINE: Opt = Opt::switch("outline", "Outline", true).help(
    "Whether an opener starts with its outline shown. The hint's button switches it in play.",
);
pub const PIECES: Opt = Opt::number("pieces", "Pieces", [2, 10], 4)
    .help("How many of the clear's ten pieces are left for you to place.");
/// The best streak from earlier runs, which BEST starts at.
pub const RECORD: Opt = Opt::number("record", "Record", [0, 1_000_000], 0).set_by_page();
