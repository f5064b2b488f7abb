//! The options that every falling-block game has.

use afterglow_core::Opt;

/// Letters dealt before the randomiser starts.
pub const QUEUE: Opt = Opt::text("queue");
/// Whether a piece falls and locks by itself.
pub const GRAVITY: Opt = Opt::switch("gravity", "Gravity", true).puzzle();
/// The starting level.
pub const LEVEL: Opt = Opt::number("level", "Starting level", [1, 30], 1)
    .help("Higher levels fall faster and pay more.");
/// A seat's starting rows, the last being the floor.
pub const BOARD: Opt = Opt::rows("board");
/// A code or a link whose first page is a seat's starting rows.
pub const FUMEN: Opt = Opt::text("fumen").up_to(crate::fumen::MAX_LENGTH);
/// The letter of a piece that a seat starts with in its hold box.
pub const HELD: Opt = Opt::text("held");

/// Delayed auto-shift.
pub const DAS: Opt = Opt::number("das", "DAS (slide delay)", [17, 333], 167)
    .in_ticks()
    .help("Delayed auto-shift: how long a direction is held before the piece slides.")
    .live();
/// Auto-repeat rate.
pub const ARR: Opt = Opt::number("arr", "ARR (slide rate)", [0, 100], 33)
    .in_ticks()
    .help("Auto-repeat rate: the time between cells of a slide. 0 goes straight to the wall.")
    .live();
/// Soft-drop factor.
pub const SDF: Opt = Opt::number("sdf", "SDF (soft drop)", [5, 40], 20)
    .steps(5, "x")
    .beyond("instant")
    .help("Soft-drop factor: how many times faster a piece falls while soft drop is held.")
    .live();
/// DAS cut delay.
pub const DCD: Opt = Opt::number("dcd", "DCD (slide pause)", [0, 333], 0)
    .in_ticks()
    .help("DAS cut delay: how long a slide waits after a turn or a new piece.")
    .live();
/// What the older of two held directions does when the newer is let go.
pub const RESUME: Opt = Opt::choice("resume", "Older direction", &["keep", "reset"])
    .help(
        "With both directions held: whether the older slides at once when you let go of the newer.",
    )
    .live();
/// The time for which hard drop is ignored after a piece locks by itself.
pub const DROP_GUARD: Opt = Opt::number("drop_guard", "Drop guard", [0, 200], 100)
    .steps(25, " ms")
    .help("Hard drop is ignored this long after a piece locks by itself.")
    .live();
/// Whether a soft drop that is held through a lock leaves the next piece alone.
pub const FRESH_SOFT_DROP: Opt = Opt::switch("fresh_soft_drop", "Fresh soft drop", false)
    .help("On, each piece needs its own press of soft drop, so one held too long sinks nothing.")
    .live();
