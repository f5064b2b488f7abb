//! The tab of Settings that says who plays, and makes, renames, copies and removes profiles.

use afterglow_core::Info;
use afterglow_core::host::prelude::*;
use afterglow_core::ui::{List, Ui};

use super::route::{Question, Route, Transition};
use super::widgets::{Entered, Prompt, TextEntry, profile_row};
use crate::context::Context;
use crate::input::Event;
use crate::store::Edit;

/// What a handle is being entered for. Two of them hold the profile that it comes from.
enum Purpose {
    New,
    Rename(String),
    Copy(String),
}

#[derive(Default)]
pub(super) struct PlayerTab {
    /// A paused run knows its players by their handles, so until it is left they all have to stay.
    pub is_in_run: bool,
    naming: Option<(Purpose, TextEntry)>,
}

impl PlayerTab {
    pub fn is_naming(&self) -> bool {
        self.naming.is_some()
    }

    pub fn event(&mut self, context: &Context, event: Event) -> bool {
        self.naming
            .as_mut()
            .is_some_and(|(_, entry)| entry.event(context, event))
    }

    pub fn rows(
        &mut self,
        context: &mut Context,
        list: &mut List,
        game: Option<&'static Info>,
    ) -> Option<Route> {
        let mut profile = context.player().map(String::from);
        let help = if self.is_in_run {
            "Who plays the next solo run. This one keeps its player."
        } else {
            "Whose name, bests, handling and controls solo games use."
        };
        if profile_row(list, context.store.settings(), &mut profile, help) {
            context.choose_player(profile.as_deref());
        }
        if list.button(
            "NEW PROFILE",
            "A profile keeps a handle, controls, handling, bests and a record.",
        ) {
            self.naming = Some((Purpose::New, TextEntry::default()));
        }
        let mut route = None;
        let with_handling = context
            .games
            .iter()
            .find(|game| !game.info.handling_options().is_empty());
        if let Some(&cabinet) = with_handling
            && list.button(
                "HANDLING",
                "How the controls respond, with a game to try them in.",
            )
        {
            route = Some(Route::Handling {
                cabinet,
                profile: profile.clone(),
            });
        }
        if list.button("CONTROLS", "Change the keys and buttons.") {
            route = Some(Route::Controls {
                game,
                profile: profile.clone(),
                source: None,
            });
        }
        match profile {
            Some(handle) if !self.is_in_run => self.profile_rows(context, list, handle).or(route),
            _ => route,
        }
    }

    fn profile_rows(
        &mut self,
        context: &Context,
        list: &mut List,
        handle: String,
    ) -> Option<Route> {
        if list.button(
            "RENAME",
            "Its scores, record and ladder place take the new handle.",
        ) {
            self.naming = Some((
                Purpose::Rename(handle.clone()),
                TextEntry::asking(Prompt::HANDLE, &handle),
            ));
        }
        if list.button(
            "COPY",
            "A second profile with the same controls, bests, record and ladder place.",
        ) {
            self.naming = Some((Purpose::Copy(handle.clone()), TextEntry::default()));
        }
        if list.button("REMOVE", "It asks first.") {
            return Some(ask_to_remove(context, handle));
        }
        None
    }

    /// Draws the entry of a handle, and acts on one that is finished.
    pub fn naming_frame(&mut self, context: &mut Context, ui: &mut Ui) {
        let Some((purpose, entry)) = &mut self.naming else {
            return;
        };
        let handle = match entry.frame(ui) {
            None => return,
            Some(Entered::Cancelled) => {
                self.naming = None;
                return;
            }
            Some(Entered::Text(handle)) => handle,
        };
        let store = &mut context.store;
        let is_taken = store
            .settings()
            .profiles
            .iter()
            .any(|profile| profile.handle == handle);
        match purpose {
            Purpose::Rename(old) if *old == handle => {}
            Purpose::Rename(_) | Purpose::Copy(_) if is_taken => {
                context
                    .toasts
                    .show(format!("There is a profile called {handle} already"));
                return;
            }
            Purpose::Rename(old) => {
                store.rename_profile(old, &handle);
                context.party.rename(old, Some(&handle));
            }
            Purpose::Copy(original) => {
                store.copy_profile(original, &handle);
                context.choose_player(Some(&handle));
            }
            Purpose::New => {
                store.change_settings(Edit::new_profile(&handle));
                context.choose_player(Some(&handle));
            }
        }
        self.naming = None;
    }
}

fn ask_to_remove(context: &Context, handle: String) -> Route {
    let scores = match context
        .store
        .scores()
        .all()
        .filter(|score| score.name == handle)
        .count()
    {
        0 => String::new(),
        1 => " So does its one score.".into(),
        count => format!(" So do its {count} scores."),
    };
    let text = format!(
        "The controls, handling, record, history and ladder place of {handle} go for good.{scores} Its replays stay, and its unfinished runs go to the guest."
    );
    let question = Question::new(format!("REMOVE {handle}?"), text)
        .answer("NO, KEEP IT", "", |_| Transition::Pop)
        .answer("YES, REMOVE IT", "This cannot be undone.", move |context| {
            context.store.remove_profile(&handle);
            context.party.rename(&handle, None);
            Transition::Pop
        });
    Route::Ask(question)
}
