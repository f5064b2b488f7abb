//! The clipboard of a page. Ctrl+V always works. The rest needs https, and perhaps the player's leave.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use afterglow_shell::{Clipboard, ClipboardNews};
use js_sys::Promise;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::ClipboardEvent;

use super::dom;

pub(super) struct WebClipboard {
    news: Rc<RefCell<VecDeque<ClipboardNews>>>,
}

impl WebClipboard {
    pub fn new() -> Self {
        let news = Rc::<RefCell<VecDeque<_>>>::default();
        let inbox = news.clone();
        dom::listen(&dom::window(), "paste", move |event: ClipboardEvent| {
            let data = event.clipboard_data();
            let text = data.and_then(|data| data.get_data("text").ok());
            inbox
                .borrow_mut()
                .push_back(ClipboardNews::Pasted(text.unwrap_or_default()));
        });
        Self { news }
    }

    /// A read comes back with a text, and a write with nothing.
    fn call(&self, call: impl FnOnce(web_sys::Clipboard) -> Promise, refusal: &'static str) {
        let news = self.news.clone();
        let clipboard = dom::window().navigator().clipboard();
        if clipboard.is_undefined() {
            let cause = format!("{refusal} It allows that only to a page on https.");
            news.borrow_mut().push_back(ClipboardNews::Failed(cause));
            return;
        }
        let answer = JsFuture::from(call(clipboard));
        spawn_local(async move {
            let answer = match answer.await {
                Ok(value) => value
                    .as_string()
                    .map_or(ClipboardNews::Copied, ClipboardNews::Pasted),
                Err(_) => ClipboardNews::Failed(refusal.into()),
            };
            news.borrow_mut().push_back(answer);
        });
    }
}

impl Clipboard for WebClipboard {
    fn copy(&self, text: String) {
        self.call(
            |clipboard| clipboard.write_text(&text),
            "The browser would not let this be copied.",
        );
    }

    fn paste(&self) {
        self.call(
            |clipboard| clipboard.read_text(),
            "Press Ctrl+V. The browser would not let a button paste.",
        );
    }

    fn take_news(&self) -> Option<ClipboardNews> {
        self.news.borrow_mut().pop_front()
    }
}
