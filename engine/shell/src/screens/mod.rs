//! Every screen, one to a file or a folder.
//!
//! No screen imports another. To add one, give it a variant of [`Route`] and a line in `router.rs`,
//! and return that route from the screen that leads to it.

mod check_in;
mod controls;
mod front;
mod game_page;
mod guide;
mod handling;
mod history;
mod modes;
mod new_run;
mod online;
mod online_menu;
mod opening;
mod own_files;
mod pad_setup;
mod play;
mod player_tab;
mod question;
mod replays;
mod route;
mod router;
mod scores;
mod screen;
mod settings;
pub(crate) mod shared_text;
mod shelf;
mod sounds;
mod stack;
mod viewer;
mod whose_pad;
mod widgets;

pub(crate) use new_run::ask_first;
pub(crate) use route::{Route, Transition};
pub(crate) use screen::{Activity, MAX_ANIMATION_STEP, Screen};
pub(crate) use stack::ScreenStack;
