//! The front screen: a row of cabinets, each playing its game.

use afterglow_core::host::prelude::*;
use afterglow_core::{Canvas, Color, Info, Palette, Rect, Setup, Text, ease, vec2};

use super::attract::Attract;
use super::replays::Replays;
use super::scores::ScoreTables;
use super::settings::SettingsScreen;
use super::{Go, Modes, Play, Screen};
use crate::context::Context;
use crate::store::Suspended;
use crate::ui::{Menu, Nav, Ui, sounds};

/// One cabinet about its centre, and its screen.
const CABINET: Rect = Rect::new(-172.0, -180.0, 344.0, 360.0);
const GLASS: Rect = Rect::new(-156.0, -110.0, 312.0, 228.0);
const PITCH: f32 = 396.0;
const SUN: [Color; 2] = [Color::hex(0x6a1170), Color::hex(0xff7a3d)];

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Continue,
    Scores,
    Replays,
    Settings,
    Quit,
}

pub(crate) struct Front {
    shows: Vec<Attract>,
    /// How far each cabinet has stepped forward, from 0 to 1.
    lift: Vec<f32>,
    game: usize,
    /// The cabinet in the middle of the window.
    scroll: f32,
    on_buttons: bool,
    buttons: Menu,
    suspended: Option<Suspended>,
}

impl Front {
    pub fn new(context: &Context) -> Self {
        let shows = context
            .games
            .iter()
            .map(|game| Attract::new(*game, Setup::default()))
            .collect();
        let suspended = Self::latest_suspended(context);
        Self {
            shows,
            lift: vec![0.0; context.games.len()],
            game: 0,
            scroll: 1.0,
            on_buttons: suspended.is_some(),
            buttons: Menu::default(),
            suspended,
        }
    }

    fn latest_suspended(context: &Context) -> Option<Suspended> {
        context
            .store
            .state()
            .suspended
            .iter()
            .rev()
            .find(|run| context.store.is_at_rest(&run.replay))
            .cloned()
    }

