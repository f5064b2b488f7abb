//! The one adapter that erases a game's type, so that the engine can hold a list of games.

use crate::{
    Bot, Canvas, Effects, Game, Info, Input, Json, Outcome, Progress, Scene, Setup, SetupError,
    Summary,
};

/// A game as the arcade lists it: `Cabinet::of::<MyGame>()`.
#[derive(Clone, Copy, Debug)]
pub struct Cabinet {
    /// What the game declares.
    pub info: &'static Info,
    pub(crate) prepare: fn(&mut Setup, &Progress) -> Result<(), SetupError>,
    pub(crate) start: fn(&Setup) -> Result<Box<dyn DynGame>, SetupError>,
}

impl Cabinet {
    /// The cabinet that holds a game.
    pub const fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            prepare: G::prepare,
            start: |setup| Ok(Box::new(GameInstance::<G>::new(setup)?)),
        }
    }
}

pub(crate) trait DynGame {
    fn seat_outside_bot(&mut self, seat: usize, command: &str) -> Result<(), SetupError>;
    fn think(&mut self, inputs: &mut [Input]);
    fn notice(&mut self) -> Option<String>;
    fn progress(&self) -> Option<(&str, u32)>;
    fn rematch(&self, next: &mut Setup);
    fn tick(&mut self, inputs: &[Input]);
    fn show(&mut self, effects: &mut Effects);
    fn adjust(&mut self, setup: &Setup);
    fn outcome(&self) -> Option<Outcome>;
    fn draw(&self, canvas: &mut Canvas, scene: &Scene);
    fn intensity(&self) -> f32;
    fn is_out(&self, seat: usize) -> bool;
    fn dismiss_bot(&mut self, seat: usize);
    fn summary(&self) -> Summary;
    fn report(&self) -> Json;
    fn checksum(&self) -> u64;
    /// A copy with no CPU players, for going back to in a replay.
    fn snapshot(&self) -> Box<dyn DynGame>;
}

struct GameInstance<G: Game> {
    game: G,
    view: G::View,
    events: Vec<G::Event>,
    bots: Vec<(usize, Box<dyn Bot<G>>)>,
}

impl<G: Game> GameInstance<G> {
    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let game = G::new(setup)?;
        let mut bots = Vec::new();
        for (seat, level) in setup
            .seats
            .iter()
            .enumerate()
            .filter_map(|(index, seat)| Some((index, seat.cpu?)))
        {
            let none = || SetupError::new(format!("{} has no CPU player", G::INFO.id));
            bots.push((
                seat,
                game.bot(seat, level, setup.seed.wrapping_add(seat as u64 + 1))
                    .ok_or_else(none)?,
            ));
        }
        Ok(Self {
            game,
            view: G::View::default(),
            events: Vec::with_capacity(256),
            bots,
        })
    }
}

impl<G: Game> DynGame for GameInstance<G> {
    fn seat_outside_bot(&mut self, seat: usize, command: &str) -> Result<(), SetupError> {
        for (_, bot) in self.bots.iter_mut().filter(|(own, _)| *own == seat) {
            *bot = self.game.outside_bot(seat, command)?;
        }
        Ok(())
    }

    fn notice(&mut self) -> Option<String> {
        self.bots.iter_mut().find_map(|(_, bot)| bot.notice())
    }

    fn progress(&self) -> Option<(&str, u32)> {
        self.game.progress()
    }

    fn rematch(&self, next: &mut Setup) {
        self.game.rematch(next);
    }

    fn think(&mut self, inputs: &mut [Input]) {
        for (seat, bot) in &mut self.bots {
            inputs[*seat] = bot.input(&self.game);
        }
    }

    fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.game.tick(inputs, &mut self.events);
        if !self.bots.is_empty() && self.game.outcome().is_some() {
            self.bots.iter_mut().for_each(|(_, bot)| bot.finish());
        }
    }

    fn show(&mut self, effects: &mut Effects) {
        for event in self.events.drain(..) {
            self.game.react(&event, &mut self.view, effects);
        }
        self.game.animate(&mut self.view, effects);
    }

    fn adjust(&mut self, setup: &Setup) {
        self.game.adjust(setup);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn draw(&self, canvas: &mut Canvas, scene: &Scene) {
        self.game.draw(&self.view, canvas, scene);
    }

    fn dismiss_bot(&mut self, seat: usize) {
        self.bots.retain(|(own, _)| *own != seat);
    }

    fn is_out(&self, seat: usize) -> bool {
        self.game.is_out(seat)
    }

    fn intensity(&self) -> f32 {
        self.game.intensity(&self.view)
    }

    fn summary(&self) -> Summary {
        self.game.summary(&self.view)
    }

    fn report(&self) -> Json {
        self.game.report()
    }

    fn checksum(&self) -> u64 {
        checksum(&self.game)
    }

    fn snapshot(&self) -> Box<dyn DynGame> {
        Box::new(Self {
            game: self.game.clone(),
            view: self.view.clone(),
            events: Vec::new(),
            bots: Vec::new(),
        })
    }
}

pub(crate) fn checksum<G: Game>(game: &G) -> u64 {
    let mut fingerprint = crate::Fingerprint::new(G::INFO.rules_version);
    game.fingerprint(&mut fingerprint);
    fingerprint.finish()
}
