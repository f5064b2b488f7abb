//! A game with its type erased, so that the engine can hold a list of games.

use std::marker::PhantomData;

use super::drivers::{BotFactory, BotFactoryOf};
use super::dyn_game::{DynGame, GameInstance};
use super::online::{DynOnline, OnlineOf};
use super::presenter::{DynView, ViewInstance};
use super::setup::complete;
use super::simulation::Simulation;
use crate::show::one_of;
use crate::{Action, Files, Game, Info, Mode, Online, PageInfo, Progress, Setup, SetupError};

type Load = fn(&mut Setup, &Progress, &dyn Files) -> Result<(), SetupError>;
type NewGame = fn(&Setup, u32) -> Result<Box<dyn DynGame>, SetupError>;

/// A game as the arcade lists it: `Cabinet::of::<MyGame>()`.
#[doc(alias = "registry")]
#[derive(Clone, Copy, Debug)]
pub struct Cabinet {
    /// What the game declares.
    pub info: &'static Info,
    pub(super) pages: &'static [PageInfo],
    pub(super) folders: &'static [&'static str],
    is_hidden_in_pause: bool,
    menu_order: &'static [&'static str],
    forfeit: Option<Action>,
    pub(super) best_cpu: u8,
    pub(super) online: Option<&'static dyn DynOnline>,
    pub(super) load: Load,
    pub(super) new_game: NewGame,
    pub(super) new_view: fn() -> Box<dyn DynView>,
    pub(super) new_bot_factory: fn() -> Box<dyn BotFactory>,
}

impl Cabinet {
    /// The cabinet that holds a game.
    pub const fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            pages: G::PAGES,
            folders: G::FOLDERS,
            is_hidden_in_pause: G::HIDDEN_IN_PAUSE,
            menu_order: G::MENU_ORDER,
            forfeit: G::FORFEIT,
            best_cpu: G::BEST_CPU,
            online: None,
            load: G::load,
            new_game: GameInstance::<G>::boxed,
            new_view: ViewInstance::<G>::boxed,
            new_bot_factory: BotFactoryOf::<G>::boxed,
        }
    }

    /// The cabinet that holds a game which can be played over a network too.
    pub const fn online<G: Online>() -> Self {
        Self {
            online: Some(&OnlineOf::<G>(PhantomData)),
            ..Self::of::<G>()
        }
    }
}

/// What the engine reads of a game beside its [`Info`].
pub trait CabinetExt {
    /// See [`Game::PAGES`].
    fn pages(&self) -> &'static [PageInfo];

    /// See [`Game::FOLDERS`].
    fn folders(&self) -> &'static [&'static str];

    /// See [`Game::HIDDEN_IN_PAUSE`].
    fn is_hidden_in_pause(&self) -> bool;
    /// The modes as [`Game::MENU_ORDER`] has them.
    fn modes_in_menus(&self) -> Vec<&'static Mode>;
    /// See [`Game::FORFEIT`].
    fn forfeit(&self) -> Option<Action>;
    /// See [`Game::BEST_CPU`].
    fn best_cpu(&self) -> u8;
    /// Whether it was made by [`Cabinet::online`].
    fn is_online(&self) -> bool;
    /// See [`Online::QUEUE_TITLE`].
    fn queue_title(&self) -> &'static str;
}

impl CabinetExt for Cabinet {
    fn pages(&self) -> &'static [PageInfo] {
        self.pages
    }

    fn folders(&self) -> &'static [&'static str] {
        self.folders
    }

    fn is_hidden_in_pause(&self) -> bool {
        self.is_hidden_in_pause
    }

    fn modes_in_menus(&self) -> Vec<&'static Mode> {
        let mut modes = Vec::from_iter(self.info.modes);
        modes.sort_by_key(|mode| {
            self.menu_order
                .iter()
                .position(|id| *id == mode.id)
                .unwrap_or(usize::MAX)
        });
        modes
    }

    fn forfeit(&self) -> Option<Action> {
        self.forfeit
    }

    fn best_cpu(&self) -> u8 {
        self.best_cpu
    }

    fn is_online(&self) -> bool {
        self.online.is_some()
    }

    fn queue_title(&self) -> &'static str {
        self.online.map_or("", DynOnline::queue_title)
    }
}

impl Simulation {
    /// Starts from a set-up that has been loaded before, and so reads no file.
    pub fn new(cabinet: Cabinet, setup: &Setup, rules_version: u32) -> Result<Self, SetupError> {
        let setup = complete(setup, cabinet.info, cabinet.best_cpu)?;
        let game = (cabinet.new_game)(&setup, rules_version)?;
        Self::of(
            game,
            cabinet.info,
            cabinet.best_cpu,
            cabinet.online,
            setup,
            rules_version,
        )
    }
}

/// The game with this id, in any letter case.
pub fn find_game(games: &[Cabinet], id: &str) -> Result<Cabinet, SetupError> {
    let is_meant = |game: &&Cabinet| game.info.id.eq_ignore_ascii_case(id);
    games.iter().find(is_meant).copied().ok_or_else(|| {
        let known = one_of(games.iter().map(|game| game.info.id));
        SetupError::new(format!("unknown game `{id}`: expected {known}"))
    })
}
