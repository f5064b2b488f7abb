//! What every screen can reach.

use afterglow_core::host::{Control, DrawParams, PadLabels, Run};
use afterglow_core::{Action, Cabinet, Info, Look, Palette, Values};
use afterglow_net::ServerAddress;

use crate::audio::Feedback;
use crate::error::Error;
use crate::file_transfer::Export;
use crate::input::menu_bindings::{BACK, CONFIRM, PAUSE};
use crate::input::{Devices, Event, MenuHold, MenuOwner, PadId, PadLayout, Source};
use crate::overlays::Toasts;
use crate::party::{Member, Party};
use crate::platform::Platform;
use crate::quality::{Preset, PresetExt};
use crate::roster::{Entrant, Roster};
use crate::store::{Edit, Store, options};

pub(crate) struct Context {
    pub games: &'static [Cabinet],
    pub platform: Box<dyn Platform>,
    pub store: Store,
    pub devices: Devices,
    pub feedback: Feedback,
    pub toasts: Toasts,
    /// Seconds since the start.
    pub time: f32,
    /// The quality that frames are drawn at.
    pub preset: Preset,
    /// Whose press the menus are acting on in this frame. A click or a tap is nobody's.
    pub menu_source: Option<Source>,
    pub menu_holds: Vec<MenuHold>,
    pub party: Party,
    pub exports: Vec<Export>,
}

impl Context {
    pub fn is_in_browser(&self) -> bool {
        self.platform.browser().is_some()
    }

    /// The server that this page came from.
    pub fn own_server(&self) -> Option<&ServerAddress> {
        self.platform.browser()?.own_server()
    }

    pub fn is_own_server(&self, server: &ServerAddress) -> bool {
        self.own_server()
            .is_some_and(|own| own.is_same_server(server))
    }

    /// Starts to give the player a file of the data folder.
    pub fn export(&mut self, path: String) {
        self.exports.push(Export::start(&self.store.disk, path));
    }

    /// Hands over those that have been read.
    pub fn finish_exports(&mut self) {
        for export in std::mem::take(&mut self.exports) {
            match self
                .platform
                .browser()
                .and_then(|browser| export.poll(browser))
            {
                None => self.exports.push(export),
                Some(Ok(())) => {}
                Some(Err(error)) => self.report(&error),
            }
        }
    }

    /// The name and the bytes of the next file that the player has picked. One that cannot be read is
    /// reported.
    pub fn take_picked_file(&mut self) -> Option<(String, Vec<u8>)> {
        let file = self.platform.browser()?.take_picked_file()?;
        match file.contents {
            Ok(bytes) => Some((file.name, bytes)),
            Err(cause) => {
                self.report(&Error::file(file.name, cause));
                None
            }
        }
    }
    /// The member of the party whose device was last used.
    pub fn member_at_the_controls(&self) -> Option<&Member> {
        self.party.presser(self.devices.last_used)
    }

    /// Who has the menu, or how to take it. A menu that is everyone's needs no word.
    pub fn describe_owner(&self, owner: MenuOwner) -> Option<String> {
        let has_two_typists = self.party.holder(Source::Wasd).is_some()
            && self.party.holder(Source::Arrows).is_some();
        let name = match owner {
            MenuOwner::Everyone => return None,
            MenuOwner::Vacant => {
                return Some(format!(
                    "Press {} or Esc to take the menu",
                    self.pad_labels().pause
                ));
            }
            MenuOwner::Device(source) => match (self.party.presser(source), source) {
                (Some(member), _) if source.is_pad() || !has_two_typists => member.name(),
                (_, Source::Pad(pad)) => format!("Pad {}", pad + 1),
                _ => "The keyboard".into(),
            },
        };
        Some(format!("{name} has the menu"))
    }

    /// Tells a guest in company that what they change, they change for every guest.
    pub fn warn_guest(&mut self, profile: Option<&str>) {
        if profile.is_none() && self.party.has_company() {
            self.toasts
                .show("All guests share these. Take a handle to have your own.");
        }
    }

    /// The profile that a solo game would be played under now. The guest has none.
    pub fn player(&self) -> Option<&str> {
        match self.member_at_the_controls() {
            Some(member) => member.driver.profile(),
            None => self.store.settings().player.as_deref(),
        }
    }

