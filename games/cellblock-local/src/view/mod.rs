//! The picture of Cellblock: a prison at night, on an old monitor.

mod cell;
mod flight;
mod layout;
mod prison;

use afterglow_core::Wave::{Noise, Saw, Square, Triangle};
use afterglow_core::{
    Burst, Canvas, Color, Effects, Figure, Graph, MAX_SEATS, Palette, Scene, Summary, TICK_RATE, Tone, vec2,
};
use afterglow_well::view::{Finish, Skin, WellView, area};
use afterglow_well::{Event as WellEvent, Loss, MODERN};

use crate::inmate::Inmate;
use crate::{Cellblock, Event};
use flight::Flights;
use layout::Layout;

const CONCRETE: Color = Color::hex(0x15151f);
const STEEL: Color = Color::hex(0x2b2b3d);
const MAGENTA: Color = Color::hex(0xff2d95);
const AMBER: Color = Color::hex(0xffb000);

pub const PALETTE: Palette =
    Palette { background: CONCRETE, ink: Color::hex(0xe8ecf4), accent: Color::hex(0x19e6ff), trim: AMBER };

const LAUNCH: &[Tone] =
    &[Tone::new(Saw, 220.0, 260, 0.13).slide(1320.0), Tone::new(Noise, 1200.0, 260, 0.1).slide(7000.0)];
const ALARM: &[Tone] =
    &[Tone::new(Square, 740.0, 70, 0.09).after(300), Tone::new(Square, 555.0, 110, 0.09).after(380)];
const PARRY: &[Tone] =
    &[Tone::new(Triangle, 1760.0, 160, 0.16), Tone::new(Triangle, 2349.0, 220, 0.1).after(30)];
const ESCAPE: &[Tone] = &[
    Tone::new(Saw, 440.0, 200, 0.1).after(700),
    Tone::new(Saw, 554.0, 200, 0.1).after(840),
    Tone::new(Saw, 659.0, 200, 0.1).after(980),
    Tone::new(Saw, 880.0, 800, 0.12).after(1120),
];

fn skin(seat: usize, patterns: bool) -> Skin {
    Skin {
        palette: PALETTE,
        pieces: [0x19e6ff, 0x2d6cff, 0xff8c1a, 0xffe600, 0x39ff14, 0xb14bff, 0xff2d55].map(Color::hex),
        garbage: Color::hex(0x5a5a6e),
        faded: None,
        grid: Color::hex(0x222230),
        frame: Color::SEATS[seat],
        danger: MAGENTA,
        finish: Finish::Tube,
        patterns,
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
    /// Each stack's height at each second.
    heights: Vec<[u8; MAX_SEATS]>,
}

impl Default for View {
    fn default() -> Self {
        let (wells, flights, ended_at) = Default::default();
        Self { wells, flights, ended_at, heights: Vec::with_capacity(LONGEST_GRAPH) }
    }
}

impl View {
    pub(crate) fn react(&mut self, game: &Cellblock, event: &Event, effects: &mut Effects) {
        match *event {
            Event::Well(seat, event) => {
                self.wells[seat].react(&game.inmates[seat].well, &event, &skin(seat, false), effects);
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
                for color in skin(seat, false).pieces {
                    let drift = vec2(0.0, -420.0);
                    effects.burst(
                        seat,
                        Burst { area: area(&MODERN), color, drift, count: 24, life: 1.6, ..Burst::SHARDS },
                    );
                }
            }
        }
    }

    pub(crate) fn animate(&mut self, game: &Cellblock, effects: &mut Effects) {
        let seats = game.inmates.len();
        for (seat, (view, inmate)) in self.wells.iter_mut().zip(&game.inmates).enumerate() {
            (view.seat, view.pan) =
                (seat, 1.4 * (seat as f32 - (seats - 1) as f32 / 2.0) / (seats - 1).max(1) as f32);
            if !game.over {
                view.animate(&inmate.well, inmate.pending_rows(), effects);
            }
        }
        if game.tick / TICK_RATE == self.heights.len() as u32 && self.heights.len() < LONGEST_GRAPH {
            self.heights.push(heights(game));
        }
    }

    pub(crate) fn draw(&self, game: &Cellblock, canvas: &mut Canvas, scene: &Scene) {
        canvas.clear(CONCRETE);
        let layout = Layout::new(game.inmates.len(), canvas.aspect());
        let bounds = canvas.fit(layout.size);
        prison::draw(canvas, bounds, &layout, game, scene);
        for seat in 0..game.inmates.len() {
            canvas.moved(layout.origin(seat), 1.0, |canvas| {
                cell::draw(self, game, seat, &layout, canvas, scene)
            });
        }
        canvas.layer();
        for seat in 0..game.inmates.len() {
            if let Some(since) = self.ended_at[seat] {
                let won = game.winner == Some(seat as u8);
                canvas.moved(layout.origin(seat), 1.0, |canvas| {
                    cell::draw_verdict(canvas, won, scene.time - since)
                });
            }
        }
        self.flights.draw(canvas, &layout, scene.time);
    }

    pub(crate) fn summary(&self, game: &Cellblock) -> Summary {
        let inmates = || game.inmates.iter();
        let a_second =
            |count: u32, inmate: &Inmate| count as f32 * TICK_RATE as f32 / inmate.ticks.max(1) as f32;
        let curve = |seat: usize| {
            let seconds = 1 + (game.inmates[seat].ticks / TICK_RATE) as usize;
            let samples = self.heights.iter().copied().take(seconds).chain([heights(game)]);
            (Color::SEATS[seat], samples.map(|heights| f32::from(heights[seat])).collect())
        };
        let remark = |inmate: &Inmate| match inmate.well.loss() {
            None => "Last one standing",
            Some(Loss::Buried) => "Buried by garbage",
            Some(Loss::BlockedOut) => "No room for a new piece",
            Some(Loss::LockedOut) => "Locked above the wall",
        };
        Summary {
            figures: vec![
                Figure::new("Rows sent", inmates().map(|inmate| inmate.sent)),
                Figure::new(
                    "Attack a minute",
                    inmates().map(|inmate| format!("{:.1}", 60.0 * a_second(inmate.attack, inmate))),
                ),
                Figure::new(
                    "Pieces a second",
                    inmates().map(|inmate| format!("{:.2}", a_second(inmate.well.tally.pieces, inmate))),
                ),
            ],
            remarks: inmates().map(|inmate| remark(inmate).into()).collect(),
            graph: Some(Graph {
                label: "Stack height",
                curves: (0..game.inmates.len()).map(curve).collect(),
            }),
        }
    }
}

fn heights(game: &Cellblock) -> [u8; MAX_SEATS] {
    std::array::from_fn(|seat| game.inmates.get(seat).map_or(0, |inmate| inmate.well.field().height() as u8))
}
