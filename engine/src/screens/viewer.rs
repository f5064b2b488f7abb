//! Watching a replay: pause, step, change speed, seek, and take over.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Playback, Replay};
use afterglow_core::{Clock, Info, Mode, Rect, TICK_RATE, Text, vec2};

use super::{Go, Mood, Play, Screen};
use crate::Error;
use crate::clock::Ticker;
use crate::context::Context;
use crate::plan::Plan;
use crate::store::{ReplayName, read_replay};
use crate::ui::{Menu, Nav, Ui, sounds};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// Ticks that left and right move along the seek bar.
const LEAP: u32 = 5 * TICK_RATE;
/// The height of the controls, under the picture.
const DECK: f32 = 112.0;

#[derive(Clone, Copy, PartialEq)]
enum Knob {
    Pause,
    StepBack,
    Step,
    Slower,
    Faster,
    TakeOver,
    Leave,
}

const KNOBS: [Knob; 7] = [
    Knob::Pause,
    Knob::StepBack,
    Knob::Step,
    Knob::Slower,
    Knob::Faster,
    Knob::TakeOver,
    Knob::Leave,
];

pub(crate) struct Viewer {
    playback: Playback,
    ticker: Ticker,
    paused: bool,
    speed: usize,
    on_bar: bool,
    menu: Menu,
}

impl Viewer {
    pub fn new(context: &Context, replay: Replay, tick: u32) -> Result<Self, String> {
        let mut playback = replay
            .play(context.games)
            .map_err(|error| error.to_string())?;
        playback.index();
        playback.seek(tick).map_err(|error| error.to_string())?;
        Ok(Self {
            playback,
            ticker: Ticker::default(),
            paused: tick > 0,
            speed: 2,
            on_bar: false,
            menu: Menu::default(),
        })
    }

    pub fn open(context: &Context, name: &ReplayName) -> Result<Self, Error> {
        let path = name.path(&context.store.folder);
        Self::new(context, read_replay(&path)?, 0).map_err(|cause| Error::file(&path, cause))
    }

    fn tick(&self) -> u32 {
        self.playback.run.tick()
    }

    fn seek(&mut self, context: &mut Context, tick: u32) {
        if let Err(error) = self.playback.seek(tick) {
            context
                .toasts
                .show(format!("This replay stops here: {error}"));
            self.paused = true;
        }
    }

    fn advance(&mut self, context: &mut Context, seconds: f32) {
        for _ in 0..self.ticker.advance(seconds, SPEEDS[self.speed]) {
            match self.playback.step() {
                Ok(true) => {}
                // The last bursts play out.
                Ok(false) if self.playback.run.outcome().is_some() => {
                    self.playback.run.step_exactly(Default::default())
                }
                Ok(false) => self.paused = true,
                Err(error) => {
                    context
                        .toasts
                        .show(format!("This replay stops here: {error}"));
                    return self.paused = true;
                }
            }
        }
        context.perform(&mut self.playback.run, None);
    }

    fn turn(&mut self, context: &mut Context, knob: Knob) -> Go {
        match knob {
            Knob::Pause if self.tick() >= self.playback.length() => {
                self.paused = false;
                self.seek(context, 0);
            }
            Knob::Pause => self.paused = !self.paused,
            Knob::StepBack | Knob::Step => {
                self.paused = true;
                self.seek(
                    context,
                    self.tick()
                        .saturating_add_signed(if knob == Knob::Step { 1 } else { -1 }),
                );
            }
            Knob::Slower => self.speed = self.speed.saturating_sub(1),
            Knob::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Knob::TakeOver if self.playback.run.outcome().is_some() => context
                .toasts
                .show("Go back to before the end, then take over"),
            Knob::TakeOver => {
                self.paused = true;
                let plan =
                    Plan::after(context, self.playback.run.cabinet(), self.playback.so_far());
                return Go::try_to(context, Play::new(context, plan));
            }
            Knob::Leave => return Go::Back,
        }
        Go::Stay
    }

