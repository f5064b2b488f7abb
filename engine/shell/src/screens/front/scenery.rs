//! The night sky behind the front screen, and the cabinets that stand in it.

use afterglow_core::ui::Ui;
use afterglow_core::{Canvas, Color, Info, Palette, Rect, Text, ease, vec2};

/// One cabinet, about its centre.
pub(super) const CABINET: Rect = Rect::new(-172.0, -180.0, 344.0, 360.0);
/// The part of a cabinet that shows its game.
pub(super) const GLASS: Rect = Rect::new(-156.0, -110.0, 312.0, 228.0);
const SUN: [Color; 2] = [Color::hex(0x6a1170), Color::hex(0xff7a3d)];
const NAME: &str = "AFTERGLOW";

pub(super) fn draw_night(ui: &mut Ui) {
    let palette = Palette::ARCADE;
    let bounds = ui.bounds;
    let drift = ui.drift();
    let horizon = ui.by_shape(430.0, 700.0);
    let logo = vec2(ui.page.w / 2.0, ui.by_shape(118.0, 210.0));
    let logo_size = ui.by_shape(96.0, 72.0);
    let sky = Rect {
        h: horizon - bounds.y,
        ..bounds
    };
    let haze = Rect {
        y: horizon - 70.0,
        h: 70.0,
        ..bounds
    };
    let floor = Rect {
        y: horizon,
        h: bounds.bottom() - horizon,
        ..bounds
    };

    let canvas = &mut *ui.canvas;
    canvas.clear(palette.background);
    canvas.stars(sky, palette.ink, vec2(drift * 5.0, 0.0), drift);
    canvas.sun(logo + vec2(0.0, 150.0), 250.0, horizon, SUN);
    canvas
        .rect(haze, palette.trim.alpha(0.3))
        .fade(-1.0)
        .additive();
    canvas.floor_grid(floor, palette.trim.alpha(0.6), vec2(0.0, drift * 0.6));
    canvas.tube(
        vec2(bounds.x, horizon),
        vec2(bounds.right(), horizon),
        2.0,
        palette.trim,
    );

    // The name is its shadow, its glow and its face, one above the other.
    let style = |color| Text::large(logo_size, color).centred();
    canvas.text(
        logo + vec2(0.0, logo_size / 8.0),
        style(palette.background),
        NAME,
    );
    canvas.text(
        logo + vec2(0.0, logo_size / 16.0),
        style(palette.trim).glow(0.9 * ease::out(ui.age)),
        NAME,
    );
    canvas.text(logo, style(Color::hex(0xfff3fb)), NAME);
}

/// `lift` is how far it has stepped forward, from 0 to 1.
pub(super) fn draw_cabinet(canvas: &mut Canvas, info: &Info, lift: f32, title_opacity: f32) {
    let palette = info.palette;
    let brightness = 0.45 + 0.55 * lift;
    let neon = palette
        .background
        .mix(palette.accent.mix(palette.trim, 1.0 - lift), brightness);
    draw_body(canvas, Palette::ARCADE.background.mix(palette.trim, 0.1));
    canvas.tube_frame(CABINET, 2.0 + lift, neon);
    canvas
        .rect(GLASS.grow(3.0), palette.background.mix(palette.trim, 0.4))
        .round(4.0)
        .outline(2.0);

    let marquee = Text::large(32.0, palette.neon.mix(Color::WHITE, 0.2 + 0.2 * lift));
    canvas.faded(title_opacity, |canvas| {
        canvas.text(
            vec2(0.0, -146.0),
            marquee.centred().glow(brightness).within(GLASS.w),
            info.title,
        )
    });

    let stick = vec2(-104.0, 160.0);
    canvas
        .rect(Rect::around(stick, vec2(44.0, 10.0)), Color::BLACK)
        .round(5.0);
    canvas.line(stick, stick - vec2(0.0, 16.0), 4.0, palette.muted());
    canvas.circle(stick - vec2(0.0, 19.0), 9.0, neon).shade(0.4);
    for (index, color) in [palette.accent, palette.trim, SUN[1]]
        .into_iter()
        .enumerate()
    {
        let button = Rect::around(vec2(48.0 + 40.0 * index as f32, 152.0), vec2(26.0, 16.0));
        canvas
            .rect(button, palette.background.mix(color, brightness))
            .round(8.0)
            .shade(0.4);
    }
}

/// Only the parts round the glass are drawn, because what the game covers would be wasted fill.
fn draw_body(canvas: &mut Canvas, color: Color) {
    let hole = GLASS.grow(-1.0);
    let top = Rect {
        h: hole.y - CABINET.y,
        ..CABINET
    };
    let left = Rect {
        x: CABINET.x,
        w: hole.x - CABINET.x,
        ..hole
    };
    let right = Rect {
        x: hole.right(),
        w: CABINET.right() - hole.right(),
        ..hole
    };
    let bottom = Rect {
        y: hole.bottom(),
        h: CABINET.bottom() - hole.bottom(),
        ..CABINET
    };
    canvas.rect(top, color).crisp();
    canvas.rect(left, color).shade(0.45).crisp();
    canvas.rect(right, color).shade(0.45).crisp();
    canvas.rect(bottom, color.mix(Color::BLACK, 0.45)).crisp();
}
