//! The modes and their options.

use afterglow_core::{Action, Info, MAX_SEATS, Mode, Music, Opt, Ranking, Seating, Setup};
use afterglow_well::actions;
use afterglow_well::options::{
    ARR, BOARD, DAS, DCD, DROP_GUARD, GRAVITY, LEVEL, QUEUE, RESUME, SDF,
};

use crate::rules::VersusRules;
use crate::view::{PALETTE, backdrop};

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
const MATCH: Mode = Mode {
    seats: MAX_SEATS,
    ranking: Ranking::Unranked,
    ..Mode::DEFAULT
};

pub const INFO: Info = Info {
    id: "cellblock",
    title: "CELLBLOCK",
    tagline: "Bury your cellmates. Up to four on one screen.",
    modes: &[
        Mode {
            id: "yard",
            title: "Yard",
            blurb: "The house rules: lines you clear come up under someone else, and combos hit hard. Last stack standing wins.",
            options: &[BALANCE, HOLD, LEVEL.puzzle(), QUEUE, GRAVITY],
            ..MATCH
        },
        Mode {
            id: "tournament",
            title: "Tournament",
            blurb: "The competitive rules: T-spins, back-to-back and empty wells hit hardest, and clearing lines holds garbage off.",
            options: &[ROUNDS, BALANCE, HOLD, LEVEL.puzzle(), QUEUE, GRAVITY],
            ..MATCH
        },
        Mode {
            id: LADDER,
            title: "Ladder",
            blurb: "You against ten CPU rivals in turn, from the new fish to the warden. Your place is kept.",
            seats: 2,
            seating: Seating::Rivals,
            options: &[RULES, RIVAL, HOLD, LEVEL.puzzle(), QUEUE, GRAVITY],
            ..MATCH
        },
    ],
    actions: actions::ALL,
    seat_options: &[
        DAS, ARR, SDF, DCD, RESUME, DROP_GUARD, HANDICAP, BOARD, PENDING,
    ],
    gestures: Some(actions::GESTURES),
    music: Music {
        tempo: 128,
        chords: &["Dm", "Dm", "Bb", "C", "Dm", "Dm", "Gm", "A"],
        tune: "3.3.2-1- 0---.012 3.3.2-1- 2---.... 3.3.4-3- 2---.123 4-3-2-3- 3-----..",
    },
    palette: PALETTE,
    backdrop: Some(backdrop),
    roll_call: "LOCKDOWN",
    go: Some("BREAK"),
    busiest: Some(include_str!("../busiest.toml")),
    ..Info::DEFAULT
};

pub fn rules(setup: &Setup) -> &'static VersusRules {
    let rules = if setup.mode == LADDER {
        setup.options.text(RULES)
    } else {
        &setup.mode
    };
    if rules == "tournament" {
        &VersusRules::TOURNAMENT
    } else {
        &VersusRules::YARD
    }
}
