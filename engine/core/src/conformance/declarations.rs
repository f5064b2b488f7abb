//! Checks of what a game declares, before anything is played.

use crate::control::Control;
use crate::info::InfoExt;
use crate::input::ActionExt;
use crate::page::PageInfoExt;
use crate::{Action, Info, MAX_SEATS, Mode, PageInfo};

pub(super) fn check(info: &Info, pages: &[PageInfo]) {
    let game = info.id;
    assert!(!game.is_empty(), "the game has no id");
    assert!(!info.modes.is_empty(), "{game} has no modes");
    assert!(info.rules_version > 0, "{game}: rules versions start at 1");
    for (index, mode) in info.modes.iter().enumerate() {
        let is_twin = |other: &Mode| other.id.eq_ignore_ascii_case(mode.id);
        assert!(
            !info.modes[..index].iter().any(is_twin),
            "{game} has two modes called `{}`",
            mode.id
        );
        check_mode(mode, &info.actions_in(mode));
    }
    for page in pages {
        if let Some(id) = page.mode() {
            assert!(
                info.mode(id).is_ok(),
                "the page {} leads to `{id}`, which is no mode",
                page.title
            );
        }
    }
}

fn check_mode(mode: &Mode, actions: &[Action]) {
    assert!(
        (1..=MAX_SEATS).contains(&mode.seats),
        "{}: too many or too few seats",
        mode.id
    );
    for (index, action) in actions.iter().enumerate() {
        let is_twin =
            |other: &&Action| other.order() == action.order() || other.name == action.name;
        let twin = actions[..index].iter().find(is_twin);
        assert!(
            twin.is_none(),
            "{}: `{}` repeats the order or the name of {twin:?}",
            mode.id,
            action.name
        );
        check_controls(action);
    }
}

fn check_controls(action: &Action) {
    let controls = action.default_controls();
    for keys in [controls.keys, controls.wasd, controls.arrows] {
        for name in keys.split_whitespace() {
            assert!(
                Control::key_named(name).is_some(),
                "`{}` is bound to `{name}`, which is no key",
                action.name
            );
        }
    }
    for name in controls.pad.split_whitespace() {
        assert!(
            Control::button_named(name).is_some(),
            "`{}` is bound to `{name}`, which is no button",
            action.name
        );
    }
}
