//! Cellblock: falling-block versus for up to four players on one screen.

#![forbid(clippy::disallowed_methods, clippy::disallowed_types)]
#![deny(clippy::float_arithmetic)]

mod bots;
mod event;
mod game;
mod handicaps;
mod ladder;
mod modes;
mod online;
mod options;
mod player;
mod review;
mod round;
mod rules;
mod standing;
mod targeting;
mod transcriber;
#[expect(clippy::float_arithmetic, reason = "drawing is no part of play")]
mod view;

use std::sync::Arc;

use afterglow_core::review::{Headway, Reviewer, Totals};
use afterglow_core::sharing::Transcriber;
use afterglow_core::{
    Action, Bot, Canvas, Effects, Fingerprint, Game, Info, Input, Json, Outcome, PageInfo,
    Progress, Scene, SeatResult, Setup, SetupError, Summary, json,
};
use afterglow_well::cpu::Skill;
use afterglow_well::{Handling, Snapshot};

pub use event::Event;
pub use game::Cellblock;
use options::{HOLD, LADDER, TARGET};

impl Game for Cellblock {
    const INFO: &'static Info = &modes::INFO;
    const PAGES: &'static [PageInfo] =
        &[PageInfo::new::<view::LadderPage>("LADDER", "").before_mode(LADDER)];
    const HIDDEN_IN_PAUSE: bool = true;
    const FORFEIT: Option<Action> = Some(options::FORFEIT);
    const BEST_CPU: u8 = Skill::BONUS_LEVEL;
    type Event = Event;
    type View = view::View;

    fn prepare(setup: &mut Setup, progress: &Progress) -> Result<(), SetupError> {
        if setup.mode == LADDER {
            ladder::seat_rival(setup, progress)
        } else {
            Ok(())
        }
    }

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        Self::start(setup, Self::INFO.rules_version)
    }

    fn with_rules(setup: &Setup, version: u32) -> Result<Self, SetupError> {
        Self::start(setup, version)
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.play(inputs, events);
    }

    fn fingerprint(&self, fingerprint: &mut Fingerprint) {
        self.add_to(fingerprint);
    }

    fn outcome(&self) -> Option<Outcome> {
        if !self.over {
            return None;
        }
        Some(Outcome {
            headline: match self.ladder_win().map(|won| won.level) {
                Some(ladder::LEVELS) => "OVER THE WALL!",
                Some(Skill::BONUS_LEVEL) => "CLEAN AWAY!",
                _ => "LIGHTS OUT",
            },
            winner: self.round.winner.map(usize::from),
            score: None,
        })
    }

    fn adjust(&mut self, setup: &Setup) {
        for (player, seat) in self.round.players.iter_mut().zip(&setup.seats) {
            player.well.handling = Handling::of(seat);
        }
        self.setup = Arc::new(setup.clone());
    }

    fn bot(&self, seat: usize, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bots::Cpu::new(self, seat, level, seed)))
    }

    fn connect_bot(
        &self,
        seat: usize,
        command: &str,
        launcher: &dyn afterglow_core::Launcher,
    ) -> Result<Box<dyn Bot<Self>>, SetupError> {
        let refuse =
            |cause: &str| SetupError::new(format!("cannot start the bot `{command}`: {cause}"));
        if !self.setup.options.switch(HOLD) {
            return Err(refuse("the protocol has no way to play with hold off"));
        }
        let link = launcher.launch(command).map_err(|cause| refuse(&cause))?;
        Ok(Box::new(bots::Outside::new(self, seat, link)))
    }

    fn progress(&self) -> Option<(&str, u32)> {
        let ladder_match = self.ladder_win()?;
        Some((ladder_match.climber.as_deref()?, ladder_match.level.into()))
    }

    fn rematch(&self, next: &mut Setup) {
        for (seat, standing) in next.seats.iter_mut().zip(&self.standings) {
            standing.handicaps.store_in(seat);
            seat.options.set_text(TARGET, standing.targeting.word());
        }
    }

    fn standings(&self) -> Vec<SeatResult> {
        (0..self.standings.len())
            .map(|seat| SeatResult::new(self.place(seat), self.knockouts(seat)))
            .collect()
    }

    fn draw(&self, view: &Self::View, canvas: &mut Canvas, scene: &Scene) {
        view.draw(self, canvas, scene);
    }

    fn react(&self, event: &Event, view: &mut Self::View, effects: &mut Effects) {
        view.react(self, event, effects);
    }

    fn animate(&self, view: &mut Self::View, effects: &mut Effects) {
        view.animate(&self.round, effects);
    }

    fn is_out(&self, seat: usize) -> bool {
        let has_lost = self
            .round
            .players
            .get(seat)
            .is_some_and(|player| !player.is_standing());
        has_lost && !self.round.over
    }

    fn intensity(&self, view: &Self::View) -> f32 {
        view.intensity(&self.round)
    }

    fn summary(&self, view: &Self::View) -> Summary {
        view.summary(self)
    }

    fn headway(&self, seat: usize) -> Option<Headway> {
        Some(Headway {
            pieces: self.round.players.get(seat)?.well.stats.pieces,
            lines: None,
        })
    }

    fn reviewer(&self, _setup: &Setup) -> Option<Box<dyn Reviewer<Self, Event>>> {
        Some(Box::new(review::CellblockReviewer::new(self)))
    }

    fn totals(&self, seat: usize) -> Option<Totals> {
        let standing = self.standings.get(seat)?;
        Some(Totals {
            ticks: standing.ticks,
            pieces: standing.pieces,
            faults: standing.faults,
            lines: standing.lines,
        })
    }

    fn position(&self, seat: usize) -> Option<String> {
        Some(Snapshot::of(&self.round.players.get(seat)?.well).to_scenario())
    }

    fn transcriber(&self, seat: usize) -> Result<Box<dyn Transcriber<Self, Event>>, &'static str> {
        Ok(Box::new(transcriber::SeatTranscriber::new(self, seat)?))
    }

    fn report(&self) -> Json {
        let mut players = Vec::new();
        for (seat, standing) in self.standings.iter().enumerate() {
            let mut report = self.round.players[seat].report();
            report["wins"] = json!(standing.wins);
            report["handicap"] = json!(standing.handicaps.attack);
            report["garbage"] = json!(standing.handicaps.garbage);
            report["fall_speed"] = json!(standing.handicaps.fall_speed);
            report["knockouts"] = json!(self.knockouts(seat));
            report["place"] = if self.over {
                json!(self.place(seat) + 1)
            } else {
                json!(null)
            };
            players.push(report);
        }
        let winners = if self.over {
            self.round.winners().collect()
        } else {
            Vec::new()
        };
        json!({ "rounds": self.rounds_ended, "winners": winners, "players": players })
    }
}
