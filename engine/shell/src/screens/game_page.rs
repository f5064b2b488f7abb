//! Shows one of a game's own pages, and does what it asks for.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control};
use afterglow_core::ui::Ui;
use afterglow_core::{
    Info, MemoryFiles, Message, Mode, Page, PageInfo, Request, Setup, SetupError, Shortcut,
    TextPrompt, Visit,
};

use super::new_run::ask_first;
use super::route::{Route, Transition};
use super::screen::Screen;
use super::shared_text;
use super::widgets::{Entered, Prompt, TextEntry};
use crate::context::Context;
use crate::input::menu_bindings::PAUSE;
use crate::input::{Command, Event, MenuOwner};
use crate::run::{RunConfig, RunKind};
use crate::store::folder_watch::{FolderWatch, Listing};
use crate::store::game_files;

pub(super) struct GamePage {
    /// The mode that it was opened from, and the player who opened it.
    config: RunConfig,
    page: Box<dyn Page>,
    /// The game's folders, as they were last read and as the page has changed them.
    files: MemoryFiles,
    watch: FolderWatch,
    /// In a party, what it starts is for whoever opened it.
    owner: MenuOwner,
    /// The text that it was opened for, until the page has had it.
    opened_for: Option<String>,
    /// What the page has asked for since the last frame.
    request: Option<Request>,
    entry: Option<TextEntry>,
    /// Each waits until the files with these paths are on the disk.
    notices: Vec<(String, Vec<String>)>,
    /// The next notice, paste or change makes it out of date.
    last_notice: Option<String>,
}

fn text_entry(wanted: &TextPrompt) -> TextEntry {
    let mut prompt = Prompt {
        title: wanted.title,
        longest: wanted.longest,
        tidy: |text| Ok(text.trim().into()),
        ..Prompt::HANDLE
    };
    if let Some(letters) = wanted.letters {
        prompt.letters = letters;
        prompt.columns = letters.chars().count().max(1);
        prompt.has_spaces = false;
        prompt.may_be_empty = true;
        prompt.is_limited_to_letters = true;
    }
    TextEntry::asking(prompt, &wanted.text)
}

fn shortcut(context: &Context, event: Event) -> Option<Shortcut> {
    match event {
        Event::Command(Command::Copy) => Some(Shortcut::Copy),
        Event::Command(Command::Undo) => Some(Shortcut::Undo),
        Event::Command(Command::Redo) => Some(Shortcut::Redo),
        Event::Press { control, .. } => match (context.menu_action(event), control) {
            (Some(PAUSE), _) => Some(Shortcut::Play),
            (None, Control::Button(Button::LT)) => Some(Shortcut::Undo),
            (None, Control::Button(Button::West)) => Some(Shortcut::NextTool),
            (None, Control::Button(Button::North)) => Some(Shortcut::NextPalette),
            (None, Control::Button(Button::RT)) => Some(Shortcut::Redo),
            _ => None,
        },
        _ => None,
    }
}

impl GamePage {
    pub fn new(
        config: RunConfig,
        page: &PageInfo,
        listing: Listing,
        opened_for: Option<String>,
    ) -> Self {
        let member = config
            .roster
            .entrants
            .first()
            .filter(|entrant| entrant.badge.is_some());
        let owner = member
            .and_then(|entrant| entrant.driver.source())
            .map_or(MenuOwner::Everyone, MenuOwner::of);
        Self {
            watch: FolderWatch::new(config.cabinet, &listing),
            config,
            page: page.open(),
            files: listing.files,
            owner,
            opened_for,
            request: None,
            entry: None,
            notices: Vec::new(),
            last_notice: None,
        }
    }

    /// Returns whether the page had a use for it.
    fn tell(&mut self, message: Message) -> bool {
        let request = self.page.hear(message, &mut self.files);
        let is_taken = request.is_some();
        if request.as_ref().is_some_and(|new| *new != Request::Stay) {
            self.request = request;
        }
        is_taken
    }

    fn page_frame(&mut self, ui: &mut Ui) -> Request {
        let Some(entry) = &mut self.entry else {
            let request = self.page.frame(ui, &mut self.files);
            return self.request.take().unwrap_or(request);
        };
        ui.backdrop();
        if let Some(entered) = entry.frame(ui) {
            self.entry = None;
            if let Entered::Text(text) = entered {
                self.tell(Message::Entered(&text));
            }
        }
        self.request.take().unwrap_or(Request::Stay)
    }

