//! What only the picture remembers, and how events change it.

use afterglow_core::{Burst, Effects, Look, MAX_SEATS, Sampler, vec2};
use afterglow_well::view::{WellView, area};
use afterglow_well::{Event as WellEvent, MODERN};

use super::colors::{AMBER, skin};
use super::flight::Flights;
use super::layout::meter_rows;
use super::sounds::{AIM, ALARM, COUNT, ESCAPE, LAUNCH, PARRY, SIREN};
use crate::event::Event;
use crate::game::Cellblock;
use crate::round::Round;

/// A number of the count before a round.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub number: u32,
    pub called_at: f32,
}

#[derive(Clone, Default)]
pub struct View {
    pub(super) wells: [WellView; MAX_SEATS],
    pub(super) flights: Flights,
    /// When each seat went out, or won.
    pub(super) ended_at: [Option<f32>; MAX_SEATS],
    pub(super) count: Option<Count>,
    /// Each stack's height, for as long as its player stands.
    pub(super) heights: [Sampler; MAX_SEATS],
}

impl View {
    pub(crate) fn react(&mut self, game: &Cellblock, event: &Event, effects: &mut Effects) {
        let round = &game.round;
        let skin = |seat| skin(game.setup.color(seat), Look::default());
        match *event {
            Event::NewRound => *self = Self::default(),
            Event::Counted(count) => {
                self.count = Some(Count {
                    number: count,
                    called_at: effects.now(),
                });
                effects.play_at(COUNT, 0.0, if count == 0 { 12.0 } else { 0.0 });
            }
            Event::Well(seat, event) => {
                self.wells[seat].react(&round.players[seat].well, &event, &skin(seat), effects);
                match event {
                    WellEvent::Raised(rows) => {
                        effects.shake(seat, 6.0 + 2.0 * rows.min(5) as f32);
                        effects.rumble(seat, 0.5 + 0.1 * rows.min(5) as f32, 220);
                    }
                    WellEvent::Lost => self.ended_at[seat] = Some(effects.now()),
                    _ => {}
                }
            }
            Event::Retargeted(seat) => effects.play_at(AIM, self.wells[seat].pan, 0.0),
            Event::PressureRose => effects.play(SIREN),
            Event::Cancelled(seat, rows) => {
                effects.play_at(PARRY, self.wells[seat].pan, 0.0);
                effects.burst(
                    seat,
                    Burst {
                        area: meter_rows(0, rows),
                        color: AMBER,
                        count: 6 * rows.min(6),
                        ..Burst::SPARKS
                    },
                );
            }
            Event::Sent { from, to, rows } => {
                self.flights.launch(from, to, rows, effects.now());
                effects.play_at(LAUNCH, self.wells[from].pan, 0.0);
                effects.play_at(ALARM, self.wells[to].pan, 0.0);
            }
            Event::Won(seat) => {
                self.ended_at[seat] = Some(effects.now());
                if round.winner == Some(seat as u8) {
                    effects.play_at(ESCAPE, self.wells[seat].pan, 0.0);
                }
                for color in skin(seat).pieces {
                    let drift = vec2(0.0, -420.0);
                    effects.burst(
                        seat,
                        Burst {
                            area: area(&MODERN),
                            color,
                            drift,
                            count: 24,
                            life: 1.6,
                            ..Burst::SHARDS
                        },
                    );
                }
            }
        }
    }

    pub(crate) fn animate(&mut self, round: &Round, effects: &mut Effects) {
        let gaps = (round.players.len() - 1) as f32;
        for (seat, (view, player)) in self.wells.iter_mut().zip(&round.players).enumerate() {
            view.seat = seat;
            view.pan = 1.4 * (seat as f32 - gaps / 2.0) / gaps.max(1.0);
            if !round.over {
                view.animate(&player.well, player.pending_rows(), effects);
            }
        }
        for (heights, player) in self.heights.iter_mut().zip(&round.players) {
            heights.sample(player.ticks, player.well.field().height() as f32);
        }
    }

    pub(crate) fn intensity(&self, round: &Round) -> f32 {
        self.wells
            .iter()
            .zip(&round.players)
            .map(|(view, player)| view.intensity(&player.well))
            .fold(0.0, f32::max)
    }
}
