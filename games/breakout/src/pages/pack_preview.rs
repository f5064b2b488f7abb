//! The level that the list of packs would play, with a CPU playing it.

use afterglow_core::ui::{Nav, Ui, WARNING, sounds};
use afterglow_core::{Cabinet, Demo, Files, Rect, Setup, Text, vec2};

use super::catalog::Contents;
use crate::game::Breakout;
use crate::levels::Level;
use crate::options::{LEVEL, PACK};

/// A longer title or author would be drawn too small to read.
const LONGEST_NAME: usize = 44;
const PREVIEW_CPU: u8 = 7;
pub const DIAL_HEIGHT: f32 = 44.0;

pub struct Selection {
    pub path: String,
    /// Counted from 0.
    pub level: usize,
    contents: Result<Contents, String>,
    preview: Option<Demo>,
}

impl Selection {
    /// It starts at the first level that has not been cleared.
    pub fn new(path: String, contents: Result<Contents, String>) -> Self {
        let mut cleared = contents.iter().flat_map(|contents| &contents.cleared);
        let level = cleared.position(|cleared| !cleared).unwrap_or(0);
        Self {
            path,
            level,
            contents,
            preview: None,
        }
    }

    /// A pack with an error has none.
    pub fn chosen_level(&self) -> Option<&Level> {
        self.contents.as_ref().ok()?.file.levels.get(self.level)
    }

    pub fn setup(&self, base: &Setup) -> Setup {
        let mut setup = base.clone();
        setup.options.set_text(PACK, &self.path);
        setup.options.set_number(LEVEL, self.level as u32 + 1);
        setup
    }

    /// Follows the dial in the caption.
    pub fn pick_level(&mut self, ui: &mut Ui, caption: Rect, base: &Setup, files: &dyn Files) {
        let Ok(contents) = &self.contents else {
            return;
        };
        let count = contents.cleared.len();
        let dial = dial_in(ui, caption);
        let arrow = |across| Rect::around(dial.at(across, 0.5), vec2(160.0, dial.h + 8.0));
        for (across, nav, step) in [(0.9, Nav::Right, 1), (0.1, Nav::Left, count - 1)] {
            if ui.took_click(arrow(across)) || ui.took(nav) {
                self.level = (self.level + step) % count;
                self.preview = None;
                ui.play(sounds::TURN);
            }
        }
        if self.preview.is_none() {
            let mut setup = self.setup(base);
            for seat in &mut setup.seats {
                seat.cpu = Some(PREVIEW_CPU);
            }
            self.preview = Demo::new(Cabinet::of::<Breakout>(), &setup, files).ok();
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Rect, caption: Rect) {
        ui.canvas.tube_frame(area.grow(1.0), 2.0, ui.palette.trim);
        let Contents { file, cleared } = match &self.contents {
            Ok(contents) => contents,
            Err(cause) => {
                let style = Text::small(28.0, WARNING).centred();
                ui.canvas.rect(area, ui.palette.panel());
                ui.canvas
                    .paragraph(area.at(0.5, 0.4), area.w - 60.0, style, cause);
                return;
            }
        };
        let levels = &file.levels;
        let level = &levels[self.level];
        let star = if cleared[self.level] { '★' } else { ' ' };
        let label = format!(
            "{} of {} {star} {}",
            self.level + 1,
            levels.len(),
            shorten(&level.title)
        );
        let dial = dial_in(ui, caption);
        ui.canvas.rect(dial, ui.palette.panel()).round(10.0).crisp();
        ui.dial(dial, label, ui.palette.accent, true);
        if !level.author.is_empty() {
            let style = Text::small(28.0, ui.palette.muted())
                .centred()
                .within(area.w);
            ui.canvas.text(
                dial.at(0.5, 1.0) + vec2(0.0, 22.0),
                style,
                format_args!("by {}", shorten(&level.author)),
            );
        }
        if let Some(preview) = &mut self.preview {
            preview.frame(ui, area);
        }
        if let Some(warning) = file.warnings.first() {
            draw_warning(ui, area, warning);
        }
    }
}

fn draw_warning(ui: &mut Ui, mut preview: Rect, warning: &str) {
    let band = preview.cut_bottom(96.0);
    ui.canvas.layer();
    ui.canvas.rect(band, ui.palette.panel());
    let style = Text::small(26.0, WARNING).centred();
    ui.canvas.paragraph(
        band.at(0.5, 0.0) + vec2(0.0, 22.0),
        band.w - 40.0,
        style,
        warning,
    );
}

fn dial_in(ui: &Ui, mut caption: Rect) -> Rect {
    caption.cut_top(12.0);
    caption.cut_top(ui.target(DIAL_HEIGHT))
}

fn shorten(name: &str) -> String {
    name.chars().take(LONGEST_NAME).collect()
}