    fn show_notices(&mut self, context: &mut Context) {
        let disk = &context.store.disk;
        let is_true =
            |(_, paths): &mut (_, Vec<String>)| paths.iter().all(|path| disk.is_saved(path));
        for (text, _) in self.notices.extract_if(.., is_true) {
            if let Some(last) = self.last_notice.replace(text.clone()) {
                context.toasts.withdraw(&last);
            }
            context.toasts.show(text);
        }
    }

    fn withdraw_notice(&mut self, context: &mut Context) {
        if let Some(last) = self.last_notice.take() {
            context.toasts.withdraw(&last);
        }
    }

    fn follow(&mut self, context: &mut Context, request: Request) -> Transition {
        let changed =
            game_files::save_changes(&context.store.disk, self.config.cabinet, &mut self.files);
        self.watch.note_writes(&changed);
        if !changed.is_empty() {
            self.withdraw_notice(context);
        }
        match request {
            Request::Close => return Transition::Pop,
            Request::Play(setup) => return self.start_run(context, &setup, false),
            Request::TestPlay(setup) => return self.start_run(context, &setup, true),
            Request::AskForText(prompt) => self.entry = Some(text_entry(&prompt)),
            Request::Paste => context.platform.clipboard().paste(),
            Request::Copy(text) => context.platform.clipboard().copy(text),
            Request::Share(code) => {
                let text = match context.platform.browser() {
                    Some(browser) => format!("{}?open={code}", browser.page_address()),
                    None => code,
                };
                context.platform.clipboard().copy(text);
            }
            Request::Notify(text) => self.notices.push((text, changed)),
            _ => {}
        }
        Transition::Stay
    }

    fn start_run(&self, context: &mut Context, setup: &Setup, is_test: bool) -> Transition {
        self.route_to_run(context, setup, is_test)
            .inspect_err(|cause| context.report(&cause.clone().into()))
            .ok()
            .into()
    }

    fn route_to_run(
        &self,
        context: &Context,
        setup: &Setup,
        is_test: bool,
    ) -> Result<Route, SetupError> {
        let mut roster = self.config.roster.clone();
        if !setup.seats.is_empty() {
            roster.adopt(&setup.seats);
            roster.keep_seats_from_game();
        }
        let mut config = RunConfig::from_setup(self.config.cabinet, setup, roster)?;
        if is_test {
            config.kind = RunKind::Test;
        }
        if setup.seed != 0 {
            config.seed = Some(setup.seed);
        }
        let route = if config.mode.has_check_in() && setup.seats.len() < 2 {
            Route::CheckIn(config.clone())
        } else {
            Route::Play(config.clone())
        };
        Ok(ask_first(context, &config, route))
    }
}

impl Screen for GamePage {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        ui.set_game(self.config.cabinet.info);
        let request = self.page_frame(ui);
        self.show_notices(context);
        let transition = self.follow(context, request);
        // Nothing but this page changes a browser's files.
        if !context.is_in_browser()
            && let Some(files) = self.watch.poll(&context.store.disk, ui.seconds)
        {
            self.files = files;
            self.tell(Message::FilesChanged);
        }
        transition
    }

    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        if let Some(entry) = &mut self.entry {
            return entry.event(context, event);
        }
        shortcut(context, event).is_some_and(|shortcut| self.tell(Message::Shortcut(shortcut)))
    }

    fn takes_drops(&self) -> bool {
        true
    }

    fn paste(&mut self, context: &mut Context, text: &str) -> Option<Transition> {
        if self.entry.is_some() {
            return None;
        }
        self.withdraw_notice(context);
        if self.tell(Message::Pasted(text)) {
            return Some(Transition::Stay);
        }
        shared_text::open(context, text)
    }

    fn claims_key(&self, _key: &'static str) -> bool {
        self.entry.is_some()
    }

    fn enter(&mut self, context: &mut Context) {
        let setup = self.config.to_setup(context.store.settings());
        let progress = context
            .store
            .scores()
            .progress_in(self.config.cabinet.info, self.config.mode.id);
        self.page.enter(&Visit::new(&setup, progress, &self.files));
        if let Some(text) = self.opened_for.take() {
            self.tell(Message::Pasted(&text));
        }
    }

    fn menu_owner(&mut self) -> Option<&mut MenuOwner> {
        Some(&mut self.owner)
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.config.cabinet.info, self.config.mode))
    }
}
