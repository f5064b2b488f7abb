//! One table of bindings, and the changes that can be made to it.

use afterglow_core::host::Control;
use afterglow_core::{Action, Info};

use crate::context::Context;
use crate::input::menu_bindings::MENUS;
use crate::input::{Bindings, Source};
use crate::screens::route::{Question, Transition};
use crate::store::Profile;

/// Whose bindings, for which game and which device.
#[derive(Clone)]
pub(super) struct Table {
    pub profile: Option<String>,
    pub info: &'static Info,
    pub source: Source,
}

impl Table {
    pub fn is_for_menus(&self) -> bool {
        self.info.id == MENUS.id
    }

    pub fn bindings(&self, context: &Context) -> Bindings {
        context
            .store
            .settings()
            .bindings(self.profile.as_deref(), self.info, self.source)
    }

    fn save(&self, context: &mut Context, bindings: &Bindings) {
        context
            .store
            .set_bindings(self.profile.as_deref(), self.info, self.source, bindings);
    }

    pub fn reset(&self, context: &mut Context) {
        context
            .store
            .reset_bindings(self.profile.as_deref(), self.info, self.source);
    }

    pub fn bind(&self, context: &mut Context, action: Action, controls: &[Control]) {
        let mut bindings = self.bindings(context);
        bindings.set(action, controls);
        self.save(context, &bindings);
    }

    /// Gives an action a control beside those that it keeps. If another action has that control,
    /// nothing changes yet, and it returns what to ask.
    pub fn add(
        &self,
        context: &mut Context,
        action: Action,
        kept: &[Control],
        new: Control,
        label: &str,
    ) -> Option<Question> {
        let before = self.bindings(context);
        let mut shared = before.clone();
        shared.set(action, &[kept, &[new]].concat());
        let others = Vec::from_iter(before.actions_of(new).filter(|other| *other != action));
        let Some(&other) = others.first() else {
            self.save(context, &shared);
            return None;
        };

        let given_up = Vec::from_iter(
            before
                .controls_of(action)
                .filter(|old| *old != new && !kept.contains(old)),
        );
        let mut swapped = shared.clone();
        for &loser in &others {
            let mut controls = Vec::from_iter(before.controls_of(loser).filter(|old| *old != new));
            if loser == other {
                controls.extend(&given_up);
            }
            swapped.set(loser, &controls);
        }
        let is_left_bare = swapped.controls_of(other).next().is_none();
        let fate = if !given_up.is_empty() {
            format!("A swap gives {} what {} had.", other.label, action.label)
        } else if is_left_bare {
            format!("A swap leaves {} with nothing.", other.label)
        } else {
            format!("After a swap, {} keeps its other controls.", other.label)
        };

        let saving = |bindings: Bindings| {
            let table = self.clone();
            move |context: &mut Context| {
                table.save(context, &bindings);
                Transition::Pop
            }
        };
        let mut question = Question::new(
            "ALREADY IN USE",
            format!("{label} is the control for {}. {fate}", other.label),
        )
        .in_colours_of(self.info);
        // Menus with a button missing, or with one that does two things, could not be left.
        if !(self.is_for_menus() && is_left_bare) {
            question = question.answer("SWAP", "", saving(swapped));
        }
        if !self.is_for_menus() {
            question = question.answer(
                "USE IT FOR BOTH",
                "One press then does two things.",
                saving(shared),
            );
        }
        Some(question.answer("LEAVE THEM AS THEY ARE", "", |_| Transition::Pop))
    }

    /// Parts this game's controls from its twins', or joins them. Where joining would lose some,
    /// nothing changes yet, and it returns what to ask.
    pub fn toggle_sharing(&self, context: &mut Context) -> Option<Question> {
        let profile = context.store.settings().profile(self.profile.as_deref());
        let is_shared = profile.shares_controls();
        let differs = |twin: &&'static Info| {
            Source::BINDING_TABLES.iter().any(|source| {
                !profile
                    .bindings(twin, *source)
                    .agrees(&profile.bindings(self.info, *source), self.info.actions)
            })
        };
        let twin = Profile::twins(context.games, self.info)
            .into_iter()
            .find(differs);
        let table = self.clone();
        let toggle = move |context: &mut Context| {
            context
                .store
                .share_controls(table.profile.as_deref(), table.info, !is_shared);
            Transition::Pop
        };
        let Some(twin) = twin else {
            toggle(context);
            return None;
        };
        let text = format!(
            "{} has other controls. It would take those of {}, on every device.",
            twin.title, self.info.title
        );
        let question = Question::new("REPLACE THEM?", text).in_colours_of(self.info);
        Some(
            question
                .answer("NO, KEEP BOTH", "", |_| Transition::Pop)
                .answer("YES, REPLACE THEM", "", toggle),
        )
    }
}
