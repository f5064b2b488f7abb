//! The tab round the game: what points in it, and whether it fills the screen.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::MediaQueryList;

use super::dom;

// web-sys drops the promises of these, and a refusal would then be an error in the console.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["document", "documentElement"], js_name = requestFullscreen)]
    fn request_fullscreen() -> Result<js_sys::Promise, JsValue>;

    #[wasm_bindgen(catch, js_namespace = document, js_name = exitFullscreen)]
    fn exit_fullscreen() -> Result<js_sys::Promise, JsValue>;
}

pub(super) struct Tab {
    coarse_pointer: Option<MediaQueryList>,
    wants_fullscreen: bool,
}

impl Tab {
    pub fn new() -> Self {
        Self {
            coarse_pointer: dom::window()
                .match_media("(pointer: coarse)")
                .ok()
                .flatten(),
            wants_fullscreen: false,
        }
    }

    /// Whether a finger is the main way to point, as it is not on a laptop with a touch screen.
    pub fn is_touch_screen(&self) -> bool {
        self.coarse_pointer
            .as_ref()
            .is_some_and(MediaQueryList::matches)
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
