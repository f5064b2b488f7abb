//! The player's settings, as the rest of the program reads them.

use std::collections::BTreeMap;

use afterglow_core::host::prelude::*;
use afterglow_core::{Info, Mode, Opt, Values};

use super::profile::Profile;
use crate::input::menu_bindings::{MENUS, MenuBindings};
use crate::input::{Bindings, Source};

/// What `settings.toml` holds.
#[derive(Debug, Default, PartialEq)]
pub struct Settings {
    /// The values of the arcade's own [`options`](crate::options).
    pub general: Values,
    /// The handle of the profile that plays solo games.
    pub(crate) player: Option<String>,
    pub(crate) profiles: Vec<Profile>,
    pub(crate) bots: Vec<OutsideBot>,
    pub(crate) menus: MenuBindings,
    pub(super) guest: Profile,
    /// The options that were last chosen, by a game's id and a mode's.
    pub(super) modes: BTreeMap<(&'static str, &'static str), Values>,
}

/// A program that the player has named as a rival.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OutsideBot {
    pub name: String,
    pub command: String,
}

impl Settings {
    /// The profile with a handle, or else the guest's.
    pub(crate) fn profile(&self, handle: Option<&str>) -> &Profile {
        let has_the_handle = |profile: &&Profile| Some(profile.handle.as_str()) == handle;
        self.profiles
            .iter()
            .find(has_the_handle)
            .unwrap_or(&self.guest)
    }

    /// A player's bindings in a game, or everyone's in the [`MENUS`].
    pub(crate) fn bindings(
        &self,
        handle: Option<&str>,
        info: &'static Info,
        source: Source,
    ) -> Bindings {
        if info.id == MENUS.id {
            self.menus.of(source).clone()
        } else {
            self.profile(handle).bindings(info, source)
        }
    }

    pub(crate) fn binds_raw_button(&self) -> bool {
        let profiles = self.profiles.iter().chain([&self.guest]);
        profiles
            .flat_map(|profile| profile.bindings.values())
            .any(Bindings::has_raw_button)
    }

    /// The options that were last chosen for a mode.
    pub(crate) fn options_of(&self, info: &Info, mode: &Mode) -> Values {
        let mut options = self
            .modes
            .get(&(info.id, mode.id))
            .cloned()
            .unwrap_or_default();
        options.add_menu_defaults(mode.options);
        options
    }

    /// A slider's value, from 0 to 1.
    pub fn share(&self, opt: Opt) -> f32 {
        self.general.number(opt) as f32 / 100.0
    }
}
