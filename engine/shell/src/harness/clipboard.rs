//! A clipboard that a test can fill and read.

use std::cell::RefCell;
use std::collections::VecDeque;

use crate::platform::{Clipboard, ClipboardNews};

#[derive(Default)]
pub(super) struct TestClipboard {
    pub text: RefCell<String>,
    news: RefCell<VecDeque<ClipboardNews>>,
}

impl Clipboard for TestClipboard {
    fn copy(&self, text: String) {
        self.text.replace(text);
        self.news.borrow_mut().push_back(ClipboardNews::Copied);
    }

    fn paste(&self) {
        let text = self.text.borrow().clone();
        self.news
            .borrow_mut()
            .push_back(ClipboardNews::Pasted(text));
    }

    fn take_news(&self) -> Option<ClipboardNews> {
        self.news.borrow_mut().pop_front()
    }
}
