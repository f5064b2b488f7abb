//! What a player or a scenario can choose about a match.

use afterglow_core::{Action, Opt};

/// Steps through the values of [`TARGET`] in the middle of a round.
pub const CHANGE_TARGET: Action = Action::new(8, "target", "Target")
    .keys("T")
    .halves("F", "Semicolon")
    .pad("West");
/// No control presses it. It is how a forfeit gets into the replay.
pub const FORFEIT: Action = Action::new(15, "forfeit", "Forfeit");

pub const HOLD: Opt =
    Opt::switch("hold", "Hold", true).help("Whether players can put a piece aside.");
pub const ROUNDS: Opt =
    Opt::choice("rounds", "First to", &["1", "2", "3", "5"]).help("The rounds that win the match.");
pub const BALANCE: Opt = Opt::switch("balance", "Auto-balance", false)
    .help("Each round makes the next one harder for its winner, and easier for the rest.");
pub const ASSIST: Opt = Opt::switch("assist", "Assist", false).set_with(BALANCE);
pub const PRESSURE: Opt = Opt::switch("pressure", "Pressure", false)
    .help("After two minutes all attacks grow and grow, so that every round ends.");
pub const RULES: Opt =
    Opt::choice("rules", "Rules", &["yard", "tournament"]).help("Each has a ladder of its own.");
pub const RIVAL: Opt = Opt::choice(
    "rival",
    "Rival",
    &[
        "next", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "bonus",
    ],
)
.set_by_page();
pub const HANDICAP: Opt = Opt::number("handicap", "Attack", [25, 200], 100)
    .steps(25, "%")
    .help("Attack multiplies the rows that this seat sends. Raise it for a beginner.");
pub const GARBAGE: Opt = Opt::number("garbage", "Garbage", [25, 200], 100)
    .steps(25, "%")
    .help("Garbage multiplies the rows that this seat receives. Lower it for a beginner.");
pub const FALL_SPEED: Opt = Opt::number("fall_speed", "Gravity", [25, 200], 100)
    .steps(25, "%")
    .help("Gravity multiplies the speed at which this seat's pieces fall.");
pub const TEAM: Opt = Opt::choice("team", "Team", &["none", "a", "b"])
    .stays_with_seat()
    .help("A team wins together, and its members never attack each other.");
pub const TARGET: Opt = Opt::choice("target", "Target", &["turns", "attacker", "highest"])
    .help("Attack your rivals in turns, whoever attacked you, or whoever is nearest the top.");
/// The pieces a minute of a CPU or an outside bot. At 0 it keeps its own pace.
pub const PACE: Opt = Opt::number("pace", "Pace", [0, 300], 0).puzzle();
pub const PENDING: Opt = Opt::numbers("pending");

pub const LADDER: &str = "ladder";
