//! Asks a pad that nobody in the party has who is holding it.

use afterglow_core::ui::{Menu, Ui};
use afterglow_core::vec2;

use super::route::Transition;
use super::screen::Screen;
use super::sounds::JOIN;
use super::widgets::{begin_dialog, draw_person};
use crate::context::Context;
use crate::input::{MenuOwner, PadId, Source};

/// Everyone else has to wait meanwhile, so it closes by itself.
const PATIENCE_SECONDS: f32 = 10.0;
const ROW_HEIGHT: f32 = 48.0;

pub(super) struct WhosePad {
    pad: PadId,
    owner: MenuOwner,
    menu: Menu,
}

impl WhosePad {
    pub fn new(pad: PadId) -> Self {
        Self {
            pad,
            owner: MenuOwner::Device(Source::Pad(pad)),
            menu: Menu::default(),
        }
    }
}

impl Screen for WhosePad {
    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Transition {
        let party = &context.party;
        let count = party.without_devices().count() + usize::from(party.has_room());
        let rows = begin_dialog(
            ui,
            "WHOSE PAD IS THIS?",
            "Answer on the pad that was just pressed.",
            count,
        );
        let mut holder = None;
        let is_new = ui.list(&mut self.menu, rows, |list| {
            for (row, member) in party.without_devices().enumerate() {
                let beside = rows.at(0.0, 0.0) + vec2(-26.0, ROW_HEIGHT * (row as f32 + 0.45));
                list.ui.canvas.moved(beside, 1.6, |canvas| {
                    draw_person(canvas, vec2(0.0, 0.0), member.color())
                });
                if list.columns(
                    &[(0.0, &member.name())],
                    "You keep your colour, your handicap and your wins.",
                ) {
                    holder = Some(member.badge);
                }
            }
            party.has_room() && list.button("SOMEONE NEW", "You join the party.")
        });

        let source = Source::Pad(self.pad);
        if let Some(badge) = holder {
            context.party.give_device(badge, source);
        } else if is_new {
            context.party.join(source, None);
        } else if !ui.end_page() && ui.age < PATIENCE_SECONDS && self.owner != MenuOwner::Vacant {
            return Transition::Stay;
        } else {
            return Transition::Pop;
        }
        context.feedback.play(JOIN);
        Transition::Pop
    }

    fn names_its_owner(&self) -> bool {
        true
    }

    fn menu_owner(&mut self) -> Option<&mut MenuOwner> {
        Some(&mut self.owner)
    }

    fn may_be_interrupted_by(&self, _pad: PadId) -> bool {
        false
    }
}
