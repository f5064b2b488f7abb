//! Choosing a pack of levels, and a level in it, beside a live preview.

use afterglow_core::ui::{Menu, Nav, Ui, WARNING, sounds};
use afterglow_core::{
    Cabinet, Demo, Files, Page, Progress, Rect, Request, Setup, Text, Visit, vec2,
};

use crate::course::has_star;
use crate::game::Breakout;
use crate::levels::{LevelFile, Pack, list_packs};
use crate::options::{LEVEL, PACK};

/// The rows that the shoulders jump by.
const JUMP: usize = 10;
/// A longer title or author would be drawn too small to read.
const LONGEST_NAME: usize = 44;
const PREVIEW_CPU: u8 = 7;
const DIAL_HEIGHT: f32 = 44.0;

#[derive(Default)]
pub struct PackPage {
    /// The mode and the options that were chosen on the way here.
    setup: Setup,
    progress: Progress,
    packs: Vec<Row>,
    menu: Menu,
    selection: Option<Selection>,
}

struct Row {
    pack: Pack,
    /// What the list says beside the pack's name. A file is only read once its row is in view.
    tally: Option<String>,
}

/// A pack's file, and how far the player has come in it.
struct Contents {
    file: LevelFile,
    /// Whether each level has been cleared.
    cleared: Vec<bool>,
}

impl Contents {
    fn read(pack: &Pack, files: &dyn Files, progress: &Progress) -> Result<Self, String> {
        let file = pack.read(files)?;
        let is_cleared = |(number, level)| has_star(progress, &pack.name, number, level);
        let cleared = (1..).zip(&file.levels).map(is_cleared).collect();
        Ok(Self { file, cleared })
    }

    fn tally(&self) -> String {
        let count = self.cleared.len();
        let done = self.cleared.iter().filter(|cleared| **cleared).count();
        if done == count {
            format!("★ {count}")
        } else {
            format!("{done}/{count}")
        }
    }
}

/// The level that would be played. Both numbers count from 0.
struct Selection {
    pack: usize,
    level: usize,
    contents: Result<Contents, String>,
    /// A pack with an error has none.
    preview: Option<Demo>,
}

impl Page for PackPage {
    fn enter(&mut self, visit: &Visit) {
        self.setup = visit.setup.clone();
        self.selection = None;
        let packs = list_packs(visit.files).into_iter();
        self.packs = packs.map(|pack| Row { pack, tally: None }).collect();
        self.progress = visit.progress.clone();
    }

    fn frame(&mut self, ui: &mut Ui, files: &mut dyn Files) -> Request {
        ui.begin_page("PACKS");
        let is_chosen = ui.arriving(ui.age, |ui| {
            let mut content = ui.content().grow(-2.0);
            let mut preview = if ui.is_tall() {
                content.cut_top(500.0)
            } else {
                content.cut_right(688.0)
            };
            content.cut_right(ui.by_shape(38.0, 6.0));
            let caption = preview.cut_bottom(ui.by_shape(78.0, 56.0) + ui.target(DIAL_HEIGHT));
            content.cut_top(ui.by_shape(8.0, 14.0));
            let mut is_row_chosen = self.draw_list(ui, files, content);
            let mut pack = self.menu.focus;
            // In a tall window the way to the dial crosses other rows. So a first click picks a
            // pack, and only a second one plays it.
            if let Some(selection) = &self.selection
                && (ui.is_tall() || ui.is_for_fingers())
                && ui.pointer().is_some()
            {
                if is_row_chosen {
                    is_row_chosen = pack == selection.pack;
                } else {
                    pack = selection.pack;
                }
            }
            self.pick_level(ui, files, pack, dial_in(ui, caption));
            self.draw_preview(ui, preview, caption);
            is_row_chosen || ui.took_click(preview)
        });
        if ui.end_page() {
            return Request::Close;
        }
        match &self.selection {
            Some(selection) if is_chosen && selection.preview.is_some() => {
                Request::Play(self.setup_for(selection.pack, selection.level))
            }
            _ => Request::Stay,
        }
    }
}

