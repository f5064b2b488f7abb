//! Parts that several screens share. The ones that games can use too are in `afterglow_core::ui`.

pub(super) mod calls;
mod confetti;
mod controls_panel;
mod dialog;
pub(super) mod door;
mod mash_guard;
mod person;
mod podium;
mod preview;
mod profile_row;
mod score_text;
mod text_entry;

pub(super) use confetti::draw_confetti;
pub(super) use controls_panel::draw_controls_panel;
pub(super) use dialog::{begin_dialog, begin_dialog_over};
pub(super) use mash_guard::MashGuard;
pub(super) use person::{draw_person, draw_robot};
pub(super) use podium::Podium;
pub(super) use preview::Preview;
pub(super) use profile_row::profile_row;
pub(super) use score_text::score_text;
pub(super) use text_entry::{Entered, Prompt, TextEntry, Writer};
