//! The editor's main screen: the grid, the brushes and the buttons.

use afterglow_core::ui::{GridCursor, Nav, Panel, Ui, WARNING, sounds};
use afterglow_core::{Rect, Text};

use super::appraisal::Appraisal;
use super::controls::{Button, Control, Layout};
use super::document::Document;
use super::easel::{Easel, Tool};
use super::picture::{draw_level, draw_swatch, fit};

const LINE: f32 = 32.0;

pub struct Workbench {
    pub easel: Easel,
    pub panel: Panel<Control>,
    pub grid: GridCursor,
    pub appraisal: Appraisal,
}

impl Workbench {
    pub fn new(document: &Document) -> Self {
        Self {
            easel: Easel::default(),
            panel: Panel::at(Control::Grid),
            grid: GridCursor::at([6, 4]),
            appraisal: Appraisal::new(document.design().clone()),
        }
    }

    /// Draws all but the heading and the footer, and returns the button that was pressed.
    pub fn frame(&mut self, ui: &mut Ui, document: &mut Document) -> Option<Button> {
        self.turn_brush(ui);
        let mut layout = Layout::new(ui, self.easel.brush);
        let cursor = self.paint(ui, layout.grid, document);
        self.draw_status(ui, layout.status, document);
        self.draw_caption(ui, layout.caption);
        for &(control, area) in &layout.controls {
            self.draw_control(ui, control, area, document);
        }
        layout.controls.push((Control::Grid, cursor));
        let chosen = self.panel.frame(ui, &layout.controls);
        ui.help = match self.panel.focus {
            Control::Button(button) => button.words(&self.easel, document).1,
            Control::Grid if self.easel.tool == Tool::Line => {
                "Press at one end of the line, move, and let go at the other."
            }
            Control::Grid if self.easel.tool == Tool::Fill => {
                "Press on a cell to paint it, and all the like cells that touch it."
            }
            _ if ui.is_for_fingers() => "Drag to paint. Paint a brick again to erase it.",
            Control::Brush(_) => "Choose it, and paint with it on the grid.",
            Control::Grid => ui.by_device(
                "Click or Space paints, and erases. Q and E pick a brush. P plays.",
                "Confirm paints. Shoulders: brush. ◐: tool. ◓: drops. Start plays.",
            ),
        };
        match chosen? {
            Control::Button(button) => return Some(button),
            Control::Brush(brush) => self.easel.brush = brush,
            Control::Grid => {}
        }
        None
    }

    fn turn_brush(&mut self, ui: &mut Ui) {
        let palette = self.easel.brush.palette();
        let index = palette
            .iter()
            .position(|brush| *brush == self.easel.brush)
            .unwrap_or(0);
        for (nav, step) in [(Nav::Next, 1), (Nav::Previous, palette.len() - 1)] {
            if ui.took(nav) {
                self.easel.brush = palette[(index + step) % palette.len()];
                ui.play(sounds::TURN);
            }
        }
    }

    /// Answers strokes on the grid and draws it. It returns where the cursor's cell is.
    fn paint(&mut self, ui: &mut Ui, room: Rect, document: &mut Document) -> Rect {
        let size = [document.design().columns(), document.design().most_rows()];
        let area = fit(room, document.design());
        if ui.hovers_over(area) {
            self.panel.focus = Control::Grid;
        }
        if let Some(stroke) = self
            .grid
            .frame(ui, area, size, self.panel.focus == Control::Grid)
        {
            if stroke.is_new {
                self.panel.focus = Control::Grid;
                ui.play(sounds::TURN);
            }
            if self.easel.tool == Tool::Line {
                document.revert();
            }
            self.easel.paint(document.design_mut(), &stroke);
        }
        self.appraisal.follow(document.design());
        draw_level(
            ui.canvas,
            area,
            document.design(),
            &self.appraisal.sealed,
            self.easel.is_mirrored,
        );
        self.grid.area(area, size)
    }

    fn draw_status(&self, ui: &mut Ui, mut area: Rect, document: &Document) {
        let (findings, is_warning) = self.appraisal.describe();
        let title = &document.design().title;
        let file = if document.is_unsaved() {
            "A change saves it in"
        } else {
            "Saved in"
        };
        let lines = [
            (
                format!(
                    "{} of {}: {title:.36}",
                    document.level + 1,
                    document.count()
                ),
                ui.palette.accent,
            ),
            (findings, if is_warning { WARNING } else { ui.palette.ink }),
            (
                format!("{file} the pack {:.28}.", document.name),
                ui.palette.muted(),
            ),
        ];
        for (text, color) in lines {
            let style = Text::small(26.0, color).centred().within(area.w);
            ui.canvas.text(area.cut_top(LINE).centre(), style, text);
        }
    }

    fn draw_caption(&self, ui: &mut Ui, area: Rect) {
        // On a small phone the brushes take its room.
        if area.h < 2.0 * LINE {
            return;
        }
        let brush = match self.panel.focus {
            Control::Brush(brush) => brush,
            _ => self.easel.brush,
        };
        let (name, line) = brush.words();
        for (row, text, color) in [(0, name, ui.palette.accent), (1, line, ui.palette.ink)] {
            let style = Text::small(26.0, color).centred().within(area.w);
            ui.canvas
                .text(area.grow(-4.0).row(row, 2, 0.0).centre(), style, text);
        }
    }

    fn draw_control(&self, ui: &mut Ui, control: Control, target: Rect, document: &Document) {
        ui.note_target(target);
        let area = target.grow(-3.0);
        let has_focus = self.panel.focus == control;
        let is_on = match control {
            Control::Button(button) => {
                ui.button(area, button.words(&self.easel, document).0, has_focus);
                button == Button::Mirror && self.easel.is_mirrored
            }
            Control::Brush(brush) => {
                let style = ui.row(area, has_focus);
                draw_swatch(ui.canvas, area, brush, style);
                brush == self.easel.brush
            }
            Control::Grid => false,
        };
        if is_on {
            ui.canvas
                .rect(area, ui.palette.ink)
                .round(10.0)
                .outline(4.0);
        }
    }
}
