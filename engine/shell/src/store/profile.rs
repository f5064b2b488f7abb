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
    /// Whether games with the same actions have controls of their own.
    pub(super) has_parted_controls: bool,
}

impl Profile {
    /// What the menus call whoever has no profile.
    pub const GUEST: &str = "GUEST";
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

    /// The other games that have the same actions as this one.
    pub fn twins(games: &[Cabinet], info: &Info) -> Vec<&'static Info> {
        let others = games
            .iter()
            .map(|game| game.info)
            .filter(|other| other.id != info.id);
        others
            .filter(|other| other.actions == info.actions)
            .collect()
    }

    pub fn shares_controls(&self) -> bool {
        !self.has_parted_controls
    }

    /// Lets each game that has no table of bindings take its twin's. Where the settings do not say
    /// whether to, it is done unless the player has already given twins different controls.
    pub(super) fn share_bindings(&mut self, games: &[Cabinet], is_shared: Option<bool>) {
        let mut inherited = Vec::new();
        let mut twins_differ = false;
        for info in games.iter().map(|game| game.info) {
            for twin in Self::twins(games, info) {
                for source in Source::BINDING_TABLES {
                    match [info.id, twin.id].map(|game| self.bindings.get(&(game, source))) {
                        [Some(own), Some(twins)] => {
                            twins_differ |= !own.agrees(twins, info.actions)
                        }
                        [None, Some(twins)] => {
                            let mut bindings = Bindings::defaults(info, source);
                            for action in info.actions {
                                bindings.set(*action, &Vec::from_iter(twins.controls_of(*action)));
                            }
                            bindings.give_way(info, &[]);
                            inherited.push(((info.id, source), bindings));
                        }
                        [_, None] => {}
                    }
                }
            }
        }
        self.has_parted_controls = !is_shared.unwrap_or(!twins_differ);
        if self.shares_controls() {
            self.bindings.extend(inherited);
        }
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
