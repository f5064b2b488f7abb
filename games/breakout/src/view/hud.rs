//! The figures: a rail beside the field, or bands above and below it in a tall window.

use std::fmt::Display;

use afterglow_core::{
    Canvas, Clock, Color, Palette, Rect, Scene, TICK_RATE, Text, Thousands, Vec2, ease, vec2,
};

use super::capsules;
use super::colors::SUNSET;
use super::state::View;
use super::theme::Theme;
use crate::actions::PULL;
use crate::capsule::{Capsule, Power};
use crate::course::GAUNTLET_LEVELS;
use crate::game::{Breakout, FULL_METER};
use crate::gauntlet::TIME_LIMIT;
use crate::scoring::TOP_MULTIPLIER;

/// The HUD is laid out for a field of this size, and scaled to the real one.
pub const FIELD: Vec2 = vec2(800.0, 600.0);
pub const RAIL: f32 = 216.0;
/// A gauntlet's clock is shown for this many of its last ticks.
const TIME_WARNING: u32 = 10 * 60 * TICK_RATE;
const INNER: f32 = RAIL - 28.0;

/// The top centre of each part.
struct Places {
    level: Vec2,
    score: Vec2,
    best: Vec2,
    lives: Vec2,
    multiplier: Vec2,
    meter: Vec2,
    powers: Vec2,
    /// Powers stand in a column this long before another is begun.
    power_rows: usize,
}

impl View {
    /// `field` is in the HUD's own units.
    pub(super) fn draw_hud(
        &self,
        game: &Breakout,
        field: Vec2,
        tall: bool,
        canvas: &mut Canvas,
        scene: &Scene,
    ) {
        let palette = Theme::of(game).palette;
        let places = if tall {
            let [left, middle, right] = [0.15, 0.5, 0.85].map(|across| across * field.x);
            let above = -104.0;
            let below = field.y + 36.0;
            Places {
                level: vec2(left, above),
                score: vec2(middle, above),
                best: vec2(right, above),
                lives: vec2(left, below),
                multiplier: vec2(middle, below),
                meter: vec2(right, below),
                powers: vec2(left, below + 84.0),
                power_rows: 2,
            }
        } else {
            let rail = Rect::new(field.x + 24.0, -2.0, RAIL, field.y + 4.0);
            if !scene.look.lean {
                canvas
                    .rect(rail, palette.background.mix(Color::BLACK, 0.3).alpha(0.88))
                    .round(8.0);
            }
            canvas.tube(
                vec2(rail.x + 14.0, 96.0),
                vec2(rail.right() - 14.0, 96.0),
                1.5,
                palette.trim,
            );
            // The toolbar lies over the top of the rail.
            let [level, score, best, lives, multiplier, meter, powers] =
                [48.0, 120.0, 184.0, 242.0, 302.0, 366.0, 428.0].map(|y| vec2(rail.centre().x, y));
            Places {
                level,
                score,
                best,
                lives,
                multiplier,
                meter,
                powers,
                power_rows: 6,
            }
        };
        // A tall window shows the field smaller.
        let size = if tall { 28.0 } else { 24.0 };
        let plain = Text::large(size, palette.ink);
        let heading = Text::large(size, palette.trim)
            .centred()
            .glow(1.0)
            .or_narrow()
            .within(INNER);
        if game.gauntlet.is_some() {
            let level = format_args!("{}/{GAUNTLET_LEVELS}", game.levels.current);
            canvas.text(places.level, heading, level);
        } else if game.rules.extras {
            let level = format_args!("LEVEL {}", game.levels.current);
            canvas.text(places.level, heading, level);
        } else {
            canvas.text(places.level, heading, "BREAKOUT");
        }
        let title = &game.levels.title;
        canvas.text(
            places.level + vec2(0.0, 28.0),
            Text::small(26.0, palette.ink)
                .centred()
                .within(RAIL - 8.0)
                .at_least(26.0),
            title,
        );
        figure(
            canvas,
            &palette,
            places.score,
            "SCORE",
            Text::large(size, SUNSET).glow(0.7),
            Thousands(self.shown_score.round() as u64),
        );
        let ticks_left = TIME_LIMIT.saturating_sub(game.tick);
        if game.gauntlet.is_some() && ticks_left < TIME_WARNING {
            let left = format_args!("{:#}", Clock(ticks_left.into()));
            figure(canvas, &palette, places.best, "TIME LEFT", plain, left);
        } else {
            figure(
                canvas,
                &palette,
                places.best,
                "BEST",
                plain,
                Thousands(scene.best.unwrap_or(0).max(self.shown_score.round() as u64)),
            );
        }
        let heart = Text::large(size, palette.trim).glow(0.8);
        match game.scoring.lives as usize {
            lives @ ..=6 => figure(
                canvas,
                &palette,
                places.lives,
                "LIVES",
                heart,
                &"♥♥♥♥♥♥"[..lives * '♥'.len_utf8()],
            ),
            lives => figure(
                canvas,
                &palette,
                places.lives,
                "LIVES",
                heart,
                format_args!("♥x{lives}"),
            ),
        }
        if !game.rules.extras {
            figure(
                canvas,
                &palette,
                places.multiplier,
                "BRICKS",
                plain,
                game.wall.remaining(),
            );
            return figure(
                canvas,
                &palette,
                places.meter,
                "TIME",
                plain,
                format_args!("{:#}", Clock(game.tick.into())),
            );
        }
        let heat = (game.scoring.multiplier - 1) as f32 / (TOP_MULTIPLIER - 1) as f32;
        let style = Text::large(
            size,
            palette
                .ink
                .mix(SUNSET, heat * 2.0)
                .mix(palette.trim, heat * 2.0 - 1.0),
        )
        .glow(heat);
        let jolt = 1.0 + 0.4 * ease::decay((scene.time - self.broke_at) / 0.2);
        figure(
            canvas,
            &palette,
            places.multiplier,
            "MULTIPLIER",
            style.zoom(jolt),
            format_args!("x{}", game.scoring.multiplier),
        );
        figure(
            canvas,
            &palette,
            places.meter,
            format_args!("PULL {}", scene.prompt(0, PULL).unwrap_or("")),
            plain,
            "",
        );
        bar(
            canvas,
            Rect::around(places.meter + vec2(0.0, 26.0), vec2(INNER, 12.0)),
            game.pull_meter as f32 / FULL_METER as f32,
            palette.accent,
        );
        for (index, power) in Power::ALL
            .into_iter()
            .filter(|power| game.powers.has(*power))
            .enumerate()
        {
            let column = index / places.power_rows;
            let row = index % places.power_rows;
            draw_power(
                canvas,
                places.powers + vec2(0.35 * field.x * column as f32, 30.0 * row as f32),
                power,
                game.powers.left(power),
            );
        }
    }
}

