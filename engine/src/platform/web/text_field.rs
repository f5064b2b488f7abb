//! A phone's own keyboard. It comes up only for a real text field, so one lies unseen over ours.

use afterglow_core::host::TextFieldRegion;
use afterglow_shell::input::{BACKSPACE, DONE, Event};
use wasm_bindgen::JsValue;
use web_sys::{HtmlInputElement, KeyboardEvent};

use super::dom;

fn element() -> HtmlInputElement {
    dom::element("keyboard")
}

pub(super) fn listen(emit: impl Fn(Event) + Clone + 'static) {
    let on_input = emit.clone();
    // A phone's keyboard changes whole words as it likes, so the text is typed afresh each time.
    dom::listen(&element(), "input", move |_: JsValue| {
        let field = element();
        for _ in 0..field.max_length() {
            on_input(Event::Typed(BACKSPACE));
        }
        for letter in field.value().chars() {
            on_input(Event::Typed(letter));
        }
    });
    dom::listen(&element(), "keydown", move |event: KeyboardEvent| {
        event.stop_propagation();
        // As a key, it would make the menus those of a real keyboard.
        if event.key() == "Enter" {
            emit(Event::Typed(DONE));
        }
    });
    dom::listen(&element(), "paste", |event: web_sys::Event| {
        event.stop_propagation()
    });
}

#[derive(Default)]
pub(super) struct TextField {
    shown: Option<TextFieldRegion>,
}

impl TextField {
    /// Lays the field over the one that the last frame drew, or takes it away.
    pub fn follow(&mut self, region: Option<&TextFieldRegion>, pixel_ratio: f32) {
        if self.shown.as_ref() == region {
            return;
        }
        let is_same_question =
            self.shown.as_ref().map(|old| old.title) == region.map(|new| new.title);
        self.shown = region.cloned();
        let field = element();
        field.set_hidden(region.is_none());
        let Some(region) = region else {
            field.blur().ok();
            return;
        };
        let stage = dom::stage().get_bounding_client_rect();
        let area = region.area;
        let sides = [
            ("left", stage.x() as f32 + area.x / pixel_ratio),
            ("top", stage.y() as f32 + area.y / pixel_ratio),
            ("width", area.w / pixel_ratio),
            ("height", area.h / pixel_ratio),
        ];
        for (side, pixels) in sides {
            field
                .style()
                .set_property(side, &format!("{pixels}px"))
                .ok();
        }
        if !is_same_question {
            field.set_attribute("aria-label", region.title).ok();
            field.set_max_length(region.longest as i32);
            field.set_value(&region.text);
            // An iPhone ignores this, and waits for a tap on the field.
            field.focus().ok();
        }
    }
}
