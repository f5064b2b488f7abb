//! The picture of Cellblock: a prison at night, on an old monitor.

mod cell;
mod flight;
mod layout;
mod prison;
mod summary;

use afterglow_core::Wave::{Noise, Saw, Square, Triangle};
use afterglow_core::{
    Burst, Canvas, Color, Effects, Look, MAX_SEATS, Palette, Rect, Scene, TICK_RATE, Text, Tone,
    ease, vec2,
};
use afterglow_well::view::{CellStyle, Skin, WellView, area};
use afterglow_well::{Event as WellEvent, MODERN};

use crate::round::Round;
use crate::{Cellblock, Event};
use flight::Flights;
use layout::Layout;
pub use prison::backdrop;

const CONCRETE: Color = Color::hex(0x15151f);
const STEEL: Color = Color::hex(0x2b2b3d);
const MAGENTA: Color = Color::hex(0xff2d95);
const AMBER: Color = Color::hex(0xffb000);

pub const PALETTE: Palette = Palette {
    background: CONCRETE,
    ink: Color::hex(0xe8ecf4),
    accent: Color::hex(0x19e6ff),
    trim: AMBER,
    neon: MAGENTA,
};

const LAUNCH: &[Tone] = &[
    Tone::new(Saw, 220.0, 260, 0.13).slide(1320.0),
    Tone::new(Noise, 1200.0, 260, 0.1).slide(7000.0),
];
const ALARM: &[Tone] = &[
    Tone::new(Square, 740.0, 70, 0.09).after(300),
    Tone::new(Square, 555.0, 110, 0.09).after(380),
];
const PARRY: &[Tone] = &[
    Tone::new(Triangle, 1760.0, 160, 0.16),
    Tone::new(Triangle, 2349.0, 220, 0.1).after(30),
];
const COUNT: &[Tone] = &[Tone::new(Square, 440.0, 160, 0.1)];
const ESCAPE: &[Tone] = &[
    Tone::new(Saw, 440.0, 200, 0.1).after(700),
    Tone::new(Saw, 554.0, 200, 0.1).after(840),
    Tone::new(Saw, 659.0, 200, 0.1).after(980),
    Tone::new(Saw, 880.0, 800, 0.12).after(1120),
];

fn skin(seat: usize, look: Look) -> Skin {
    Skin {
        palette: PALETTE,
        pieces: [
            0x19e6ff, 0x2d6cff, 0xff8c1a, 0xffe600, 0x39ff14, 0xb14bff, 0xff2d55,
        ]
        .map(Color::hex),
        garbage: Color::hex(0x5a5a6e),
        faded: None,
        grid: Color::hex(0x222230),
        frame: Color::SEATS[seat],
        danger: MAGENTA,
        style: if look.lean {
            CellStyle::Plain
        } else {
            CellStyle::Tube
        },
        patterns: look.patterns,
    }
}

/// Twenty minutes of seconds. Gravity ends a match long before.
const LONGEST_GRAPH: usize = 1200;

#[derive(Clone)]
pub struct View {
    wells: [WellView; MAX_SEATS],
    flights: Flights,
    /// When each seat went out, or won.
    ended_at: [Option<f32>; MAX_SEATS],
    /// The latest number of the count before a round, and when it was called.
    counted: Option<(u32, f32)>,
    /// Each stack's height at each second.
    heights: Vec<[u8; MAX_SEATS]>,
}

impl Default for View {
    fn default() -> Self {
        let (wells, flights, ended_at) = Default::default();
        Self {
            wells,
            flights,
            ended_at,
            counted: None,
            heights: Vec::with_capacity(LONGEST_GRAPH),
        }
    }
}