    fn choices(&self) -> &'static [Choice] {
        &[
            Choice::Continue,
            Choice::Scores,
            Choice::Replays,
            Choice::Settings,
            Choice::Quit,
        ][usize::from(self.suspended.is_none())..]
    }

    fn steer(&mut self, ui: &mut Ui) {
        let (before, last) = (
            (self.game, self.on_buttons, self.buttons.focus),
            self.choices().len() - 1,
        );
        let (games, focus) = (self.shows.len(), self.buttons.focus);
        let [back, on] = ui.by_shape([Nav::Left, Nav::Right], [Nav::Up, Nav::Down]);
        match (ui.input.nav.map(|(nav, _)| nav), self.on_buttons) {
            (Some(nav), true) if nav == on => self.buttons.focus = (focus + 1).min(last),
            (Some(nav), true) if nav == back && focus > 0 => self.buttons.focus -= 1,
            (Some(Nav::Up), true) => self.on_buttons = false,
            (Some(Nav::Down), false) => self.on_buttons = true,
            (Some(Nav::Left | Nav::Previous), false) => self.game = (self.game + games - 1) % games,
            (Some(Nav::Right | Nav::Next), false) => self.game = (self.game + 1) % games,
            (Some(Nav::Back), _) => (self.on_buttons, self.buttons.focus) = (true, last),
            _ => {}
        }
        ui.answer(
            before != (self.game, self.on_buttons, self.buttons.focus),
            sounds::MOVE,
        );
    }

    fn cabinets(&mut self, context: &Context, ui: &mut Ui) -> Go {
        let (beside, last) = (ui.by_shape(1.0, 0.0), (self.shows.len() - 1) as f32);
        let middle = if last < 2.0 * beside {
            last / 2.0
        } else {
            (self.game as f32).clamp(beside, last - beside)
        };
        self.scroll += (middle - self.scroll) * ui.easing();
        let (size, mut go) = (ui.by_shape(1.0, 1.4), Go::Stay);
        for (index, game) in context.games.iter().enumerate() {
            let centre = vec2(
                ui.page.w / 2.0 + (index as f32 - self.scroll) * PITCH * size,
                ui.by_shape(392.0, 600.0),
            );
            let area = Rect::around(centre, CABINET.size() * size);
            let clicked = ui.took_click(area);
            if clicked || ui.hovers_over(area) && (index as f32 - middle).abs() <= beside {
                (self.game, self.on_buttons) = (index, false);
            }
            let focused = self.game == index && !self.on_buttons;
            self.lift[index] += (f32::from(focused) - self.lift[index]) * ui.easing();
            let lift = self.lift[index];
            if area.overlap(ui.bounds).w > 0.0 {
                ui.canvas.moved(
                    centre - vec2(0.0, 10.0 * lift),
                    size * (0.96 + 0.08 * lift),
                    |canvas| {
                        draw_cabinet(canvas, game.info, lift);
                        self.shows[index].frame(context, canvas, GLASS, ui.seconds);
                    },
                );
            }
            // A click on one that is half off the screen only brings it in.
            let chosen = clicked && (index as f32 - middle).abs() <= beside
                || focused && ui.took(Nav::Confirm);
            if ui.answer(chosen, sounds::CHOOSE) {
                go = Go::to(Modes::new(context, *game, None));
            }
        }
        go
    }

    fn buttons(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        let (choices, mut go, mut cursor) = (self.choices(), Go::Stay, None);
        for (index, choice) in choices.iter().enumerate() {
            let from_middle = index as f32 - (choices.len() - 1) as f32 / 2.0;
            let area = ui.by_shape(
                Rect::around(vec2(640.0 + 216.0 * from_middle, 672.0), vec2(200.0, 46.0)),
                Rect::around(vec2(360.0, 1100.0 + 62.0 * from_middle), vec2(400.0, 52.0)),
            );
            if ui.hovers_over(area) {
                (self.on_buttons, self.buttons.focus) = (true, index);
            }
            let focused = self.on_buttons && self.buttons.focus == index;
            cursor = cursor.or(focused.then_some(area));
            let label = ["CONTINUE", "SCORES", "REPLAYS", "SETTINGS", "QUIT"][*choice as usize];
            ui.canvas.rect(area, ui.palette.panel()).round(10.0).crisp();
            ui.canvas.text(
                area.centre(),
                Text::large(
                    16.0,
                    if focused {
                        ui.palette.ink
                    } else {
                        ui.palette.muted()
                    },
                )
                .centred(),
                label,
            );
            let chosen = ui.took_click(area) || focused && ui.took(Nav::Confirm);
            go = match (choice, &self.suspended) {
                _ if !ui.answer(chosen, sounds::CHOOSE) => go,
                (Choice::Continue, Some(run)) => {
                    Go::try_to(context, Play::resume(context, run.clone()))
                }
                (Choice::Continue, None) => go,
                (Choice::Scores, _) => Go::to(ScoreTables::new(context, self.game, None)),
                (Choice::Replays, _) => Go::to(Replays::new(context)),
                (Choice::Settings, _) => Go::to(SettingsScreen::new(None)),
                (Choice::Quit, _) => Go::Quit,
            };
        }
        cursor
            .into_iter()
            .for_each(|area| self.buttons.draw_cursor(ui, area, ui.palette.accent));
        go
    }

    fn caption(&self, context: &Context) -> String {
        let title = |run: &Suspended| {
            let info = context
                .games
                .iter()
                .find(|game| game.info.id == run.game)?
                .info;
            Some(format!(
                "Back to {}: {}, just where you left it.",
                info.title,
                info.mode(&run.mode).ok()?.title
            ))
        };
        match self.on_buttons.then(|| self.choices()[self.buttons.focus]) {
            None => context.games[self.game].info.tagline.into(),
            Some(Choice::Continue) => self.suspended.as_ref().and_then(title).unwrap_or_default(),
            Some(Choice::Scores) => "The ten best of every mode.".into(),
            Some(Choice::Replays) => "Every run is recorded. Watch one, or take it over.".into(),
            Some(Choice::Settings) => "Picture, sound, comfort, handling and controls.".into(),
            Some(Choice::Quit) => "Lights off.".into(),
        }
    }
}

impl Screen for Front {
    fn come_up(&mut self, context: &mut Context) {
        self.suspended = Self::latest_suspended(context);
        self.buttons.focus = self.buttons.focus.min(self.choices().len() - 1);
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        self.steer(ui);
        draw_night(ui);
        ui.arriving(ui.age, |ui| {
            let from_cabinets = self.cabinets(context, ui);
            let from_buttons = self.buttons(context, ui);
            let (at, style) = (
                vec2(ui.page.w / 2.0, ui.by_shape(616.0, 905.0)),
                Text::small(32.0, ui.palette.ink),
            );
            let style = style.centred().within(ui.page.w - 60.0);
            let width = ui.canvas.text(at, style, self.caption(context));
            ui.canvas
                .rect(Rect::around(at, vec2(width, 14.0)), ui.palette.background)
                .blur(22.0);
            if matches!(from_cabinets, Go::Stay) {
                from_buttons
            } else {
                from_cabinets
            }
        })
    }
}

