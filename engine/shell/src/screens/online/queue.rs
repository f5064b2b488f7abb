//! The wait for a quick match, with a game to warm up in.

use afterglow_core::host::Run;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::Ui;
use afterglow_core::{Rect, Text, Vec2, vec2};
use afterglow_net::Link;

use crate::context::Context;
use crate::input::{Event, Phase};
use crate::roster::Roster;
use crate::run::{OnlineSession, RunConfig, Trial};
use crate::screens::widgets::draw_person;

/// After this many seconds, the player may be in the wrong place.
const HINT_AFTER: f32 = 6.0;

#[derive(Default)]
pub(super) struct Queue {
    warm_up: Option<Trial>,
    seconds: f32,
    wants_to_leave: bool,
    /// The button that does that, in pixels. The warm-up has the pointer, so no menu sees it pressed.
    way_out: Rect,
}

impl Queue {
    pub fn run(&self) -> Option<&Run> {
        self.warm_up.as_ref().map(Trial::run)
    }

    pub fn binds_key(&self, key: &'static str) -> bool {
        self.warm_up
            .as_ref()
            .is_some_and(|trial| trial.controls().binds_key(key))
    }

    pub fn event(&mut self, context: &Context, event: Event) -> bool {
        self.wants_to_leave |= match event {
            Event::Touch {
                phase: Phase::Down,
                at,
                ..
            } => self.way_out.contains(at),
            _ => {
                event == Event::key("MouseLeft", true)
                    && self.way_out.contains(context.devices.mouse)
            }
        };
        if let Some(trial) = &mut self.warm_up {
            trial.event(event, context.time);
            self.wants_to_leave |= trial.controls().is_pause_press(context, event);
        }
        false
    }

    /// Returns whether the player has stopped waiting.
    pub fn frame(&mut self, context: &mut Context, ui: &mut Ui, session: &OnlineSession) -> bool {
        self.seconds += ui.seconds;
        let config = &session.config;
        ui.begin_page(config.cabinet.queue_title());
        let mut area = ui.by_shape(
            Rect::new(60.0, 104.0, 1160.0, 590.0),
            Rect::new(40.0, 150.0, 640.0, 1090.0),
        );
        let side = if ui.is_tall() {
            area.cut_top(256.0 + ui.target(44.0))
        } else {
            area.cut_right(520.0)
        };
        area.cut_right(ui.by_shape(24.0, 0.0));
        area.cut_top(ui.by_shape(0.0, 16.0));
        self.draw_search(ui, side, session);

        if self.warm_up.as_ref().is_none_or(Trial::is_over) {
            let mut run = RunConfig::solo(config.cabinet, config.mode, context.store.settings());
            run.roster = Roster::new(
                config
                    .players
                    .0
                    .iter()
                    .map(|player| player.entrant.clone())
                    .collect(),
            );
            run.seed = Some(context.platform.random_seed());
            self.warm_up = Trial::new(context, run).ok();
        }
        ui.canvas.tube_frame(area.grow(1.0), 2.0, ui.palette.trim);
        if let Some(trial) = &mut self.warm_up {
            trial.update(context, ui.seconds);
            trial.draw(context, ui.canvas, area);
        }
        self.wants_to_leave
    }

    fn draw_search(&mut self, ui: &mut Ui, area: Rect, session: &OnlineSession) {
        let mut inside = ui.panel(area, "LOOKING FOR A RIVAL");
        let key = ui.pad_labels().map_or("Esc", |labels| labels.pause);
        let button = inside.cut_bottom(ui.target(44.0));
        ui.chip(button, ui.with_key(key, "STOP LOOKING"), false);
        self.way_out = ui.canvas.space().cover(button);
        let dish = if ui.is_tall() {
            inside.cut_right(200.0)
        } else {
            inside.cut_top(344.0 - button.h)
        };
        draw_radar(ui, dish.centre(), dish.size().min_element() / 2.0 - 16.0);

        let seconds = self.seconds as u32;
        ui.pair(inside.cut_top(34.0), "Mode", session.config.mode.title);
        ui.pair(inside.cut_top(34.0), "Server", &session.server);
        ui.pair(
            inside.cut_top(34.0),
            "Waited",
            format_args!("{}:{:02}", seconds / 60, seconds % 60),
        );
        let text = match session.connection.link() {
            Link::Open if self.seconds < HINT_AFTER => "Warm up while you wait.",
            Link::Open => "A friend who chose HOST is in a room, and not in this queue.",
            _ => "Reconnecting...",
        };
        ui.canvas.paragraph(
            inside.at(0.0, 0.0) + vec2(0.0, 24.0),
            inside.w,
            Text::small(26.0, ui.palette.ink),
            text,
        );
    }
}

fn draw_radar(ui: &mut Ui, centre: Vec2, radius: f32) {
    const TRAIL: u32 = 14;
    let color = ui.palette.accent;
    for ring in 1..=3 {
        ui.canvas
            .circle(centre, radius * ring as f32 / 3.0, color.alpha(0.35))
            .outline(2.0);
    }
    for step in 0..TRAIL {
        let angle = ui.drift() * 2.2 - step as f32 * 0.04;
        let strength = if step == 0 {
            1.0
        } else {
            0.3 * (1.0 - step as f32 / TRAIL as f32)
        };
        ui.canvas.line(
            centre,
            centre + Vec2::from_angle(angle) * radius,
            4.0,
            color.alpha(strength),
        );
    }
    ui.canvas.circle(centre, 22.0, ui.palette.panel());
    ui.canvas
        .moved(centre, 1.6, |canvas| draw_person(canvas, Vec2::ZERO, color));
}
