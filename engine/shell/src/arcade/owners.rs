//! Whose pad is whose, and whose menu is up.

use afterglow_core::host::Control;

use super::Arcade;
use crate::input::menu_bindings::PAUSE;
use crate::input::{Event, MenuOwner, PadId, Source};
use crate::overlays::Tool;
use crate::party::Badge;
use crate::screens::{Route, Transition};

impl Arcade {
    /// Keeps the party's pads in step with those that are plugged in. It returns whether the event
    /// is used up.
    pub(super) fn follow_party_pads(&mut self, event: Event) -> bool {
        let (pad, is_press) = match event {
            Event::PadLost(pad) => {
                self.context.party.pad_lost(pad);
                return false;
            }
            Event::PadFound(pad) => (pad, false),
            Event::Press {
                source: Source::Pad(pad),
                control: Control::Button(button),
                ..
            } if !button.is_direction() => (pad, true),
            _ => return false,
        };
        let party = &self.context.party;
        if party.holder(Source::Pad(pad)).is_some() || party.without_devices().next().is_none() {
            return false;
        }
        if let Some(badge) = self.only_possible_holder() {
            self.context.party.give_device(badge, Source::Pad(pad));
            return is_press;
        }
        is_press && self.ask_whose_pad(pad)
    }

    /// The person whose pad a free one must be, if there is no doubt.
    fn only_possible_holder(&self) -> Option<Badge> {
        let party = &self.context.party;
        let first = party.without_devices().next()?;
        let chosen_player = self.context.store.settings().player.as_deref();
        if !party.has_company() && first.driver.profile() == chosen_player {
            return Some(first.badge);
        }
        self.screens.top()?.awaited_member()
    }

    /// Two pads of one make cannot be told apart, so the person who holds it has to say.
    fn ask_whose_pad(&mut self, pad: PadId) -> bool {
        let may_interrupt = self
            .screens
            .top()
            .is_some_and(|screen| screen.may_be_interrupted_by(pad));
        if !may_interrupt || self.screens.is_waiting() {
            return false;
        }
        self.pass_tool_to_screen(Tool::Pause);
        self.follow(Transition::Push(Route::WhosePad(pad)));
        true
    }

    /// Whose presses the top screen answers.
    pub(crate) fn menu_owner(&mut self) -> MenuOwner {
        self.screens
            .menu_owners()
            .next()
            .map_or(MenuOwner::Everyone, |owner| *owner)
    }

    /// Passes the menu from a pad that has gone to the next device that presses pause. It returns
    /// whether the event is used up.
    pub(super) fn follow_menu_owner(&mut self, event: Event) -> bool {
        if let Event::PadLost(pad) = event {
            for owner in self
                .screens
                .menu_owners()
                .filter(|owner| **owner == MenuOwner::Device(Source::Pad(pad)))
            {
                *owner = MenuOwner::Vacant;
            }
        }
        let Event::Press {
            source, control, ..
        } = event
        else {
            return false;
        };
        let is_escape = self.context.devices.meaning(control) == Some(Control::Key("Escape"));
        let is_pause = is_escape || self.context.menu_action(event) == Some(PAUSE);
        match self.screens.menu_owners().next() {
            Some(owner @ MenuOwner::Vacant) if is_pause => {
                log::info!("{source:?} takes the menu");
                *owner = MenuOwner::of(source);
                true
            }
            _ => false,
        }
    }
}
