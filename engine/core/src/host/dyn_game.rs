//! A game whose type is not known.

use std::any::Any;

use crate::review::{Analysis, Headway, Reviewer, Totals};
use crate::sharing::Transcriber;
use crate::{Fingerprint, Game, Input, Json, Music, Outcome, SeatResult, Setup, SetupError};

/// The part of [`Game`] that decides a run, for a game whose type is not known.
#[expect(missing_docs, reason = "`Game` describes each method")]
pub trait DynGame: Any {
    fn tick(&mut self, inputs: &[Input]);
    fn adjust(&mut self, setup: &Setup);
    fn outcome(&self) -> Option<Outcome>;
    fn score_so_far(&self) -> Option<u64>;
    fn milestones(&self) -> u32;
    fn standings(&self) -> Vec<SeatResult>;
    fn is_out(&self, seat: usize) -> bool;
    fn progress(&self) -> Option<(&str, u32)>;
    fn music(&self) -> &'static Music;
    fn rematch(&self, next: &mut Setup);
    fn headway(&self, seat: usize) -> Option<Headway>;
    fn reviewer(&self, setup: &Setup) -> Option<Box<dyn DynReviewer>>;
    fn totals(&self, seat: usize) -> Option<Totals>;
    fn position(&self, seat: usize) -> Option<String>;
    fn transcriber(&self, seat: usize) -> Result<Box<dyn DynTranscriber>, &'static str>;
    fn report(&self) -> Json;
    fn fingerprint(&self, fingerprint: &mut Fingerprint);
    fn clone_boxed(&self) -> Box<dyn DynGame>;
}

/// A [`Reviewer`] for a game whose type is not known.
pub trait DynReviewer {
    fn observe(&mut self, tick: u32, game: &dyn DynGame);
    fn into_analysis(self: Box<Self>) -> Box<dyn Analysis>;
}

struct ReviewerOf<G: Game>(Box<dyn Reviewer<G, G::Event>>);

impl<G: Game> DynReviewer for ReviewerOf<G> {
    fn observe(&mut self, tick: u32, game: &dyn DynGame) {
        let GameInstance { game, events } = GameInstance::of(game);
        self.0.observe(tick, game, events);
    }

    fn into_analysis(self: Box<Self>) -> Box<dyn Analysis> {
        self.0.into_analysis()
    }
}

/// A [`Transcriber`] for a game whose type is not known.
pub trait DynTranscriber {
    fn observe(&mut self, game: &dyn DynGame);
    fn text(&self) -> String;
}

struct TranscriberOf<G: Game>(Box<dyn Transcriber<G, G::Event>>);

impl<G: Game> DynTranscriber for TranscriberOf<G> {
    fn observe(&mut self, game: &dyn DynGame) {
        let GameInstance { game, events } = GameInstance::of(game);
        self.0.observe(game, events);
    }

    fn text(&self) -> String {
        self.0.text()
    }
}

/// A game, and the events of its latest tick.
pub(crate) struct GameInstance<G: Game> {
    pub game: G,
    pub events: Vec<G::Event>,
}

impl<G: Game> GameInstance<G> {
    /// Room for the busiest tick, so that play allocates nothing.
    const EVENT_CAPACITY: usize = 256;

    pub fn boxed(setup: &Setup, rules_version: u32) -> Result<Box<dyn DynGame>, SetupError> {
        Ok(Box::new(Self {
            game: G::with_rules(setup, rules_version)?,
            events: Vec::with_capacity(Self::EVENT_CAPACITY),
        }))
    }

    /// Gives a game its type back and forgets its events, for something that has new ones to add.
    pub fn with_no_events(game: &mut dyn DynGame) -> &mut Self {
        let game: &mut dyn Any = game;
        let instance: &mut Self = game.downcast_mut().expect("a run has one type of game");
        instance.events.clear();
        instance
    }

    /// Gives a game its type back. A run's game, view and bots all come from one cabinet.
    pub fn of(game: &dyn DynGame) -> &Self {
        let game: &dyn Any = game;
        game.downcast_ref().expect("a run has one type of game")
    }
}

impl<G: Game> DynGame for GameInstance<G> {
    fn tick(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.game.tick(inputs, &mut self.events);
    }

    fn adjust(&mut self, setup: &Setup) {
        self.game.adjust(setup);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn score_so_far(&self) -> Option<u64> {
        self.game.score_so_far()
    }

    fn milestones(&self) -> u32 {
        self.game.milestones()
    }

    fn standings(&self) -> Vec<SeatResult> {
        self.game.standings()
    }

    fn is_out(&self, seat: usize) -> bool {
        self.game.is_out(seat)
    }

    fn progress(&self) -> Option<(&str, u32)> {
        self.game.progress()
    }

    fn music(&self) -> &'static Music {
        self.game.music()
    }

    fn rematch(&self, next: &mut Setup) {
        self.game.rematch(next);
    }

    fn headway(&self, seat: usize) -> Option<Headway> {
        self.game.headway(seat)
    }

    fn reviewer(&self, setup: &Setup) -> Option<Box<dyn DynReviewer>> {
        Some(Box::new(ReviewerOf(self.game.reviewer(setup)?)))
    }

    fn totals(&self, seat: usize) -> Option<Totals> {
        self.game.totals(seat)
    }

    fn position(&self, seat: usize) -> Option<String> {
        self.game.position(seat)
    }

    fn transcriber(&self, seat: usize) -> Result<Box<dyn DynTranscriber>, &'static str> {
        Ok(Box::new(TranscriberOf(self.game.transcriber(seat)?)))
    }

    fn report(&self) -> Json {
        self.game.report()
    }

    fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        self.game.fingerprint(fingerprint);
    }

    fn clone_boxed(&self) -> Box<dyn DynGame> {
        Box::new(Self {
            game: self.game.clone(),
            events: Vec::new(),
        })
    }
}
