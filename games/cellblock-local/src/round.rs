//! One round: the wells, and the garbage that crosses between them.

use afterglow_core::{Input, MAX_SEATS, Setup, SetupError, TICK_RATE};
use serde::Serialize;

use crate::Event;
use crate::garbage::Garbage;
use crate::inmate::Inmate;
use crate::modes;
use crate::standing::Standing;

/// Gravity rises a level this often, so that every round ends.
const TICKS_A_LEVEL: u32 = 30 * TICK_RATE;

#[derive(Clone, Debug, Serialize)]
pub struct Round {
    #[serde(skip)]
    pub garbage: &'static Garbage,
    pub inmates: Vec<Inmate>,
    pub tick: u32,
    pub over: bool,
    /// A tie and a warm-up have none.
    pub winner: Option<u8>,
}

impl Round {
    pub fn new(setup: &Setup, standings: &[Standing]) -> Result<Self, SetupError> {
        let inmates = standings
            .iter()
            .enumerate()
            .map(|(seat, standing)| Inmate::new(setup, seat, standing.handicap));
        let inmates = inmates.collect::<Result<_, _>>()?;
        Ok(Self {
            garbage: modes::garbage(setup),
            inmates,
            tick: 0,
            over: false,
            winner: None,
        })
    }

    pub fn tick(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.tick += 1;
        let lowest_seat = self
            .standing()
            .next()
            .filter(|_| !self.garbage.replays_ties);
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
            let winner = self.standing().next().or(lowest_seat);
            self.winner = winner.map(|seat| seat as u8);
            events.extend(winner.map(Event::Won));
        }
    }

    fn standing(&self) -> impl Iterator<Item = usize> {
        (0..self.inmates.len()).filter(|seat| self.inmates[*seat].is_standing())
    }

    /// Every seat once, counting onward from the one after this.
    fn seats_after(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        let seats = self.inmates.len();
        (1..=seats).map(move |step| (seat + step) % seats)
    }

    /// Who gets a seat's next volley: each living opponent in turn.
    pub fn target_of(&self, seat: usize) -> Option<usize> {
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
            for from in self
                .seats_after(to)
                .filter(|from| targets[*from] == Some(to))
            {
                self.inmates[from].last_target = to as u8;
                self.inmates[to].receive(volleys[from], Some(from as u8), self.tick);
                events.push(Event::Sent {
                    from,
                    to,
                    rows: volleys[from],
                });
            }
        }
    }
}
