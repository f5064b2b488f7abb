//! The trait that every game implements.

use serde::Serialize;

use crate::review::{Headway, Reviewer, Totals};
use crate::sharing::Transcriber;
use crate::{
    Action, Bot, Canvas, Color, Effects, Files, Fingerprint, Info, Input, Json, Launcher, Music,
    PageInfo, Progress, Scene, SeatResult, Setup, SetupError, json,
};

/// A game is its state: the set-up and the inputs decide all of it, bit for bit.
///
/// Keep floats, `usize` and hash maps out of the serialised state: they differ between machines.
pub trait Game: Clone + Serialize + 'static {
    /// The name, modes, actions and colours that the engine builds its screens from.
    const INFO: &'static Info;

    /// The game's own screens, such as an editor.
    const PAGES: &'static [PageInfo] = &[];

    /// The folders whose files the game reads, such as those that hold its levels.
    ///
    /// A plain name is a folder among the player's data, and the first of those can be written to.
    /// A path that starts with `/` or `~/` can only be read.
    const FOLDERS: &'static [&'static str] = &[];

    /// Whether a pause would be time to plan. If so, a run that enters a score table cannot be seen
    /// from its pause until the countdown's last beat.
    const HIDDEN_IN_PAUSE: bool = false;

    /// The ids of the modes that the menus list first. The rest follow in their own order.
    const MENU_ORDER: &'static [&'static str] = &[];

    /// An action that no control presses. While it is held its seat gives up, so that a player whose
    /// pad has died can drop out of a match.
    const FORFEIT: Option<Action> = None;

    /// The highest level of its CPU player. A game with a bonus level past the usual ten says 11.
    const BEST_CPU: u8 = 10;

    /// Something that happened in a tick, such as a cleared line.
    type Event;

    /// What only the picture needs: trails, call-outs, graphs. `()` will do for a small game.
    type View: Default + Clone;

    /// Readies the set-up of a new run, for instance with a rival to suit the player's progress.
    /// A replay holds the result, and never calls this.
    fn prepare(_setup: &mut Setup, _progress: &Progress) -> Result<(), SetupError> {
        Ok(())
    }

    /// Takes the place of [`prepare`](Self::prepare) in a game that reads files into [`Setup::data`].
    fn load(setup: &mut Setup, progress: &Progress, _files: &dyn Files) -> Result<(), SetupError> {
        Self::prepare(setup, progress)
    }

    /// Starts a run. The engine has checked the mode, the seats and every declared option.
    fn new(setup: &Setup) -> Result<Self, SetupError>;

    /// Starts a run under some version of the rules, from 1 to [`Info::rules_version`].
    ///
    /// An old replay or suspended run asks for the version that it was played under. So when a rule
    /// changes, raise the version and keep the old rule here. By default only today's rules start.
    fn with_rules(setup: &Setup, version: u32) -> Result<Self, SetupError> {
        if version != Self::INFO.rules_version {
            let id = Self::INFO.id;
            return Err(SetupError::new(format!(
                "{id} has not kept its rules version {version}"
            )));
        }
        Self::new(setup)
    }

    /// Plays 1/120 s, with one input for each seat. Not called once there is an outcome.
    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Self::Event>);

    /// How the run ended, once it has.
    fn outcome(&self) -> Option<Outcome>;

    /// The points that a run would enter in its table if the player ended it now. Where there are
    /// some, the pause menu offers END RUN.
    fn score_so_far(&self) -> Option<u64> {
        None
    }

    /// How far a run against the clock has come, such as the lines cleared. A race compares the
    /// times at which two runs reach each number.
    fn milestones(&self) -> u32 {
        0
    }

    /// Each seat's result, once a match has ended. With none, the winner is first and the rest second.
    fn standings(&self) -> Vec<SeatResult> {
        Vec::new()
    }

    /// Hashes the state, for the checksums in replays. By default it is all that is serialised.
    ///
    /// List the fields here once replays have been stored, so that a new field does not spoil them.
    fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(self);
    }

    /// Whether a seat can only watch for now. While every person is out, the engine runs the CPUs faster.
    fn is_out(&self, _seat: usize) -> bool {
        false
    }

    /// Draws the game.
    fn draw(&self, view: &Self::View, canvas: &mut Canvas, scene: &Scene);

    /// Answers an event with sound, particles, shake and rumble.
    fn react(&self, _event: &Self::Event, _view: &mut Self::View, _effects: &mut Effects) {}

    /// Moves the view on by a tick, after the tick's events. It goes on after the outcome.
    fn animate(&self, _view: &mut Self::View, _effects: &mut Effects) {}

    /// How tense play is, from 0 to 1. The music's lead comes in from 0.6.
    fn intensity(&self, _view: &Self::View) -> f32 {
        0.0
    }

    /// What is played at this point of a run.
    fn music(&self) -> &'static Music {
        &Self::INFO.music
    }

    /// Takes in a change of set-up during the run, such as new handling.
    fn adjust(&mut self, _setup: &Setup) {}

    /// A CPU player of a level from 1 to [`BEST_CPU`](Self::BEST_CPU), if the game has one.
    fn bot(&self, _seat: usize, _level: u8, _seed: u64) -> Option<Box<dyn Bot<Self>>> {
        None
    }

    /// A player that another program steers. The command comes only from the player's own hand.
    fn outside_bot(&self, _seat: usize, _command: &str) -> Result<Box<dyn Bot<Self>>, SetupError> {
        Err(SetupError::new(format!(
            "{} seats no outside bots",
            Self::INFO.id
        )))
    }

    /// Takes the place of [`outside_bot`](Self::outside_bot), and lets the engine run the program.
    fn connect_bot(
        &self,
        seat: usize,
        command: &str,
        _launcher: &dyn Launcher,
    ) -> Result<Box<dyn Bot<Self>>, SetupError> {
        self.outside_bot(seat, command)
    }

    /// A name, and how far this run has come under it. The greatest is kept as the mode's [`Progress`].
    /// In a mode with a [`Shelf`](crate::Shelf) it is the level last cleared, and each one is kept.
    /// In a mode for rivals, a name such as `ANN` or `ANN, hard` belongs to that player's profile.
    fn progress(&self) -> Option<(&str, u32)> {
        None
    }

    /// Changes the set-up with which the same players play again, once this run has ended.
    fn rematch(&self, _next: &mut Setup) {}

    /// What the results screen shows.
    fn summary(&self, _view: &Self::View) -> Summary {
        Summary::default()
    }

    /// How far a seat has come, in a game that the viewer can step through piece by piece.
    #[doc(hidden)]
    fn headway(&self, _seat: usize) -> Option<Headway> {
        None
    }

    /// What would review this run, if it can be reviewed.
    #[doc(hidden)]
    fn reviewer(&self, _setup: &Setup) -> Option<Box<dyn Reviewer<Self, Self::Event>>> {
        None
    }

    /// What a seat has done in all of a run that has ended, for its player's history.
    #[doc(hidden)]
    fn totals(&self, _seat: usize) -> Option<Totals> {
        None
    }

    /// A seat's position, as a text that some [page opens](PageInfo::opening).
    #[doc(hidden)]
    fn position(&self, _seat: usize) -> Option<String> {
        None
    }

    /// What would write down a seat's moves from here on, or why nothing can.
    #[doc(hidden)]
    fn transcriber(
        &self,
        _seat: usize,
    ) -> Result<Box<dyn Transcriber<Self, Self::Event>>, &'static str> {
        Err("a fumen holds only falling blocks")
    }

    /// The game's own keys of the JSON end state.
    fn report(&self) -> Json {
        json!({})
    }
}

