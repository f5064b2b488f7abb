//! One player's well: the stack, the falling piece, and a tick of play.

mod event;
mod falling;
mod report;
mod state;
mod tick;

pub use event::{Event, Loss};
pub(crate) use falling::Falling;
pub use state::{Stats, Well};