impl PackPage {
    fn setup_for(&self, pack: usize, level: usize) -> Setup {
        let mut setup = self.setup.clone();
        setup.options.set_text(PACK, &self.packs[pack].pack.path);
        setup.options.set_number(LEVEL, level as u32 + 1);
        setup
    }

    /// Returns whether a pack was chosen.
    fn draw_list(&mut self, ui: &mut Ui, files: &dyn Files, area: Rect) -> bool {
        if ui.took(Nav::Next) {
            self.menu.focus = (self.menu.focus + JUMP).min(self.packs.len().saturating_sub(1));
        } else if ui.took(Nav::Previous) {
            self.menu.focus = self.menu.focus.saturating_sub(JUMP);
        }
        let help = if self.packs.len() == 1 {
            ui.by_platform(
                "Put level files in the data folder's levels/, or install LBreakout's sets.",
                "Add more packs under YOUR LEVELS, on the screen before this.",
            )
        } else if ui.is_for_fingers() {
            "The arrows pick a level. Tap its picture to play it."
        } else {
            ui.by_device(
                "Left and right pick a level. Q and E jump ten packs.",
                "Left and right pick a level. The shoulders jump ten packs.",
            )
        };
        ui.list(&mut self.menu, area, |list| {
            let mut is_chosen = false;
            list.rows(self.packs.len(), |list, index| {
                let row = &mut self.packs[index];
                let tally = row.tally.get_or_insert_with(|| {
                    Contents::read(&row.pack, files, &self.progress)
                        .map_or("error".into(), |contents| contents.tally())
                });
                is_chosen |= list.columns(&[(0.0, &row.pack.name), (0.78, tally)], help);
            });
            is_chosen
        })
    }

    /// Starts at a pack's first uncleared level, and follows the dial from there.
    fn pick_level(&mut self, ui: &mut Ui, files: &dyn Files, pack: usize, dial: Rect) {
        let Some(row) = self.packs.get(pack) else {
            return;
        };
        let (contents, shown, mut preview) = match self.selection.take() {
            Some(old) if old.pack == pack => (old.contents, Some(old.level), old.preview),
            _ => (Contents::read(&row.pack, files, &self.progress), None, None),
        };
        let cleared = contents
            .as_ref()
            .map_or(&[][..], |contents| &contents.cleared);
        let first_uncleared = cleared.iter().position(|cleared| !cleared);
        let mut level = shown.or(first_uncleared).unwrap_or(0);
        let count = cleared.len().max(1);
        let arrow = |across| Rect::around(dial.at(across, 0.5), vec2(160.0, dial.h + 8.0));
        if ui.took_click(arrow(0.9)) || ui.took(Nav::Right) {
            level = (level + 1) % count;
            ui.play(sounds::TURN);
        } else if ui.took_click(arrow(0.1)) || ui.took(Nav::Left) {
            level = (level + count - 1) % count;
            ui.play(sounds::TURN);
        }
        if shown != Some(level) {
            let mut setup = self.setup_for(pack, level);
            for seat in &mut setup.seats {
                seat.cpu = Some(PREVIEW_CPU);
            }
            preview = Demo::new(Cabinet::of::<Breakout>(), &setup, files).ok();
        }
        self.selection = Some(Selection {
            pack,
            level,
            contents,
            preview,
        });
    }

    fn draw_preview(&mut self, ui: &mut Ui, area: Rect, caption: Rect) {
        let Some(selection) = &mut self.selection else {
            return;
        };
        ui.canvas.tube_frame(area.grow(1.0), 2.0, ui.palette.trim);
        let Contents { file, cleared } = match &selection.contents {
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
        let level = &levels[selection.level];
        let star = if cleared[selection.level] { '★' } else { ' ' };
        let label = format!(
            "{} of {} {star} {}",
            selection.level + 1,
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
        if let Some(preview) = &mut selection.preview {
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
