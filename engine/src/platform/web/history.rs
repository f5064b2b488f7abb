//! The tab's address bar and its Back button.
//!
//! Away from the front screen the page has one more step in the tab's history. Back takes that
//! step off, and so reaches the game in place of leaving it.

use wasm_bindgen::JsValue;

use super::dom;

/// The state that marks that step.
const OWN_STEP: &str = "afterglow";

pub(super) fn query() -> String {
    dom::window().location().search().unwrap_or_default()
}

/// The query of the link to a room.
pub(super) fn room_query(code: &str) -> String {
    format!("?room={code}")
}

/// What is known of the step that the tab is on, so that a frame need not ask.
pub(super) struct History {
    query: String,
    pub is_on_own_step: bool,
}

impl History {
    pub fn read() -> Self {
        let state = dom::window().history().and_then(|history| history.state());
        Self {
            query: query(),
            is_on_own_step: state.is_ok_and(|state| state == OWN_STEP),
        }
    }

    /// The address bar has the link to the room that the player is in, and otherwise no link.
    pub fn show_room(&mut self, code: Option<&str>) -> Result<(), JsValue> {
        let query = code.map(room_query).unwrap_or_default();
        if query == self.query {
            return Ok(());
        }
        let address = dom::window().location().pathname()? + &query;
        self.query = query;
        let history = dom::window().history()?;
        history.replace_state_with_url(&history.state()?, "", Some(&address))
    }

    pub fn catch_back(&mut self) -> Result<(), JsValue> {
        if std::mem::replace(&mut self.is_on_own_step, true) {
            return Ok(());
        }
        dom::window().history()?.push_state(&OWN_STEP.into(), "")
    }

    pub fn leave_page() -> Result<(), JsValue> {
        dom::window().history()?.back()
    }
}
