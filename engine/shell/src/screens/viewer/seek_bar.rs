//! The bar that shows where in the replay the viewer is, with the review's marks on it.

use afterglow_core::review::Note;
use afterglow_core::ui::{Nav, Ui};
use afterglow_core::{Clock, Rect, TICK_RATE, Text, vec2};

use super::marks::draw_mark;

/// How far left and right move along the bar.
const SEEK_TICKS: u32 = 5 * TICK_RATE;
/// A press this near to a mark is meant for it.
const MARK_REACH: f32 = 7.0;

pub(super) enum Seek {
    Tick(u32),
    /// An index into the notes.
    Note(usize),
}

pub(super) struct SeekBar<'a> {
    pub row: Rect,
    pub tick: u32,
    pub length: u32,
    pub speed: f32,
    pub notes: &'a [Note],
    pub has_focus: bool,
}

impl SeekBar<'_> {
    /// Draws it, and returns where the player wants to go.
    pub fn frame(&self, ui: &mut Ui) -> Option<Seek> {
        self.draw(ui);
        let is_pressed = (ui.is_dragging() && ui.points_at(self.row)) || ui.took_click(self.row);
        if is_pressed && let Some(pointer) = ui.pointer() {
            return Some(self.seek_at(pointer.x));
        }
        if self.has_focus && ui.took(Nav::Left) {
            return Some(Seek::Tick(self.tick.saturating_sub(SEEK_TICKS)));
        }
        if self.has_focus && ui.took(Nav::Right) {
            return Some(Seek::Tick(self.tick + SEEK_TICKS));
        }
        None
    }

    fn bar(&self) -> Rect {
        Rect {
            x: self.row.x + 130.0,
            w: self.row.w - 260.0,
            ..self.row
        }
    }

    fn share(&self, tick: u32) -> f32 {
        tick as f32 / self.length.max(1) as f32
    }

    fn seek_at(&self, x: f32) -> Seek {
        let bar = self.bar();
        let distance = |index: usize| (bar.at(self.share(self.notes[index].tick), 0.5).x - x).abs();
        let nearest =
            (0..self.notes.len()).min_by(|one, other| distance(*one).total_cmp(&distance(*other)));
        match nearest {
            Some(index) if distance(index) <= MARK_REACH => Seek::Note(index),
            _ => Seek::Tick(((x - bar.x) / bar.w * self.length as f32) as u32),
        }
    }

    fn draw(&self, ui: &mut Ui) {
        let bar = self.bar();
        let here = bar.at(self.share(self.tick), 0.5);
        let track = ui.palette.muted().alpha(0.4);
        ui.canvas
            .line(bar.at(0.0, 0.5), bar.at(1.0, 0.5), 4.0, track);
        ui.canvas
            .tube(bar.at(0.0, 0.5), here, 4.0, ui.palette.accent);
        for note in self.notes {
            draw_mark(ui, bar.at(self.share(note.tick), 0.5), note.kind);
        }
        if self.notes.is_empty() {
            ui.canvas.circle(here, 9.0, ui.palette.ink);
        } else {
            // A ring leaves the mark under it in sight.
            ui.canvas.circle(here, 14.0, ui.palette.ink).outline(3.0);
        }
        let style = Text::small(26.0, ui.palette.ink).centred().within(116.0);
        let inset = vec2(62.0, 0.0);
        ui.canvas.text(
            self.row.at(0.0, 0.5) + inset,
            style,
            Clock(self.tick.into()),
        );
        ui.canvas.text(
            self.row.at(1.0, 0.5) - inset,
            style,
            format_args!("{:#} {}x", Clock(self.length.into()), self.speed),
        );
    }
}
