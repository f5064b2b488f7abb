//! Where a pasted text goes: to a screen that can open it, or else in as if it were typed.

use super::Arcade;
use crate::input::Event;
use crate::platform::ClipboardNews;
use crate::screens::Activity;

/// Nothing that is typed is longer than this.
const LONGEST_TYPING: usize = 300;

impl Arcade {
    /// In play, Ctrl and V may be two of a player's keys.
    pub(super) fn ask_for_paste(&self) {
        if !matches!(self.activity(), Activity::Playing(_)) {
            self.context.platform.clipboard().paste();
        }
    }

    pub(super) fn follow_clipboard(&mut self) {
        if self.screens.is_waiting() {
            return;
        }
        match self.context.platform.clipboard().take_news() {
            Some(ClipboardNews::Copied) => self.context.toasts.show("Copied"),
            Some(ClipboardNews::Pasted(text)) => self.paste(&text),
            Some(ClipboardNews::Failed(cause)) => self.context.toasts.show(cause),
            None => {}
        }
    }

    fn paste(&mut self, text: &str) {
        self.idle_seconds = 0.0;
        let Some(screen) = self.screens.top_mut() else {
            return;
        };
        if let Some(transition) = screen.paste(&mut self.context, text) {
            return self.follow(transition);
        }
        let letters = text.trim().chars().filter(|letter| !letter.is_control());
        for letter in letters.take(LONGEST_TYPING) {
            self.event(Event::Typed(letter));
        }
    }
}