    /// Makes a profile the one for solo games, and that of whoever in the party has chosen it.
    pub fn choose_player(&mut self, handle: Option<&str>) {
        self.store.change_settings(Edit::player(handle));
        let is_free = handle.is_none_or(|handle| !self.party.has_handle(handle));
        let badge = self.member_at_the_controls().map(|member| member.badge);
        if is_free && let Some(member) = badge.and_then(|badge| self.party.member_mut(badge)) {
            member.driver.set_profile(handle);
        }
    }

    /// Whoever is at the controls, alone. In company they keep their own device and colour.
    pub fn solo_roster(&self, info: &Info) -> Roster {
        let entrant = match self.member_at_the_controls() {
            Some(member) if self.party.has_company() => {
                let mut entrant = self.party.entrant(member, info);
                if !self.devices.last_used.is_pad() {
                    entrant.driver.set_source(Source::Keys);
                }
                // A handicap evens out a party. It is no way up a ladder or a table.
                entrant.options = Values::default();
                entrant
            }
            _ => Entrant::person(Source::Any, self.player().map(String::from)),
        };
        Roster::new(vec![entrant])
    }
    /// A game's place among the tabs.
    pub fn index_of(&self, info: &Info) -> usize {
        self.games
            .iter()
            .position(|game| game.info.id == info.id)
            .unwrap_or(0)
    }

    pub fn game_titles(&self) -> Vec<&'static str> {
        self.games.iter().map(|game| game.info.title).collect()
    }

    pub fn look(&self) -> Look {
        let settings = self.store.settings();
        let mut look = self.preset.look();
        look.light = settings.general.text(options::THEME) == "light";
        look.patterns = settings.general.switch(options::PATTERNS);
        look.shake = settings.share(options::SHAKE);
        look.flashes = true;
        if settings.general.switch(options::REDUCED_MOTION) {
            look.parallax = false;
            look.flashes = false;
            look.shake = 0.0;
        }
        look
    }

    pub fn palette(&self, info: &Info) -> Palette {
        info.palette(self.look().light)
    }

    /// What the buttons that work the menus are called, on the pad that was last used.
    pub fn pad_labels(&self) -> PadLabels {
        let maker = self.devices.maker(self.devices.last_used);
        let label = |action| match self.store.settings().menus.pad.controls_of(action).next() {
            Some(Control::Button(button)) => maker.label(button),
            _ => "",
        };
        PadLabels {
            confirm: label(CONFIRM),
            back: label(BACK),
            pause: label(PAUSE),
        }
    }

    /// The action of the menus that a press or a release is bound to.
    pub fn menu_action(&self, event: Event) -> Option<Action> {
        let (Event::Press {
            source, control, ..
        }
        | Event::Release { source, control }) = event
        else {
            return None;
        };
        let bindings = self.store.settings().menus.of(source);
        bindings.actions_of(self.devices.meaning(control)?).next()
    }

    /// What the player has taught us about a pad's buttons.
    pub fn pad_layout(&self, pad: PadId) -> Option<&PadLayout> {
        let layouts = &self.store.state().pads;
        if layouts.is_empty() {
            return None;
        }
        layouts.get(&self.devices.model(pad)?.to_string())
    }

    /// Whether a pad cannot be played until it has been set up.
    pub fn is_unknown_pad(&self, pad: PadId) -> bool {
        // Whoever has bound such a pad's buttons one by one can play with it as it is.
        self.devices
            .model(pad)
            .is_some_and(|model| !model.is_mapped)
            && self.pad_layout(pad).is_none()
            && !self.store.settings().binds_raw_button()
    }

    /// How a run looks to someone who is only watching.
    pub fn draw_params(&self) -> DrawParams<'static> {
        DrawParams {
            look: self.look(),
            ..DrawParams::default()
        }
    }

    /// Queues the sounds that a run has asked for, and a rumble for each seat that has a pad.
    pub fn take_feedback(&mut self, run: &mut Run, pad_of_seat: impl Fn(usize) -> Option<PadId>) {
        run.set_particle_share(self.preset.particle_share());
        self.feedback.tones.extend(run.take_tones());
        for (seat, mut rumble) in run.take_rumbles().into_iter().enumerate() {
            rumble.strength *= self.store.settings().share(options::RUMBLE);
            if let Some(pad) = pad_of_seat(seat)
                && rumble.strength > 0.0
            {
                self.feedback.rumbles.push((pad, rumble));
            }
        }
    }

    /// Tells the player that something did not work, and the log why.
    pub fn report(&mut self, error: &Error) {
        log::warn!("{error}");
        self.toasts.show(error.briefly());
    }
}
