//! Small ways into the page, which the rest of this folder shares.

use std::time::Duration;

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AddEventListenerOptions, Document, EventTarget, HtmlElement, Window};

pub(super) fn window() -> Window {
    web_sys::window().expect("the program runs in a page")
}

pub(super) fn document() -> Document {
    window().document().expect("a page has a document")
}

/// One of the elements that `index.html` provides.
pub(super) fn element<T: JsCast>(id: &str) -> T {
    let found = document().get_element_by_id(id);
    found.expect("the page has that element").unchecked_into()
}

pub(super) fn create<T: JsCast>(tag: &str) -> T {
    let made = document().create_element(tag);
    made.expect("that is a tag's name").unchecked_into()
}

/// What the canvas fills: the window, less a phone's notch and corners.
pub(super) fn stage() -> HtmlElement {
    element("stage")
}

/// The page's style sheet shows the loading bar, the game or a message by this.
pub(super) fn set_state(state: &str) {
    if let Some(body) = document().body() {
        body.dataset().set("state", state).ok();
    }
}

/// Puts a plain message in the game's place.
pub(super) fn show_failure(message: &str) {
    element::<HtmlElement>("message").set_text_content(Some(message));
    set_state("failed");
}

/// Listens for as long as the page lives. The handler may prevent what the browser would do.
pub(super) fn listen<E: JsCast>(
    target: &EventTarget,
    name: &str,
    mut handler: impl FnMut(E) + 'static,
) {
    let callback =
        Closure::<dyn FnMut(JsValue)>::new(move |event: JsValue| handler(event.unchecked_into()));
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    target
        .add_event_listener_with_callback_and_add_event_listener_options(
            name,
            callback.into_js_value().unchecked_ref(),
            &options,
        )
        .ok();
}

pub(super) async fn sleep(time: Duration) {
    let timer = js_sys::Promise::new(&mut |resolve, _| {
        window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(
                &resolve,
                time.as_millis() as i32,
            )
            .ok();
    });
    JsFuture::from(timer).await.ok();
}

/// Waits for a call that may throw at once, as one that a browser lacks does, or fail later.
pub(super) async fn settle(call: Result<js_sys::Promise, JsValue>) -> Result<JsValue, JsValue> {
    JsFuture::from(call?).await
}

/// The words of something that JavaScript has thrown.
pub(super) fn describe(thrown: &JsValue) -> String {
    match thrown.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => format!("{thrown:?}"),
    }
}
