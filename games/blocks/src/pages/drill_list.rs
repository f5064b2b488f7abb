//! Choosing a drill, and which way round to play it.

use afterglow_core::ui::{Menu, Nav, Ui, sounds};
use afterglow_core::{Files, Page, Progress, Rect, Request, Setup, Text, Visit, vec2};
use afterglow_well::MODERN;

use super::boards;
use super::picture::{draw_board, draw_fault, fit};
use crate::drill::{BUILT_IN, Drill, Kind};
use crate::options::MIRROR;
use crate::view::{describe_goal, skin};

/// The rows that the shoulders jump by.
const JUMP: usize = 10;
const LEAST_ROWS_SHOWN: usize = 8;

enum Source {
    BuiltIn(&'static str),
    File(String),
}

struct Row {
    source: Source,
    /// A file is read only once its row is in view.
    drill: Option<Result<Drill, String>>,
}

impl Row {
    fn bytes(&self, files: &dyn Files) -> Result<Vec<u8>, String> {
        match &self.source {
            Source::BuiltIn(text) => Ok(text.as_bytes().into()),
            Source::File(path) => files.read(path).map_err(|error| error.to_string()),
        }
    }

    fn read(&mut self, files: &dyn Files, is_mirrored: bool) -> &Result<Drill, String> {
        let drill = self.drill.take().unwrap_or_else(|| {
            self.bytes(files)
                .and_then(|bytes| Drill::parse(&bytes, is_mirrored))
        });
        self.drill.insert(drill)
    }

    /// What sort it is, and its title.
    fn labels(&self) -> (&'static str, &str) {
        match (&self.source, &self.drill) {
            (Source::File(_), Some(Ok(drill))) => ("YOURS", &drill.title),
            (Source::File(path), _) => ("FAULTY", boards::name_of(path)),
            (_, Some(Ok(drill))) => match drill.kind {
                Kind::Build | Kind::PerfectClear => ("OPENER", &drill.title),
                Kind::Puzzle => ("T-SPIN", &drill.title),
                Kind::Finesse => ("KEYS", &drill.title),
            },
            _ => ("", ""),
        }
    }
}

#[derive(Default)]
pub struct DrillList {
    /// The options that were chosen on the way here.
    setup: Setup,
    progress: Progress,
    rows: Vec<Row>,
    is_mirrored: bool,
    menu: Menu,
    /// The row whose picture is shown.
    shown: usize,
}

impl Page for DrillList {
    fn enter(&mut self, visit: &Visit) {
        self.setup = visit.setup.clone();
        self.progress = visit.progress.clone();
        let own = boards::sort_files(visit.files).1.into_iter();
        let built_in = BUILT_IN.iter().map(|(_, text)| Source::BuiltIn(text));
        let sources = own.map(Source::File).chain(built_in);
        self.rows = Vec::from_iter(sources.map(|source| Row {
            source,
            drill: None,
        }));
    }

    fn frame(&mut self, ui: &mut Ui, files: &mut dyn Files) -> Request {
        ui.begin_page("DRILLS");
        let is_chosen = ui.arriving(ui.age, |ui| {
            let mut rows = ui.content();
            let mut side = if ui.is_tall() {
                rows.cut_top(500.0)
            } else {
                rows.cut_right(520.0)
            };
            rows.cut_right(ui.by_shape(30.0, 0.0));
            rows.cut_top(ui.by_shape(0.0, 10.0));
            self.turn_mirror(ui, side.cut_bottom(ui.target(48.0)));
            let mut is_chosen = self.draw_list(ui, files, rows);
            // A finger has no other way to look at a drill than to tap it.
            let row = self.menu.focus.min(self.rows.len() - 1);
            is_chosen &= row == self.shown || !ui.is_for_fingers();
            self.shown = row;
            match self.rows[row].read(files, self.is_mirrored) {
                Ok(drill) => draw_preview(ui, side, drill),
                Err(cause) => {
                    draw_fault(ui, side, cause);
                    return false;
                }
            }
            is_chosen || ui.took_click(side)
        });
        if ui.end_page() {
            return Request::Close;
        }
        if is_chosen && let Ok(data) = self.rows[self.shown].bytes(files) {
            let mut setup = self.setup.clone();
            setup.data = data;
            setup.options.set_switch(MIRROR, self.is_mirrored);
            return Request::Play(setup);
        }
        Request::Stay
    }
}

impl DrillList {
    fn turn_mirror(&mut self, ui: &mut Ui, area: Rect) {
        if ui.took(Nav::Left) || ui.took(Nav::Right) || ui.took_click(area) {
            self.is_mirrored = !self.is_mirrored;
            ui.play(sounds::TURN);
            for row in &mut self.rows {
                row.drill = None;
            }
        }
        let label = if self.is_mirrored {
            "MIRRORED"
        } else {
            "NOT MIRRORED"
        };
        let area = area.grow(-2.0);
        ui.row(area, false);
        ui.dial(area, label, ui.palette.accent, true);
    }

    /// Returns whether a row was chosen.
    fn draw_list(&mut self, ui: &mut Ui, files: &dyn Files, area: Rect) -> bool {
        if ui.took(Nav::Next) {
            self.menu.focus = (self.menu.focus + JUMP).min(self.rows.len() - 1);
        } else if ui.took(Nav::Previous) {
            self.menu.focus = self.menu.focus.saturating_sub(JUMP);
        }
        let help = if ui.is_for_fingers() {
            "Tap a drill's picture to play it. ★ is the best streak."
        } else {
            "Left and right mirror it. ★ is the best streak. The board editor makes more."
        };
        let mut is_chosen = false;
        ui.list(&mut self.menu, area, |list| {
            list.rows(self.rows.len(), |list, index| {
                let row = &mut self.rows[index];
                row.read(files, self.is_mirrored);
                let (sort, title) = row.labels();
                let best = self.progress.get(title);
                let streak = best.map(|best| format!("★ {best}")).unwrap_or_default();
                let title = format!("{:.36}", title.trim_end_matches(" (mirror)"));
                is_chosen |= list.columns(&[(0.0, sort), (0.19, &title), (0.86, &streak)], help);
            });
        });
        is_chosen
    }
}

/// Its first picture and its words. A puzzle keeps its answer to itself.
fn draw_preview(ui: &mut Ui, mut area: Rect, drill: &Drill) {
    let words = area.cut_bottom(150.0);
    let mut poses = Vec::new();
    let mut text = drill.about.clone();
    if drill.kind == Kind::Puzzle {
        text = format!("{}. {text}", describe_goal(drill));
    } else if let Some(step) = drill.steps.first() {
        poses.extend(step.open_targets(0).map(|target| target.pose));
    }
    let mut board = drill.board.clone();
    for pose in poses {
        board.place(pose);
    }
    let rows = board.rows().len().max(LEAST_ROWS_SHOWN);
    let picture = fit(area.grow(-8.0), &board, rows);
    draw_board(ui.canvas, picture, &skin(&MODERN, ui.look()), &board, &[]);
    let style = Text::small(26.0, ui.palette.ink).centred();
    let anchor = words.at(0.5, 0.0) + vec2(0.0, 22.0);
    ui.canvas.paragraph(anchor, words.w, style, &text);
}
