//! The tab round the game: its address, full screen, and what it remembers through a reload.

use afterglow_shell::Link;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MediaQueryList, Storage};

use super::dom;

/// Keys of the tab's own storage.
const RETURN_POINT: &str = "afterglow return point";
const RETURN_QUERY: &str = "afterglow return query";

// web-sys drops the promises of these, and a refusal would then be an error in the console.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["document", "documentElement"], js_name = requestFullscreen)]
    fn request_fullscreen() -> Result<js_sys::Promise, JsValue>;

    #[wasm_bindgen(catch, js_namespace = document, js_name = exitFullscreen)]
    fn exit_fullscreen() -> Result<js_sys::Promise, JsValue>;
}

fn tab_storage() -> Option<Storage> {
    dom::window().session_storage().ok()?
}

fn query() -> String {
    dom::window().location().search().unwrap_or_default()
}

/// What the page's address asks for. After a reload it also has where the tab was.
pub(super) fn take_link() -> Link {
    // It is taken out, so that a copy of this tab does not fight it for its seat.
    let take = |key| {
        let storage = tab_storage()?;
        let value = storage.get_item(key).ok()?;
        storage.remove_item(key).ok()?;
        value
    };
    let query = query();
    let mut return_point = take(RETURN_POINT);
    if take(RETURN_QUERY).as_ref() != Some(&query) {
        return_point = None;
    }
    Link {
        query,
        return_point,
    }
}

pub(super) struct Tab {
    coarse_pointer: Option<MediaQueryList>,
    wants_fullscreen: bool,
    /// The query in the address bar.
    query: String,
}

impl Tab {
    pub fn new() -> Self {
        Self {
            coarse_pointer: dom::window()
                .match_media("(pointer: coarse)")
                .ok()
                .flatten(),
            wants_fullscreen: false,
            query: query(),
        }
    }

    /// Whether a finger is the main way to point, as it is not on a laptop with a touch screen.
    pub fn is_touch_screen(&self) -> bool {
        self.coarse_pointer
            .as_ref()
            .is_some_and(MediaQueryList::matches)
    }

    pub fn remember(&self, return_point: Option<String>) {
        if let Some(storage) = tab_storage() {
            storage
                .set_item(RETURN_POINT, &return_point.unwrap_or_default())
                .ok();
            storage.set_item(RETURN_QUERY, &query()).ok();
        }
    }

    /// The address bar has the link to the room that the player is in, and otherwise no link.
    pub fn show_room(&mut self, code: Option<&str>) {
        let query = code.map(|code| format!("?room={code}")).unwrap_or_default();
        if query == self.query {
            return;
        }
        let window = dom::window();
        if let (Ok(history), Ok(path)) = (window.history(), window.location().pathname()) {
            history
                .replace_state_with_url(&JsValue::NULL, "", Some(&format!("{path}{query}")))
                .ok();
        }
        self.query = query;
    }

    pub fn ask_for_fullscreen(&mut self, is_wanted: bool) {
        if std::mem::replace(&mut self.wants_fullscreen, is_wanted) == is_wanted {
            return;
        }
        spawn_local(async move {
            let call = if is_wanted {
                request_fullscreen()
            } else {
                exit_fullscreen()
            };
            // After a refusal the setting has to go back to what is so.
            if dom::settle(call).await.is_err()
                && let Ok(event) = web_sys::Event::new("fullscreenchange")
            {
                dom::window().dispatch_event(&event).ok();
            }
        });
    }

    /// Takes in what the browser has done, and returns whether the screen is filled.
    pub fn note_fullscreen(&mut self) -> bool {
        self.wants_fullscreen = dom::document().fullscreen_element().is_some();
        self.wants_fullscreen
    }
}
