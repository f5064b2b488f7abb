//! The few things beside storage that the shell must ask of the system that it runs on.

use afterglow_core::{Launcher, Shelf, ShelfItem};
use jiff::civil::{Date, DateTime};

/// The calendar, luck and other programs.
pub trait Platform {
    /// The time on the player's own clock.
    fn local_time(&self) -> DateTime;

    /// Today's date in UTC, which is the same for all who play a daily run.
    fn utc_date(&self) -> Date;

    /// A number that nobody can foresee.
    fn random_seed(&self) -> u64;

    /// What starts outside bots, on a system that can.
    fn launcher(&self) -> Option<&dyn Launcher>;

    /// Calls [`Shelf::list`], which reads files by itself, on a system that has them.
    fn list_shelf(&self, shelf: &Shelf) -> Vec<ShelfItem>;
}
