//! Which controls press which actions.

use afterglow_core::host::prelude::*;
use afterglow_core::{Action, Info};

use super::Controller;
use crate::devices::Control;

/// A game has one set of bindings for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scheme {
    Keys,
    Wasd,
    Arrows,
    Pad,
}

impl Scheme {
    pub const ALL: [Self; 4] = [Self::Keys, Self::Wasd, Self::Arrows, Self::Pad];

    pub fn of(controller: Controller) -> Self {
        match controller {
            Controller::Wasd => Self::Wasd,
            Controller::Arrows => Self::Arrows,
            Controller::Pad => Self::Pad,
            _ => Self::Keys,
        }
    }

    /// The name of its table in the settings.
    pub fn id(self) -> &'static str {
        ["keys", "wasd", "arrows", "pad"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Keyboard", "Left half", "Right half", "Pad"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bindings(Vec<(Control, Action)>);

impl Bindings {
    /// The actions of all a game's modes, each once.
    pub fn actions(info: &Info) -> Vec<Action> {
        let mut actions = info.actions.to_vec();
        for action in info.modes.iter().flat_map(|mode| mode.extra_actions) {
            actions.extend((!actions.contains(action)).then_some(action));
        }
        actions
    }

    pub fn defaults(info: &Info, scheme: Scheme) -> Self {
        let bound = Self::actions(info).into_iter().flat_map(|action| {
            let all = action.default_controls();
            let names =
                [all.keys, all.wasd, all.arrows, all.pad][scheme as usize].split_whitespace();
            names.filter_map(move |name| {
                Some((Control::named(name, scheme == Scheme::Pad)?, action))
            })
        });
        Self(bound.collect())
    }

    pub fn set(&mut self, action: Action, controls: impl IntoIterator<Item = Control>) {
        self.0.retain(|(_, bound)| *bound != action);
        for control in controls {
            self.0
                .extend((!self.0.contains(&(control, action))).then_some((control, action)));
        }
    }

    pub fn controls_of(&self, action: Action) -> impl Iterator<Item = Control> {
        self.0
            .iter()
            .filter(move |(_, bound)| *bound == action)
            .map(|(control, _)| *control)
    }

    /// More than one is a clash.
    pub fn actions_of(&self, control: Control) -> impl Iterator<Item = Action> {
        self.0
            .iter()
            .filter(move |(bound, _)| *bound == control)
            .map(|(_, action)| *action)
    }

    /// Only the bindings of some actions.
    pub fn keeping(mut self, keep: impl Fn(Action) -> bool) -> Self {
        self.0.retain(|(_, action)| keep(*action));
        self
    }
}
