//! The widgets of the arcade's menus, which a game's [`Page`](crate::Page) uses too.
//!
//! They work in immediate mode: in each frame a screen says what it has, and learns at once what
//! was chosen. Keys, pads, the mouse and fingers all work them.

pub(crate) mod frame;
mod list;
mod page;
mod scroll;
pub mod sounds;
mod state;
mod tabs;
pub(crate) mod widgets;

pub use list::{Hit, List, Menu};
pub use state::{Nav, Ui};
pub use widgets::{HOLD_SECONDS, WARNING};
