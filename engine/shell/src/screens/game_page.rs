//! Shows one of a game's own pages, and does what it asks for.

use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Info, MemoryFiles, Mode, Page, PageInfo, Request, Setup, SetupError, Visit};

use super::new_run::ask_first;
use super::route::{Route, Transition};
use super::screen::Screen;
use crate::context::Context;
use crate::input::MenuOwner;
use crate::run::{RunConfig, RunKind};
use crate::store::game_files;

pub(super) struct GamePage {
    /// The mode that it was opened from, and the player who opened it.
    config: RunConfig,
    page: Box<dyn Page>,
    /// The game's folders, as they were when the page opened and as the page has changed them.
    files: MemoryFiles,
    /// In a party, what it starts is for whoever opened it.
    owner: MenuOwner,
}

impl GamePage {
    pub fn new(config: RunConfig, page: &PageInfo, files: MemoryFiles) -> Self {
        let member = config
            .roster
            .entrants
            .first()
            .filter(|entrant| entrant.badge.is_some());
        let owner = member
            .and_then(|entrant| entrant.driver.source())
            .map_or(MenuOwner::Everyone, MenuOwner::of);
        Self {
            config,
            page: page.open(),
            files,
            owner,
        }
    }

    fn route_to_run(
        &self,
        context: &Context,
        setup: &Setup,
        kind: RunKind,
    ) -> Result<Route, SetupError> {
        let mut roster = self.config.roster.clone();
        if !setup.seats.is_empty() {
            roster.adopt(&setup.seats);
            roster.keep_seats_from_game();
        }
        let mut config = RunConfig::from_setup(self.config.cabinet, setup, roster)?;
        config.kind = kind;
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
        let request = self.page.frame(ui, &mut self.files);
        game_files::save_changes(&context.store.disk, self.config.cabinet, &mut self.files);
        let route = match request {
            Request::Close => return Transition::Pop,
            Request::Play(setup) => self.route_to_run(context, &setup, RunKind::Normal),
            Request::TestPlay(setup) => self.route_to_run(context, &setup, RunKind::Test),
            _ => return Transition::Stay,
        };
        route
            .inspect_err(|cause| context.report(&cause.clone().into()))
            .ok()
            .into()
    }

    fn enter(&mut self, context: &mut Context) {
        let setup = self.config.to_setup(context.store.settings());
        let progress = context
            .store
            .scores()
            .progress_in(self.config.cabinet.info, self.config.mode.id);
        self.page.enter(&Visit::new(&setup, progress, &self.files));
    }

    fn menu_owner(&mut self) -> Option<&mut MenuOwner> {
        Some(&mut self.owner)
    }

    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.config.cabinet.info, self.config.mode))
    }
}
