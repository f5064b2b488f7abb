//! Which controls press which actions.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Button, Control};
use afterglow_core::{Action, Info};

use super::source::Source;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Bindings(Vec<(Control, Action)>);

impl Bindings {
    /// The actions of all a game's modes, each once.
    pub fn all_actions(info: &Info) -> Vec<Action> {
        let mut actions = info.actions.to_vec();
        for action in info.modes.iter().flat_map(|mode| mode.extra_actions) {
            if !actions.contains(action) {
                actions.push(*action);
            }
        }
        actions
    }

    /// The bindings that a game declares for a source.
    pub fn defaults(info: &Info, source: Source) -> Self {
        let mut bindings = Self::default();
        for action in Self::all_actions(info) {
            let declared = action.default_controls();
            let names = match source.binding_table() {
                Source::Keys => declared.keys,
                Source::Wasd => declared.wasd,
                Source::Arrows => declared.arrows,
                _ => declared.pad,
            };
            let controls: Vec<_> = names
                .split_whitespace()
                .filter_map(|name| source.control_named(name))
                .collect();
            bindings.set(action, &controls);
        }
        bindings
    }

    /// Replaces the controls of an action.
    pub fn set(&mut self, action: Action, controls: &[Control]) {
        self.0.retain(|(_, bound)| *bound != action);
        for control in controls {
            if !self.0.contains(&(*control, action)) {
                self.0.push((*control, action));
            }
        }
    }

    /// Whether one of an action's controls presses another action too.
    pub fn has_clash(&self, action: Action) -> bool {
        self.controls_of(action)
            .any(|control| self.actions_of(control).count() > 1)
    }

    /// Takes from the actions of single modes each default that the player has given another use.
    /// So a new action never lands on a button that is theirs.
    pub fn give_way(&mut self, info: &Info, chosen: &[Action]) {
        for action in Self::all_actions(info) {
            if !info.actions.contains(&action) && !chosen.contains(&action) {
                let is_free = |control: &Control| self.actions_of(*control).count() == 1;
                let free = Vec::from_iter(self.controls_of(action).filter(is_free));
                if self.has_clash(action) {
                    self.set(action, &free);
                }
            }
        }
    }

    pub fn controls_of(&self, action: Action) -> impl Iterator<Item = Control> {
        let pairs = self.0.iter().filter(move |(_, bound)| *bound == action);
        pairs.map(|(control, _)| *control)
    }

    /// The actions that a control presses. More than one is a clash.
    pub fn actions_of(&self, control: Control) -> impl Iterator<Item = Action> {
        let pairs = self.0.iter().filter(move |(bound, _)| *bound == control);
        pairs.map(|(_, action)| *action)
    }

    pub fn binds(&self, control: Control) -> bool {
        self.actions_of(control).next().is_some()
    }

    /// Whether each of these actions has the same controls in both.
    pub fn agrees(&self, other: &Self, actions: &[Action]) -> bool {
        actions
            .iter()
            .all(|action| self.controls_of(*action).eq(other.controls_of(*action)))
    }

    /// Whether it has a button of a pad that no mapping knows.
    pub fn has_raw_button(&self) -> bool {
        self.0
            .iter()
            .any(|(control, _)| matches!(control, Control::Button(Button::Raw(_))))
    }

    /// Drops the bindings of every action but these.
    pub fn keep_only(&mut self, actions: &[Action]) {
        self.0.retain(|(_, action)| actions.contains(action));
    }
}
