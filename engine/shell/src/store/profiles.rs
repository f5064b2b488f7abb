//! Renaming, copying and removing a profile, with all that is stored under its handle.

use super::cache::Store;
use super::edit::Edit;
use super::history;

impl Store {
    pub fn rename_profile(&mut self, old: &str, new: &str) {
        self.change_settings(Edit::rename_profile(old, new));
        let games = self.games;
        let [from, to] = [old, new].map(String::from);
        self.change_scores(move |scores| scores.rename_player(&from, &to, games));
        let [from, to] = [old, new].map(String::from);
        self.change_state(move |state| state.rename_player(&from, Some(&to)));
        history::rename_player(&self.disk, old, Some(new));
    }

    pub fn copy_profile(&mut self, original: &str, copy: &str) {
        self.change_settings(Edit::copy_profile(original, copy));
        let games = self.games;
        let [from, to] = [original, copy].map(String::from);
        self.change_scores(move |scores| scores.copy_player(&from, &to, games));
    }

    /// Its suspended runs go to the guest, and its replays stay.
    pub fn remove_profile(&mut self, handle: &str) {
        self.change_settings(Edit::remove_profile(handle));
        let games = self.games;
        let removed = handle.to_owned();
        self.change_scores(move |scores| scores.remove_player(&removed, games));
        let removed = handle.to_owned();
        self.change_state(move |state| state.rename_player(&removed, None));
        history::rename_player(&self.disk, handle, None);
    }
}
