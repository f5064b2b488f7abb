//! Parts that several screens share. The ones that games can use too are in `afterglow_core::ui`.

mod controls_panel;
mod dialog;
pub(super) mod door;
mod name_entry;
mod person;
mod preview;
mod profile_row;
mod score_text;

pub(super) use controls_panel::draw_controls_panel;
pub(super) use dialog::begin_dialog;
pub(super) use name_entry::{Entered, NameEntry, Writer};
pub(super) use person::{draw_person, draw_robot};
pub(super) use preview::Preview;
pub(super) use profile_row::profile_row;
pub(super) use score_text::score_text;