fn draw_night(ui: &mut Ui) {
    let (palette, bounds, horizon) = (Palette::ARCADE, ui.bounds, ui.by_shape(430.0, 700.0));
    let (logo, size) = (
        vec2(ui.page.w / 2.0, ui.by_shape(118.0, 210.0)),
        ui.by_shape(96.0, 72.0),
    );
    let canvas = &mut *ui.canvas;
    canvas.clear(palette.background);
    canvas.stars(
        Rect {
            h: horizon - bounds.y,
            ..bounds
        },
        palette.ink,
        vec2(ui.drift * 5.0, 0.0),
        ui.drift,
    );
    canvas.sun(logo + vec2(0.0, 150.0), 250.0, horizon, SUN);
    canvas
        .rect(
            Rect {
                y: horizon - 70.0,
                h: 70.0,
                ..bounds
            },
            palette.trim.alpha(0.3),
        )
        .fade(-1.0)
        .additive();
    canvas.floor_grid(
        Rect {
            y: horizon,
            h: bounds.bottom() - horizon,
            ..bounds
        },
        palette.trim.alpha(0.6),
        vec2(0.0, ui.drift * 0.6),
    );
    canvas.tube(
        vec2(bounds.x, horizon),
        vec2(bounds.right(), horizon),
        2.0,
        palette.trim,
    );

    let style = |color| Text::large(size, color).centred();
    canvas.text(
        logo + vec2(0.0, size / 8.0),
        style(palette.background),
        "AFTERGLOW",
    );
    canvas.text(
        logo + vec2(0.0, size / 16.0),
        style(palette.trim).glow(0.9 * ease::out(ui.age)),
        "AFTERGLOW",
    );
    canvas.text(logo, style(Color::hex(0xfff3fb)), "AFTERGLOW");
}

fn draw_cabinet(canvas: &mut Canvas, info: &Info, lift: f32) {
    let (palette, lit) = (info.palette, 0.45 + 0.55 * lift);
    let neon = palette
        .background
        .mix(palette.accent.mix(palette.trim, 1.0 - lift), lit);
    // Only round the glass: what the game covers would be shaded for nothing.
    let (body, hole) = (
        Palette::ARCADE.background.mix(palette.trim, 0.1),
        GLASS.grow(-1.0),
    );
    let sides = [
        Rect {
            x: CABINET.x,
            w: hole.x - CABINET.x,
            ..hole
        },
        Rect {
            x: hole.right(),
            w: CABINET.right() - hole.right(),
            ..hole
        },
    ];
    canvas
        .rect(
            Rect {
                h: hole.y - CABINET.y,
                ..CABINET
            },
            body,
        )
        .crisp();
    sides
        .into_iter()
        .for_each(|side| _ = canvas.rect(side, body).shade(0.45).crisp());
    canvas
        .rect(
            Rect {
                y: hole.bottom(),
                h: CABINET.bottom() - hole.bottom(),
                ..CABINET
            },
            body.mix(Color::BLACK, 0.45),
        )
        .crisp();
    canvas.tube_frame(CABINET, 2.0 + lift, neon);
    canvas
        .rect(GLASS.grow(3.0), palette.background.mix(palette.trim, 0.4))
        .round(4.0)
        .outline(2.0);
    let marquee = Text::large(
        32.0,
        palette.background.mix(
            palette.neon.mix(Color::WHITE, 0.25 * lift),
            0.7 + 0.3 * lift,
        ),
    );
    canvas.text(
        vec2(0.0, -146.0),
        marquee.centred().glow(lit).within(GLASS.w),
        info.title,
    );

    let stick = vec2(-104.0, 160.0);
    canvas
        .rect(Rect::around(stick, vec2(44.0, 10.0)), Color::BLACK)
        .round(5.0);
    canvas.line(stick, stick - vec2(0.0, 16.0), 4.0, palette.muted());
    canvas.circle(stick - vec2(0.0, 19.0), 9.0, neon).shade(0.4);
    for (button, color) in [palette.accent, palette.trim, SUN[1]]
        .into_iter()
        .enumerate()
    {
        let centre = vec2(48.0 + 40.0 * button as f32, 152.0);
        canvas
            .rect(
                Rect::around(centre, vec2(26.0, 16.0)),
                palette.background.mix(color, lit),
            )
            .round(8.0)
            .shade(0.4);
    }
}
