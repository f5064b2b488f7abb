//! Keeps the display on during play, since a pad's presses do not.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::dom;

// web-sys has these only among its unstable APIs.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"])]
    fn request(kind: &str) -> Result<js_sys::Promise, JsValue>;

    type Sentinel;
    #[wasm_bindgen(method)]
    fn release(this: &Sentinel);
}

struct Held(Sentinel);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.release();
    }
}

#[derive(Default)]
pub(super) struct WakeLock {
    /// It is there while a lock is wanted, and filled once the browser grants one.
    wanted: Option<Rc<RefCell<Option<Held>>>>,
}

impl WakeLock {
    pub fn hold(&mut self, is_wanted: bool) {
        if !is_wanted {
            self.wanted = None;
        } else if self.wanted.is_none() {
            let slot = Rc::clone(self.wanted.insert(Rc::default()));
            spawn_local(async move {
                // A page without TLS has no such lock.
                if let Ok(sentinel) = dom::settle(request("screen")).await {
                    slot.replace(Some(Held(sentinel.unchecked_into())));
                }
            });
        }
    }
}
