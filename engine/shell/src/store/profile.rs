//! What belongs to one player: a handle, handling and bindings.

use std::collections::BTreeMap;

use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Info, Opt, Values};

use super::options::DPAD_GUARD;
use crate::input::{Bindings, Source};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Profile {
    /// The guest's profile has an empty one.
    pub handle: String,
    /// Handling follows a player from game to game.
    pub handling: Values,
    /// The bindings that differ from the defaults, by a game's id and a source's binding table.
    pub(super) bindings: BTreeMap<(&'static str, Source), Bindings>,
}

impl Profile {
    /// The most characters in a handle.
    pub const LONGEST_HANDLE: usize = 12;

    /// Any text as a handle: on one line, with no space at its ends, and no longer than fits.
    pub fn tidy_handle(text: &str) -> String {
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let handle: String = words.join(" ").chars().take(Self::LONGEST_HANDLE).collect();
        handle.trim_end().into()
    }

    /// The handling options of all these games, each once, and the arcade's own.
    pub fn handling_options(games: &[Cabinet]) -> Vec<Opt> {
        let mut options = Vec::new();
        for opt in games.iter().flat_map(|game| game.info.handling_options()) {
            if !options.contains(&opt) {
                options.push(opt);
            }
        }
        options.push(DPAD_GUARD);
        options
    }

    /// Puts this player's handling into a seat's options.
    pub fn apply_handling(&self, info: &Info, seat_options: &mut Values) {
        for opt in info.handling_options() {
            seat_options
                .set(&[opt], opt.key, &self.handling.get(opt))
                .ok();
        }
    }

    pub fn bindings(&self, info: &'static Info, source: Source) -> Bindings {
        match self.bindings.get(&(info.id, source.binding_table())) {
            Some(own) => own.clone(),
            None => Bindings::defaults(info, source),
        }
    }
}
