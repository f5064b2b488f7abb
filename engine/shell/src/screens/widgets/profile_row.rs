//! The row that steps through the guest and the profiles.

use afterglow_core::ui::List;

use crate::store::{Profile, Settings};

/// It returns whether another was chosen. The guest has no handle.
pub(crate) fn profile_row(
    list: &mut List,
    settings: &Settings,
    handle: &mut Option<String>,
    help: &'static str,
) -> bool {
    let mut choices = vec![None];
    choices.extend(
        settings
            .profiles
            .iter()
            .map(|profile| Some(profile.handle.as_str())),
    );
    let mut index = choices
        .iter()
        .position(|choice| *choice == handle.as_deref())
        .unwrap_or(0);
    let has_changed = list.choice(
        "Player",
        choices[index].unwrap_or(Profile::GUEST),
        &mut index,
        choices.len(),
        help,
    );
    *handle = choices[index].map(String::from);
    has_changed
}
