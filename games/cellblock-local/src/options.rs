//! What a player or a scenario can choose about a match.

use afterglow_core::{Action, Opt};

/// No control presses it. It is how the forfeit of an outside bot gets into the replay.
pub const FORFEIT: Action = Action::new(15, "forfeit", "Forfeit");

pub const HOLD: Opt =
    Opt::switch("hold", "Hold", true).help("Whether players can put a piece aside.");
pub const ROUNDS: Opt =
    Opt::choice("rounds", "First to", &["1", "2", "3", "5"]).help("The rounds that win the match.");
pub const BALANCE: Opt = Opt::switch("balance", "Auto-balance", false)
    .help("After each round the winner's attacks get weaker, and everyone else's stronger.");
pub const RULES: Opt =
    Opt::choice("rules", "Rules", &["yard", "tournament"]).help("Each has a ladder of its own.");
pub const RIVAL: Opt = Opt::choice(
    "rival",
    "Rival",
    &["next", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"],
)
.help("Next climbs the ladder. A number spars with that level, and changes no progress.");
pub const HANDICAP: Opt = Opt::number("handicap", "Attack", [25, 200], 100)
    .steps(25, "%")
    .help("Attack multiplies the rows that this seat sends. Raise it for a beginner.");
pub const PENDING: Opt = Opt::numbers("pending");

pub const LADDER: &str = "ladder";
