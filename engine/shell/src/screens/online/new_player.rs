//! One more player at this screen: first their device, and then their handle.

use afterglow_core::host::{Button, Control};
use afterglow_core::ui::Ui;

use crate::context::Context;
use crate::input::{Event, Source};
use crate::roster::Entrant;
use crate::run::OnlineSession;
use crate::screens::sounds;
use crate::screens::widgets::{Entered, Prompt, TextEntry, begin_dialog};
use crate::store::Edit;

pub(super) struct NewPlayer {
    /// What the player who asked is holding. If they were on any device, they keep only that.
    askers_device: Source,
    naming: Option<(Source, TextEntry)>,
}

impl NewPlayer {
    pub fn new(context: &Context) -> Self {
        let device = context.menu_source.unwrap_or(Source::Keys);
        Self {
            askers_device: if device.is_pad() {
                device
            } else {
                Source::Keys
            },
            naming: None,
        }
    }

    pub fn is_typing(&self) -> bool {
        self.naming.is_some()
    }

    fn is_taken(&self, session: &OnlineSession, source: Source) -> bool {
        let players = &session.config.players;
        players.has_source(source)
            || (source == self.askers_device && players.has_source(Source::Any))
    }

    /// The part of the keyboard that a newcomer would get.
    fn free_keys(&self, session: &OnlineSession) -> Option<Source> {
        match [Source::Keys, Source::Wasd, Source::Arrows]
            .map(|source| self.is_taken(session, source))
        {
            [false, false, false] => Some(Source::Keys),
            [_, _, false] => Some(Source::Arrows),
            [_, false, true] => Some(Source::Wasd),
            [_, true, true] => None,
        }
    }

    /// Returns whether the event is used up.
    pub fn event(&mut self, context: &mut Context, session: &OnlineSession, event: Event) -> bool {
        if let Some((_, entry)) = &mut self.naming {
            return entry.event(context, event);
        }
        let Event::Press {
            source, control, ..
        } = context.devices.for_menus(event)
        else {
            return false;
        };
        let device = match control {
            Control::Key("Enter" | "NumpadEnter" | "Space") => self.free_keys(session),
            Control::Button(Button::East | Button::Select) | Control::Key(_) => None,
            Control::Button(button) if button.is_direction() || self.is_taken(session, source) => {
                None
            }
            Control::Button(_) => Some(source),
        };
        let Some(device) = device else {
            return false;
        };
        context.feedback.play(sounds::JOIN);
        let known = context
            .party
            .holder(device)
            .and_then(|member| member.driver.profile());
        self.naming = Some((
            device,
            TextEntry::asking(Prompt::HANDLE_OR_GUEST, known.unwrap_or_default()),
        ));
        true
    }

    /// Returns whether it is done with.
    pub fn frame(
        &mut self,
        context: &mut Context,
        ui: &mut Ui,
        session: &mut OnlineSession,
    ) -> bool {
        let Some((device, entry)) = &mut self.naming else {
            let keys = match self.free_keys(session) {
                Some(Source::Keys) => ", or Enter for the keyboard",
                Some(Source::Arrows) => ", or Enter to share the keyboard and play on the arrows",
                Some(_) => ", or Space to play on W A S D",
                None => "",
            };
            begin_dialog(
                ui,
                "WHO IS JOINING?",
                &format!("Press a button on a free pad{keys}."),
                0,
            );
            return ui.end_page();
        };
        ui.backdrop();
        let handle = match entry.frame(ui) {
            None => return false,
            Some(Entered::Cancelled) => return true,
            Some(Entered::Text(handle)) => handle,
        };
        let players = &mut session.config.players;
        players.replace_source(Source::Any, self.askers_device);
        if *device == Source::Arrows {
            players.replace_source(Source::Keys, Source::Wasd);
        }
        let mut entrant = Entrant::guest(*device);
        if !handle.is_empty() {
            context.store.change_settings(Edit::new_profile(&handle));
            entrant.driver.set_profile(Some(&handle));
        }
        session.add_player(context, entrant);
        true
    }
}
