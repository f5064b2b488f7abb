//! The row of buttons that shows while the mouse or a finger is in use.

use afterglow_core::host::prelude::*;
use afterglow_core::{Canvas, Color, Palette, Rect, Text, Vec2, vec2};

use super::WARNING;
use crate::Preset;
use crate::context::Context;
use crate::devices::{Control, Event, Phase};
use crate::store::options::{MUSIC, MUTE};

/// Seconds that it stays after the mouse has stopped.
const LINGER: f32 = 3.0;
const SIDE: f32 = 46.0;

/// What a button of the toolbar, or a shortcut key, does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Pause,
    Restart,
    Guide,
    Mute,
    Music,
    Performance,
    Fullscreen,
    Screenshot,
    FrameTimes,
}

#[derive(Default)]
pub(crate) struct Toolbar {
    /// Seconds until it hides.
    shown_for: f32,
    mouse: Vec2,
    /// In pixels, as they were last drawn.
    buttons: Vec<(Rect, Tool)>,
}

impl Toolbar {
    pub fn is_shown(&self) -> bool {
        self.shown_for > 0.0
    }

    fn tool_at(&self, pixel: Vec2) -> Option<Tool> {
        self.buttons
            .iter()
            .find(|(area, _)| area.contains(pixel))
            .map(|(_, tool)| *tool)
    }

    pub fn is_pointed_at(&self) -> bool {
        self.tool_at(self.mouse).is_some()
    }

    /// The tool that an event presses, if any.
    pub fn event(&mut self, event: Event) -> Option<Tool> {
        match event {
            Event::Pointer(at) => (self.mouse, self.shown_for) = (at, LINGER),
            Event::Press {
                control: Control::Key("MouseLeft"),
                ..
            } => return self.tool_at(self.mouse),
            Event::Touch {
                phase: Phase::Down,
                at,
                ..
            } => return self.tool_at(at),
            _ => {}
        }
        None
    }

    /// `own` are the tools of the screen, which come before those that are always there.
    pub fn draw(&mut self, canvas: &mut Canvas, context: &Context, own: &[Tool], seconds: f32) {
        self.shown_for = if self.is_pointed_at() {
            LINGER
        } else {
            self.shown_for - seconds
        };
        self.buttons.clear();
        if !self.is_shown() && !context.devices.touched {
            return;
        }
        let ((_, bounds), palette) = (super::fit(canvas), Palette::ARCADE);
        let tools =
            own.iter()
                .chain(&[Tool::Mute, Tool::Music, Tool::Performance, Tool::Fullscreen]);
        for (index, &tool) in tools.rev().enumerate() {
            let area = Rect::new(
                bounds.right() - 6.0 - SIDE * (index + 1) as f32,
                bounds.y + 6.0,
                SIDE,
                SIDE,
            );
            let pixels = Rect::around(
                (area.centre() - canvas.space().to_units(Vec2::ZERO)) / canvas.pixel(),
                area.size() / canvas.pixel(),
            );
            self.buttons.push((pixels, tool));
            let pointed = pixels.contains(self.mouse);
            canvas
                .rect(
                    area.grow(-2.0),
                    palette
                        .panel()
                        .mix(palette.accent, if pointed { 0.25 } else { 0.04 })
                        .alpha(0.9),
                )
                .round(9.0);

            let lit = tool == Tool::Performance && context.preset() == Preset::Low;
            let settings = &context.store.settings.general;
            let struck = tool == Tool::Mute && settings.switch(MUTE)
                || tool == Tool::Music && !settings.switch(MUSIC);
            canvas.moved(area.centre(), 1.0, |canvas| {
                draw_icon(
                    canvas,
                    tool,
                    if lit { palette.accent } else { palette.muted() },
                );
                struck.then(|| canvas.line(vec2(-13.0, 13.0), vec2(13.0, -13.0), 3.0, WARNING));
            });
            if pointed {
                let style = Text::small(26.0, palette.ink).right();
                let (anchor, width) = (
                    vec2(bounds.right() - 18.0, area.bottom() + 20.0),
                    canvas.text_width(style, hint(tool)),
                );
                canvas
                    .rect(
                        Rect::new(anchor.x - width, anchor.y - 6.0, width, 12.0).grow(10.0),
                        palette.panel(),
                    )
                    .round(8.0);
                canvas.text(anchor, style, hint(tool));
            }
        }
    }
}

fn hint(tool: Tool) -> &'static str {
    match tool {
        Tool::Pause => "Pause (Esc)",
        Tool::Restart => "Hold to restart (R)",
        Tool::Guide => "Guide (H)",
        Tool::Mute => "Sound (M)",
        Tool::Music => "Music (N)",
        Tool::Performance => "Performance mode (G)",
        Tool::Fullscreen => "Full screen (F11)",
        Tool::Screenshot | Tool::FrameTimes => "",
    }
}

fn draw_icon(canvas: &mut Canvas, tool: Tool, color: Color) {
    let strokes: &[&[[i8; 2]]] = match tool {
        Tool::Pause => &[&[[-5, -9], [-5, 9]], &[[5, -9], [5, 9]]],
        Tool::Restart => &[
            &[
                [-9, 4],
                [-4, 9],
                [4, 9],
                [9, 4],
                [9, -4],
                [4, -9],
                [-4, -9],
                [-9, -3],
            ],
            &[[-10, -10], [-9, -3], [-2, -3]],
        ],
        Tool::Mute => &[
            &[
                [-11, -4],
                [-6, -4],
                [1, -10],
                [1, 10],
                [-6, 4],
                [-11, 4],
                [-11, -4],
            ],
            &[[7, -6], [10, 0], [7, 6]],
        ],
        Tool::Guide => &[
            &[[-6, -5], [-3, -10], [3, -10], [6, -5], [0, 0], [0, 3]],
            &[[0, 9], [0, 10]],
        ],
        Tool::Music => &[
            &[[-9, 8], [-5, 8], [-5, -7], [8, -10], [8, 5], [4, 5]],
            &[[-9, 10], [-6, 10]],
            &[[4, 7], [7, 7]],
        ],
        Tool::Performance => &[&[[4, -12], [-6, 1], [6, -1], [-4, 12]]],
        Tool::Fullscreen => &[
            &[[-10, -1], [-10, -9], [-2, -9]],
            &[[10, 1], [10, 9], [2, 9]],
        ],
        Tool::Screenshot | Tool::FrameTimes => &[],
    };
    for pair in strokes.iter().flat_map(|stroke| stroke.array_windows()) {
        let [from, to] = pair.map(|[x, y]| vec2(x.into(), y.into()));
        canvas.line(from, to, 3.0, color);
    }
}
