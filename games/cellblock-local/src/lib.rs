//! Cellblock: falling-block versus for up to four players on one screen.

#![deny(clippy::float_arithmetic)]

mod garbage;
mod inmate;
mod modes;
#[expect(clippy::float_arithmetic, reason = "drawing is no part of play")]
mod view;

use afterglow_core::{
    Bot, Canvas, Effects, Game, Info, Input, Json, MAX_SEATS, Outcome, Scene, Setup, SetupError, Summary,
    TICK_RATE, json,
};
use afterglow_well::Handling;
use afterglow_well::cpu::{Pilot, Skill};
use serde::Serialize;

use garbage::Garbage;
use inmate::Inmate;

/// Gravity rises a level this often, so that every match ends.
const TICKS_A_LEVEL: u32 = 30 * TICK_RATE;

/// A match of Cellblock.
#[derive(Clone, Debug, Serialize)]
pub struct Cellblock {
    #[serde(skip)]
    garbage: &'static Garbage,
    inmates: Vec<Inmate>,
    tick: u32,
    over: bool,
    winner: Option<u8>,
}

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// In one seat's well.
    Well(usize, afterglow_well::Event),
    /// An attack wiped out this many of the seat's own pending rows.
    Cancelled(usize, u32),
    /// A volley crossed from one well to another.
    Sent {
        /// The attacker.
        from: usize,
        /// The target.
        to: usize,
        /// Its size.
        rows: u32,
    },
    /// This seat is the last one standing.
    Won(usize),
}

impl Game for Cellblock {
    const INFO: &'static Info = &modes::INFO;
    type Event = Event;
    type View = view::View;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let inmates =
            (0..setup.seats.len()).map(|seat| Inmate::new(setup, seat)).collect::<Result<_, _>>()?;
        Ok(Self { garbage: &Garbage::YARD, inmates, tick: 0, over: false, winner: None })
    }

    fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.tick += 1;
        let standing = self.standing().next();
        // Every well finishes the tick before any volley is delivered, so that no seat has an edge.
        let mut volleys = [0; MAX_SEATS];
        for (seat, inmate) in self.inmates.iter_mut().enumerate() {
            volleys[seat] = inmate.tick(seat, inputs[seat], self.garbage, self.tick, events);
            if self.tick.is_multiple_of(TICKS_A_LEVEL) && inmate.is_standing() {
                inmate.well.level += 1;
            }
        }
        self.deliver(volleys, events);

        let is_match = self.inmates.len() > 1;
        self.over = self.standing().count() <= usize::from(is_match);
        if self.over && is_match {
            // If the last players went out together, the lowest of their seats wins.
            let winner = self.standing().next().or(standing);
            self.winner = winner.map(|seat| seat as u8);
            events.extend(winner.map(Event::Won));
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.over.then(|| Outcome {
            headline: "LIGHTS OUT",
            winner: self.winner.map(usize::from),
            score: None,
        })
    }

    fn adjust(&mut self, setup: &Setup) {
        for (inmate, seat) in self.inmates.iter_mut().zip(&setup.seats) {
            inmate.well.handling = Handling::of(seat);
        }
    }

    fn bot(&self, seat: usize, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Rival { seat, pilot: Pilot::new(Skill::of_level(level), self.garbage.taste, seed) }))
    }

    fn draw(&self, view: &Self::View, canvas: &mut Canvas, scene: &Scene) {
        view.draw(self, canvas, scene);
    }

    fn react(&self, event: &Event, view: &mut Self::View, effects: &mut Effects) {
        view.react(self, event, effects);
    }

    fn animate(&self, view: &mut Self::View, effects: &mut Effects) {
        view.animate(self, effects);
    }

    fn summary(&self, view: &Self::View) -> Summary {
        view.summary(self)
    }

    fn report(&self) -> Json {
        json!({ "players": self.inmates.iter().map(Inmate::report).collect::<Vec<_>>() })
    }
}

impl Cellblock {
    fn standing(&self) -> impl Iterator<Item = usize> {
        (0..self.inmates.len()).filter(|seat| self.inmates[*seat].is_standing())
    }

    /// Every seat once, counting onward from the one after this.
    fn seats_after(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        let seats = self.inmates.len();
        (1..=seats).map(move |step| (seat + step) % seats)
    }

    /// Who gets a seat's next volley: each living opponent in turn.
    fn target_of(&self, seat: usize) -> Option<usize> {
        let mut in_turn = self.seats_after(self.inmates[seat].last_target.into());
        in_turn.find(|other| *other != seat && self.inmates[*other].is_standing())
    }

    fn deliver(&mut self, volleys: [u32; MAX_SEATS], events: &mut Vec<Event>) {
        if volleys == [0; MAX_SEATS] {
            return;
        }
        let targets: [_; MAX_SEATS] =
            std::array::from_fn(|seat| (volleys[seat] > 0).then(|| self.target_of(seat)).flatten());
        for to in 0..self.inmates.len() {
            for from in self.seats_after(to).filter(|from| targets[*from] == Some(to)) {
                self.inmates[from].last_target = to as u8;
                self.inmates[to].receive(volleys[from], Some(from as u8), self.tick);
                events.push(Event::Sent { from, to, rows: volleys[from] });
            }
        }
    }
}

struct Rival {
    seat: usize,
    pilot: Pilot,
}

impl Bot<Cellblock> for Rival {
    fn input(&mut self, game: &Cellblock) -> Input {
        let inmate = &game.inmates[self.seat];
        self.pilot.input(&inmate.well, inmate.pending_rows())
    }
}
