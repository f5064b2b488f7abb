//! The list of stored replays.

use afterglow_core::Text;
use afterglow_core::host::prelude::*;

use super::{Go, Screen, Viewer};
use crate::context::Context;
use crate::store::ReplayName;
use crate::ui::{Menu, Ui};

pub(super) struct Replays {
    /// Each with what it is and when it was played.
    files: Vec<(ReplayName, [String; 2])>,
    menu: Menu,
}

impl Replays {
    pub fn new(context: &Context) -> Self {
        let describe = |name: &ReplayName| {
            let (start, game, mode) = name.parts()?;
            let info = context
                .games
                .iter()
                .find(|known| known.info.id == game)?
                .info;
            Some([
                format!("{}: {}", info.title, info.mode(mode).ok()?.title),
                start.strftime("%Y-%m-%d  %H:%M:%S").to_string(),
            ])
        };
        let file = |name: ReplayName| {
            (
                name.clone(),
                describe(&name).unwrap_or([name.0, String::new()]),
            )
        };
        Self {
            files: context.store.replays().into_iter().map(file).collect(),
            menu: Menu::default(),
        }
    }
}

impl Screen for Replays {
    fn come_up(&mut self, context: &mut Context) {
        self.files = Self::new(context).files;
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        ui.begin_page(context, None, "REPLAYS");
        let area = ui.content();
        if self.files.is_empty() {
            ui.canvas.text(
                area.at(0.5, 0.4),
                Text::small(32.0, ui.palette.muted()).centred(),
                "Play a game, and it will be here.",
            );
        }
        let help = "Records are kept for good, and so are the latest 200 other runs.";
        let chosen = ui.arriving(ui.age, |ui| {
            ui.list(&mut self.menu, area, |list| {
                self.files
                    .iter()
                    .filter(|(_, [what, when])| list.columns(&[(0.0, what), (0.62, when)], help))
                    .last()
            })
        });
        chosen
            .map_or(Go::Stay, |(name, _)| {
                Go::try_to(context, Viewer::open(context, name))
            })
            .or_back(ui.end_page())
    }
}
