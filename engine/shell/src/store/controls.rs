//! Saving bindings. Games with the same actions have one set of them, unless the player parts them.

use afterglow_core::Info;
use afterglow_core::host::Value;

use super::cache::Store;
use super::edit::Edit;
use super::profile::Profile;
use crate::input::{Bindings, Source};

impl Store {
    /// A game, and those that a player has the same controls in.
    fn games_sharing(&self, profile: Option<&str>, info: &'static Info) -> Vec<&'static Info> {
        let mut games = vec![info];
        if self.settings().profile(profile).shares_controls() {
            games.extend(Profile::twins(self.games, info));
        }
        games
    }

    pub fn set_bindings(
        &mut self,
        profile: Option<&str>,
        info: &'static Info,
        source: Source,
        bindings: &Bindings,
    ) {
        let mut edits = Vec::new();
        for game in self.games_sharing(profile, info) {
            let defaults = Bindings::defaults(game, source);
            let before = self.settings().bindings(profile, game, source);
            let actions = if game.id == info.id {
                Bindings::all_actions(info)
            } else {
                info.actions.to_vec()
            };
            for action in actions {
                // What a game had only from its twin is written too, as its own table will hide that.
                if !bindings.agrees(&before, &[action])
                    || !bindings.agrees(&defaults, &[action])
                    || bindings.has_clash(action)
                {
                    let controls = Vec::from_iter(bindings.controls_of(action));
                    edits.push(Edit::bind(profile, game, source, action, &controls));
                }
            }
        }
        for edit in edits {
            self.change_settings(edit);
        }
    }

    pub fn reset_bindings(&mut self, profile: Option<&str>, info: &'static Info, source: Source) {
        for game in self.games_sharing(profile, info) {
            self.change_settings(Edit::default_bindings(profile, game, source));
        }
    }

    /// Gives a game's twins its controls. Afterwards they stay the same, or each goes its own way.
    pub fn share_controls(&mut self, profile: Option<&str>, info: &'static Info, is_shared: bool) {
        let tables = Source::BINDING_TABLES
            .map(|source| (source, self.settings().bindings(profile, info, source)));
        self.change_settings(Edit::shared_controls(profile, Value::Switch(true)));
        for (source, bindings) in tables {
            self.set_bindings(profile, info, source, &bindings);
        }
        self.change_settings(Edit::shared_controls(profile, Value::Switch(is_shared)));
    }
}