fn figure(
    canvas: &mut Canvas,
    palette: &Palette,
    at: Vec2,
    label: impl Display,
    style: Text,
    value: impl Display,
) {
    canvas.text(
        at,
        Text::small(26.0, palette.accent.mix(palette.background, 0.15))
            .centred()
            .within(INNER),
        label,
    );
    canvas.text(
        at + vec2(0.0, 28.0),
        style.centred().or_narrow().within(INNER),
        value,
    );
}

fn bar(canvas: &mut Canvas, track: Rect, share: f32, color: Color) {
    canvas.rect(track, color.alpha(0.16)).round(4.0).crisp();
    if share > 0.0 {
        canvas
            .rect(
                Rect {
                    w: track.w * share,
                    ..track
                },
                color,
            )
            .round(4.0);
    }
}

/// A running power, over a bar of the time that it has left.
fn draw_power(canvas: &mut Canvas, at: Vec2, power: Power, left: u32) {
    let capsule = Capsule::Power(power);
    let row = Rect::around(at, vec2(INNER, 26.0));
    let color = capsules::color(capsule);
    bar(
        canvas,
        row,
        (left as f32 / power.duration() as f32).min(1.0),
        color.alpha(0.45),
    );
    capsules::draw_icon(canvas, row.at(0.1, 0.5), capsule, Color::WHITE);
    canvas.text(
        row.at(0.22, 0.5),
        Text::small(26.0, Color::WHITE),
        capsules::name(capsule),
    );
    canvas.text(
        row.at(0.97, 0.5),
        Text::small(26.0, Color::WHITE).right(),
        left.div_ceil(TICK_RATE),
    );
}
