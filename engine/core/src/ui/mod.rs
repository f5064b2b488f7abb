//! The widgets of the arcade's menus, which a game's [`Page`](crate::Page) uses too.
//!
//! They work in immediate mode: in each frame a screen says what it has, and learns at once what
//! was chosen. Keys, pads, the mouse and fingers all work them.

pub(crate) mod frame;
mod grid;
mod list;
mod page;
mod panel;
mod scroll;
pub mod sounds;
mod state;
mod tabs;
pub(crate) mod widgets;

#[doc(hidden)]
pub use grid::{GridCell, GridCursor, Stroke};
pub use list::{Hit, List, Menu};
#[doc(hidden)]
pub use panel::Panel;
pub use state::{Nav, Ui};
pub use widgets::{HOLD_SECONDS, WARNING};
