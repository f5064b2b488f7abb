//! Time, which always comes from the caller.

use afterglow_core::TICK_RATE;

/// Milliseconds on a clock that never goes back. Each machine has its own.
pub type Millis = u64;

/// A connection that has been silent for this long gets a warning on screen.
pub(crate) const WARN_AFTER: Millis = 1_000;
/// After this long it is given up, and the client makes another.
pub(crate) const RECONNECT_AFTER: Millis = 5_000;
/// After this long its seats forfeit.
pub(crate) const FORFEIT_AFTER: Millis = 15_000;

/// The whole ticks from one time to another, or none if that is earlier.
pub(crate) fn ticks_between(from: Millis, to: Millis) -> u32 {
    let ticks = to.saturating_sub(from).saturating_mul(TICK_RATE.into()) / 1000;
    u32::try_from(ticks).unwrap_or(u32::MAX)
}

pub(crate) fn duration_of(ticks: u32) -> Millis {
    (u64::from(ticks) * 1000).div_ceil(TICK_RATE.into())
}
