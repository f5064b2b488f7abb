//! The row of buttons that shows while the mouse or a finger is in use.

use afterglow_core::host::Control;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Canvas, Color, Palette, Rect, Text, Vec2, vec2};

use crate::input::{Event, Phase};

/// How long it stays after the mouse has stopped.
const LINGER_SECONDS: f32 = 3.0;
const BUTTON_SIZE: f32 = 46.0;
const MARGIN: f32 = 6.0;
/// These are there on every screen, after the screen's own.
const COMMON_TOOLS: &[Tool] = &[Tool::Mute, Tool::Music, Tool::Performance, Tool::Fullscreen];

/// What a button of the toolbar, or a shortcut key, does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Pause,
    Restart,
    /// A restart that needs no hold.
    Retry,
    Guide,
    Mute,
    Music,
    Performance,
    Fullscreen,
    Screenshot,
    FrameTimes,
}

/// What the buttons have to show.
pub(crate) struct ToolbarState {
    pub screen_tools: &'static [Tool],
    pub is_muted: bool,
    pub has_music: bool,
    pub is_performance_mode: bool,
    /// A finger cannot hover, so once one has been used the toolbar stays.
    pub is_pinned: bool,
    /// Whether a click is meant for the game, wherever the mouse is.
    pub is_mouse_in_play: bool,
}

#[derive(Default)]
pub(crate) struct Toolbar {
    seconds_left: f32,
    mouse: Vec2,
    /// Whether a finger was used more lately than the mouse.
    is_for_finger: bool,
    /// In pixels, as they were last drawn.
    buttons: Vec<(Rect, Tool)>,
}

impl Toolbar {
    pub fn is_shown(&self) -> bool {
        self.seconds_left > 0.0
    }

    fn tool_at(&self, pixel: Vec2) -> Option<Tool> {
        let button = self.buttons.iter().find(|(area, _)| area.contains(pixel));
        button.map(|(_, tool)| *tool)
    }

    fn is_pointed_at(&self) -> bool {
        self.tool_at(self.mouse).is_some()
    }

    /// The tool that an event presses, if any.
    pub fn event(&mut self, event: Event, is_mouse_in_play: bool) -> Option<Tool> {
        match event {
            Event::Pointer(at) => {
                self.is_for_finger = false;
                self.mouse = at;
                self.seconds_left = LINGER_SECONDS;
                None
            }
            Event::Press {
                control: Control::Key("MouseLeft"),
                ..
            } if !is_mouse_in_play => self.tool_at(self.mouse),
            Event::Touch {
                phase: Phase::Down,
                at,
                ..
            } => {
                self.is_for_finger = true;
                self.tool_at(at)
            }
            _ => None,
        }
    }

    pub fn frame(&mut self, ui: &mut Ui, state: &ToolbarState) {
        self.seconds_left -= ui.seconds;
        if self.is_pointed_at() {
            self.seconds_left = LINGER_SECONDS;
        }
        self.buttons.clear();
        if state.is_mouse_in_play && !self.is_for_finger && !ui.is_for_fingers() {
            self.seconds_left = 0.0;
            return;
        }
        if !self.is_shown() && !state.is_pinned {
            return;
        }

        let size = ui.target(BUTTON_SIZE);
        let margin = if ui.is_for_fingers() { 0.0 } else { MARGIN };
        let mut area = Rect::new(ui.bounds.right() - margin, ui.bounds.y + margin, size, size);
        for &tool in state.screen_tools.iter().chain(COMMON_TOOLS).rev() {
            // A phone has no room for more, and the menus have the rest.
            if ui.is_for_fingers() && !matches!(tool, Tool::Pause | Tool::Retry) {
                continue;
            }
            area.x -= size;
            ui.canvas.note_target(area);
            let pixels = ui.canvas.space().cover(area);
            self.buttons.push((pixels, tool));
            let is_pointed_at = pixels.contains(self.mouse);
            draw_button(ui.canvas, area, tool, state, is_pointed_at);
            if is_pointed_at {
                draw_hint(ui, tool, area.bottom());
            }
        }
    }
}

fn draw_button(
    canvas: &mut Canvas,
    area: Rect,
    tool: Tool,
    state: &ToolbarState,
    is_pointed_at: bool,
) {
    let palette = Palette::ARCADE;
    let highlight = if is_pointed_at { 0.25 } else { 0.04 };
    canvas
        .rect(
            area.grow(-2.0 - (area.w - BUTTON_SIZE) / 6.0),
            palette.panel().mix(palette.accent, highlight).alpha(0.9),
        )
        .round(9.0);
    let is_lit = tool == Tool::Performance && state.is_performance_mode;
    let is_struck_out =
        (tool == Tool::Mute && state.is_muted) || (tool == Tool::Music && !state.has_music);
    canvas.moved(area.centre(), (area.w / BUTTON_SIZE).sqrt(), |canvas| {
        draw_icon(
            canvas,
            tool,
            if is_lit {
                palette.accent
            } else {
                palette.muted()
            },
        );
        if is_struck_out {
            canvas.line(vec2(-13.0, 13.0), vec2(13.0, -13.0), 3.0, WARNING);
        }
    });
}

fn draw_hint(ui: &mut Ui, tool: Tool, top: f32) {
    let hint = match tool {
        Tool::Pause => "Pause (Esc)",
        Tool::Restart => "Hold to restart",
        Tool::Retry => "Try again",
        Tool::Guide => "Guide (H)",
        Tool::Mute => "Sound (M)",
        Tool::Music => "Music (N)",
        Tool::Performance => "Performance mode (G)",
        Tool::Fullscreen => "Full screen (F11)",
        Tool::Screenshot | Tool::FrameTimes => return,
    };
    let palette = Palette::ARCADE;
    let style = Text::small(26.0, palette.ink).right();
    let anchor = vec2(ui.bounds.right() - 18.0, top + 20.0);
    let width = ui.canvas.text_width(style, hint);
    let backing = Rect::new(anchor.x - width, anchor.y - 6.0, width, 12.0).grow(10.0);
    ui.canvas.rect(backing, palette.panel()).round(8.0);
    ui.canvas.text(anchor, style, hint);
}

/// Each icon is a few strokes, and each stroke a list of points about the button's centre.
#[rustfmt::skip]
fn strokes(tool: Tool) -> &'static [&'static [[i8; 2]]] {
    match tool {
        Tool::Pause => &[&[[-5, -9], [-5, 9]], &[[5, -9], [5, 9]]],
        Tool::Restart | Tool::Retry => &[
            &[[-9, 4], [-4, 9], [4, 9], [9, 4], [9, -4], [4, -9], [-4, -9], [-9, -3]],
            &[[-10, -10], [-9, -3], [-2, -3]],
        ],
        Tool::Mute => &[
            &[[-11, -4], [-6, -4], [1, -10], [1, 10], [-6, 4], [-11, 4], [-11, -4]],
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
        Tool::Fullscreen => &[&[[-10, -1], [-10, -9], [-2, -9]], &[[10, 1], [10, 9], [2, 9]]],
        Tool::Screenshot | Tool::FrameTimes => &[],
    }
}

fn draw_icon(canvas: &mut Canvas, tool: Tool, color: Color) {
    for stroke in strokes(tool) {
        for pair in stroke.array_windows() {
            let [from, to] = pair.map(|[x, y]| vec2(x.into(), y.into()));
            canvas.line(from, to, 3.0, color);
        }
    }
}
