//! Opens a replay or a game's file that is dropped on the window.

use afterglow_core::host::Replay;
use afterglow_core::host::prelude::*;

use super::Arcade;
use crate::error::Error;
use crate::file_transfer;
use crate::platform::PickedFile;
use crate::screens::{Route, Screen, Transition, shared_text};
use crate::store::game_files;

impl Arcade {
    /// Takes in the path of a file that has been dropped on the window.
    pub fn drop_path(&mut self, path: String) {
        self.drops
            .push_back(self.context.store.disk.fetch(move |storage| {
                let contents = storage.read_located(&path, Replay::MAX_BYTES);
                PickedFile {
                    name: path.rsplit(['/', '\\']).next().unwrap_or_default().into(),
                    contents: contents.map_err(|error| match error {
                        Error::File { cause, .. } => cause,
                        other => other.to_string(),
                    }),
                }
            }));
    }

    fn take_drop(&mut self) -> Option<PickedFile> {
        if let Some(browser) = self.context.platform.browser() {
            return browser.take_dropped_file();
        }
        let file = self.drops.front()?.poll()?;
        self.drops.pop_front();
        Some(file)
    }

    pub(super) fn follow_drops(&mut self) {
        if self.screens.is_waiting() {
            return;
        }
        let Some(file) = self.take_drop() else {
            return;
        };
        self.idle_seconds = 0.0;
        match file
            .contents
            .and_then(|bytes| self.route_for_file(&file.name, bytes))
        {
            Ok(route) => self.follow(Transition::Push(route)),
            Err(cause) => self.context.report(&Error::file(file.name, cause)),
        }
    }

    fn route_for_file(&self, name: &str, bytes: Vec<u8>) -> Result<Route, String> {
        if !self.screens.top().is_some_and(Screen::takes_drops) {
            return Err("go back to a game's menu, and drop it again".into());
        }
        let cause = match Replay::decode(&bytes) {
            Ok(replay) => return Ok(Route::Viewer(Box::new(replay), 0)),
            Err(cause) if name.to_lowercase().ends_with(".replay") => cause.to_string(),
            Err(_) => "it is no replay, level file or board".into(),
        };
        let route = shared_text::route_for(&self.context, &String::from_utf8_lossy(&bytes));
        // A page that leads into a mode is a list of files, so this one joins them under its name.
        if let Some(Route::GamePage(config, page, _)) = &route
            && page.mode().is_some()
            && let Some(folder) = game_files::own_folder(config.cabinet)
            && bytes.len() <= afterglow_core::MAX_FILE_BYTES
        {
            file_transfer::import(&self.context.store.disk, folder, name, bytes);
        }
        route.ok_or(cause)
    }
}