    fn seek_bar(&mut self, context: &mut Context, ui: &mut Ui, row: Rect) {
        let (bar, length) = (
            Rect {
                x: row.x + 100.0,
                w: row.w - 200.0,
                ..row
            },
            self.playback.length(),
        );
        if let Some(pixel) = ui
            .input
            .pointer
            .filter(|_| (ui.input.dragging || ui.input.clicked) && ui.points_at(row))
        {
            self.seek(
                context,
                ((ui.canvas.space().to_units(pixel).x - bar.x) / bar.w * length as f32) as u32,
            );
        }
        for (nav, ticks) in [
            (Nav::Left, self.tick().saturating_sub(LEAP)),
            (Nav::Right, self.tick() + LEAP),
        ] {
            if self.on_bar && ui.took(nav) {
                self.seek(context, ticks);
            }
        }
        let here = bar.at(self.tick() as f32 / length.max(1) as f32, 0.5);
        ui.canvas.line(
            bar.at(0.0, 0.5),
            bar.at(1.0, 0.5),
            4.0,
            ui.palette.muted().alpha(0.4),
        );
        ui.canvas
            .tube(bar.at(0.0, 0.5), here, 4.0, ui.palette.accent);
        ui.canvas.circle(here, 9.0, ui.palette.ink);
        let style = Text::small(26.0, ui.palette.ink).centred().within(84.0);
        ui.canvas.text(
            row.at(0.0, 0.5) + vec2(48.0, 0.0),
            style,
            Clock(self.tick().into()),
        );
        ui.canvas.text(
            row.at(1.0, 0.5) - vec2(48.0, 0.0),
            style,
            format_args!("{:#} {}x", Clock(length.into()), SPEEDS[self.speed]),
        );
    }
}

impl Screen for Viewer {
    fn subject(&self) -> Option<(&'static Info, &'static Mode)> {
        Some((self.playback.run.cabinet().info, self.playback.run.mode()))
    }

    fn intensity(&self) -> Option<f32> {
        self.playback.run.intensity().filter(|_| !self.paused)
    }

    fn mood(&self) -> Mood {
        if self.paused {
            Mood::Still
        } else {
            Mood::Lively
        }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        if !self.paused {
            self.advance(context, ui.seconds);
        }
        ui.palette = context.palette(self.playback.run.cabinet().info);

        let stage = context.stage(if self.paused {
            1.0
        } else {
            self.ticker.blend()
        });
        ui.canvas.viewport(
            Rect {
                h: ui.bounds.h - DECK,
                ..ui.bounds
            },
            |canvas| self.playback.run.draw(canvas, &stage),
        );

        let (content, before) = (ui.content(), (self.on_bar, self.menu.focus));
        let bar = Rect {
            y: ui.bounds.bottom() - DECK + 6.0,
            h: 42.0,
            ..content
        };
        self.on_bar ^= ui.took(Nav::Up) || ui.took(Nav::Down);
        self.seek_bar(context, ui, bar);
        let along = if ui.took(Nav::Right) {
            1
        } else {
            (KNOBS.len() - 1) * usize::from(ui.took(Nav::Left))
        };
        self.menu.focus = (self.menu.focus + along) % KNOBS.len();
        ui.answer(before != (self.on_bar, self.menu.focus), sounds::MOVE);

        let shortcuts = [
            (Nav::Previous, Knob::Slower),
            (Nav::Next, Knob::Faster),
            (Nav::Back, Knob::Leave),
        ];
        let mut turned = shortcuts
            .into_iter()
            .find(|(nav, _)| ui.took(*nav))
            .map(|(_, knob)| knob);
        let (width, mut cursor) = (content.w / KNOBS.len() as f32, bar);
        for (index, knob) in KNOBS.into_iter().enumerate() {
            let area = Rect::new(
                content.x + width * index as f32,
                bar.bottom() + 4.0,
                width,
                54.0,
            )
            .grow(-4.0);
            let stopped = self.paused || self.tick() >= self.playback.length();
            let label = [
                if stopped { "PLAY" } else { "PAUSE" },
                "◀ STEP",
                "STEP ▶",
                "SLOWER",
                "FASTER",
                "TAKE OVER",
                "LEAVE",
            ][index];
            if ui.hovers_over(area) {
                (self.on_bar, self.menu.focus) = (false, index);
            }
            let focused = !self.on_bar && self.menu.focus == index;
            cursor = if focused { area } else { cursor };
            if ui.chip(area, label, focused)
                || (focused || self.on_bar && knob == Knob::Pause) && ui.took(Nav::Confirm)
            {
                turned = Some(knob);
            }
        }
        ui.answer(turned.is_some(), sounds::TURN)
            .then(|| self.menu.bump());
        self.menu.draw_cursor(ui, cursor, ui.palette.accent);
        turned.map_or(Go::Stay, |knob| self.turn(context, knob))
    }
}
