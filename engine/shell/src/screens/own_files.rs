//! A game's own folder, for a browser, where no file manager can reach it.

use afterglow_core::host::Run;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Menu, Ui};
use afterglow_core::{Cabinet, MAX_FILE_BYTES, MemoryFiles, Progress, SetupError};

use super::route::{Question, Route, Transition};
use super::screen::Screen;
use crate::context::Context;
use crate::file_transfer;
use crate::run::RunConfig;
use crate::storage::Task;

pub(super) struct OwnFiles {
    cabinet: Cabinet,
    folder: &'static str,
    listing: Option<Task<Vec<String>>>,
    names: Vec<String>,
    menu: Menu,
}

impl OwnFiles {
    pub fn new(cabinet: Cabinet, folder: &'static str) -> Self {
        Self {
            cabinet,
            folder,
            listing: None,
            names: Vec::new(),
            menu: Menu::default(),
        }
    }

    fn list_again(&mut self, context: &Context) {
        let folder = self.folder;
        self.listing = Some(context.store.disk.fetch(|storage| storage.list(folder)));
    }

    /// Only the game knows a good file, so it is asked to open this one, or to start a run with it.
    fn try_out(&self, context: &Context, name: &str, bytes: &[u8]) -> Result<(), SetupError> {
        let text = String::from_utf8_lossy(bytes);
        if self
            .cabinet
            .pages()
            .iter()
            .any(|page| page.mode().is_none() && page.recognises(&text))
        {
            return Ok(());
        }
        let settings = context.store.settings();
        let mut files = MemoryFiles::default();
        files.insert(name, Ok(bytes.into()));
        for mode in self.cabinet.info.modes {
            if let Some(opt) = mode.options.iter().find(|opt| opt.is_file()) {
                let mut setup = RunConfig::solo(self.cabinet, mode, settings).to_setup(settings);
                setup.options = Default::default();
                setup.options.set_text(*opt, name);
                return Run::load(self.cabinet, &setup, &Progress::new(), &files).map(drop);
            }
        }
        Ok(())
    }

    fn offer(&self, name: &str) -> Route {
        let path = format!("{}/{name}", self.folder);
        let exported = path.clone();
        let question = Question::new(name.to_uppercase(), "It is kept in this browser alone.")
            .in_colours_of(self.cabinet.info)
            .answer(
                "SAVE AS A FILE",
                "It goes to your downloads.",
                move |context| {
                    context.export(exported.clone());
                    Transition::Pop
                },
            )
            .held_answer("DELETE", "This cannot be undone.", move |context| {
                let removed = path.clone();
                context
                    .store
                    .disk
                    .save(&path, move |storage| storage.remove(&removed));
                Transition::Pop
            });
        Route::Ask(question)
    }
}

impl Screen for OwnFiles {
    fn enter(&mut self, context: &mut Context) {
        self.list_again(context);
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        if let Some((name, bytes)) = context.take_picked_file() {
            match self.try_out(context, &name, &bytes) {
                Ok(()) => file_transfer::import(&context.store.disk, self.folder, &name, bytes),
                Err(refusal) => context
                    .toasts
                    .show(format!("Not added: {}", refusal.reason())),
            }
            self.list_again(context);
        }
        if let Some(names) = self.listing.as_ref().and_then(Task::poll) {
            self.names = names;
            self.names.retain(|name| !name.starts_with('.'));
            self.names.sort_by_cached_key(|name| name.to_lowercase());
        }

        ui.set_game(self.cabinet.info);
        ui.begin_page(format_args!("YOUR {}", self.folder.to_uppercase()));
        let mut chosen = None;
        ui.arriving(ui.age, |ui| {
            ui.list(&mut self.menu, ui.content(), |list| {
                if list.button(
                    "ADD FILES",
                    "Pick files from this device. The game then lists them beside its own.",
                ) && let Some(browser) = context.platform.browser()
                {
                    browser.pick_files(MAX_FILE_BYTES as u64);
                }
                list.rows(self.names.len(), |list, index| {
                    if list.columns(
                        &[(0.0, &self.names[index])],
                        "Choose it to save or delete it.",
                    ) {
                        chosen = Some(index);
                    }
                });
            });
        });
        if ui.end_page() {
            return Transition::Pop;
        }
        chosen.map(|index| self.offer(&self.names[index])).into()
    }
}