impl View {
    pub(crate) fn react(&mut self, round: &Round, event: &Event, effects: &mut Effects) {
        match *event {
            Event::NewRound => *self = Self::default(),
            Event::Counted(count) => {
                self.counted = Some((count, effects.now()));
                effects.play_at(COUNT, 0.0, if count == 0 { 12.0 } else { 0.0 });
            }
            Event::Well(seat, event) => {
                self.wells[seat].react(
                    &round.players[seat].well,
                    &event,
                    &skin(seat, Look::default()),
                    effects,
                );
                match event {
                    WellEvent::Raised(rows) => {
                        effects.shake(seat, 6.0 + 2.0 * rows.min(5) as f32);
                        effects.rumble(seat, 0.5 + 0.1 * rows.min(5) as f32, 220);
                    }
                    WellEvent::Lost => self.ended_at[seat] = Some(effects.now()),
                    _ => {}
                }
            }
            Event::Cancelled(seat, rows) => {
                effects.play_at(PARRY, self.wells[seat].pan, 0.0);
                effects.burst(
                    seat,
                    Burst {
                        area: cell::meter_rows(0, rows),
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
                effects.play_at(ESCAPE, self.wells[seat].pan, 0.0);
                for color in skin(seat, Look::default()).pieces {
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
            (view.seat, view.pan) = (seat, 1.4 * (seat as f32 - gaps / 2.0) / gaps.max(1.0));
            if !round.over {
                view.animate(&player.well, player.pending_rows(), effects);
            }
        }
        if round.tick / TICK_RATE == self.heights.len() as u32 && self.heights.len() < LONGEST_GRAPH
        {
            self.heights.push(heights(round));
        }
    }

    pub(crate) fn intensity(&self, round: &Round) -> f32 {
        self.wells
            .iter()
            .zip(&round.players)
            .map(|(view, player)| view.intensity(&player.well))
            .fold(0.0, f32::max)
    }

    pub(crate) fn draw(&self, game: &Cellblock, canvas: &mut Canvas, scene: &Scene) {
        // Performance mode draws no dark backs for the wells, so all of it is darker.
        canvas.clear(if scene.look.lean {
            cell::GLOOM.mix(CONCRETE, 0.3)
        } else {
            CONCRETE
        });
        let layout = Layout::new(game.standings.len(), canvas.aspect());
        let bounds = canvas.fit(layout.size);
        prison::draw(canvas, bounds, &layout, game, scene);
        for seat in 0..layout.seats {
            canvas.moved(layout.origin(seat), 1.0, |canvas| {
                cell::draw(self, game, seat, &layout, canvas, scene)
            });
        }
        canvas.layer();
        for (seat, since) in self
            .ended_at
            .iter()
            .enumerate()
            .filter_map(|(seat, since)| Some((seat, (*since)?)))
        {
            let verdict = match game.round.winner {
                Some(winner) if usize::from(winner) == seat => {
                    Some(if game.over { "FREE" } else { "WIN" })
                }
                _ => None,
            };
            canvas.moved(layout.origin(seat), 1.0, |canvas| {
                cell::draw_verdict(canvas, verdict, scene.time - since)
            });
        }
        self.flights.draw(canvas, &layout, scene.time);
        self.draw_count(game, &layout, canvas, scene.time);
    }

    /// What is called out between rounds.
    fn draw_count(&self, game: &Cellblock, layout: &Layout, canvas: &mut Canvas, time: f32) {
        let (centre, style) = (
            layout.size / 2.0,
            Text::large(128.0, AMBER)
                .centred()
                .glow(1.0)
                .within(layout.size.x),
        );
        let width = match self.counted.map(|(count, since)| (count, time - since)) {
            _ if game.round.over && game.round.winner.is_none() && !game.over => {
                canvas.text(centre, style, "TIE")
            }
            Some((0, age)) if age < 0.45 => {
                canvas.faded(1.0 - age / 0.45, |canvas| {
                    canvas.text(centre, style, "BREAK")
                });
                return;
            }
            Some((count @ 1.., age)) => {
                let round = Text::large(40.0, PALETTE.ink).centred().glow(0.6);
                canvas.text(
                    centre + vec2(0.0, 30.0),
                    style.zoom(0.6 + 0.4 * ease::pop(age * 5.0)),
                    count,
                );
                canvas.text(
                    centre - vec2(0.0, 80.0),
                    round,
                    format_args!("ROUND {}", game.rounds_ended + 1),
                )
            }
            _ => return,
        };
        canvas
            .rect(
                Rect::around(centre, vec2(width, 200.0)),
                CONCRETE.alpha(0.92),
            )
            .round(30.0)
            .blur(70.0);
    }
}

fn heights(round: &Round) -> [u8; MAX_SEATS] {
    std::array::from_fn(|seat| {
        round
            .players
            .get(seat)
            .map_or(0, |player| player.well.field().height() as u8)
    })
}