/// The end of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// A few words for the results screen.
    pub headline: &'static str,
    /// The winning seat of a match. Of a team it is the lowest.
    pub winner: Option<usize>,
    /// Points or ticks, as the mode's [`Ranking`](crate::Ranking) says. `None` enters no table.
    pub score: Option<u64>,
}

/// The figures of a run. End with `..Summary::default()`.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The rows of the table.
    pub figures: Vec<Figure>,
    /// A line or two about each seat.
    pub remarks: Vec<String>,
    /// How the run went over time.
    pub graph: Option<Graph>,
    /// What to call playing again, where the usual words would mislead.
    pub again: Option<&'static str>,
}

/// One row of a [`Summary`].
#[derive(Clone, Debug)]
pub struct Figure {
    /// What was counted.
    pub label: &'static str,
    /// One for each seat, or one for all.
    pub values: Vec<String>,
}

impl Figure {
    /// A row with these values.
    pub fn new<T: ToString>(label: &'static str, values: impl IntoIterator<Item = T>) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Self { label, values }
    }
}

/// Curves over the length of a run. A lone curve is shown against that of the player's best run.
#[derive(Clone, Debug)]
pub struct Graph {
    /// What the curves measure.
    pub label: &'static str,
    /// Each curve's colour, and its value at every second from the start.
    pub curves: Vec<(Color, Vec<f32>)>,
}
