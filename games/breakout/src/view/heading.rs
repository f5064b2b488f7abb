//! The words over a level's title.

use std::fmt;

use crate::game::Breakout;

/// It displays as `LEVEL 3`, with the sector where there is one.
pub struct Heading<'a>(pub &'a Breakout);

impl fmt::Display for Heading<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let levels = &self.0.levels;
        match levels.sector() {
            Some(sector) if self.0.boss().is_some() => {
                write!(formatter, "BOSS OF {}", sector.name())
            }
            Some(sector) => write!(formatter, "{}: LEVEL {}", sector.name(), levels.current),
            None => write!(formatter, "LEVEL {}", levels.current),
        }
    }
}
