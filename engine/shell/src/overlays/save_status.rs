//! Tries again what could not be saved, and says so on every screen until it is.

use afterglow_core::ui::{Ui, WARNING};
use afterglow_core::{Palette, Rect, Text, vec2};

use super::toasts::Toasts;
use crate::store::Store;

const RETRY_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(crate) struct SaveStatus {
    /// There is none while all is well.
    seconds_to_retry: Option<f32>,
}

impl SaveStatus {
    pub fn update(&mut self, store: &mut Store, toasts: &mut Toasts, seconds: f32) {
        while let Some(notice) = store.disk.take_notice() {
            log::info!("{notice}");
            toasts.show(notice);
        }
        match (store.disk.failure(), &mut self.seconds_to_retry) {
            (None, None) => {}
            (Some(failure), None) => {
                log::warn!("not saved: {failure}");
                toasts.show(format!(
                    "Not saved, but you can play on. {}",
                    failure.briefly()
                ));
                self.seconds_to_retry = Some(RETRY_SECONDS);
            }
            (Some(_), Some(seconds_left)) => {
                *seconds_left -= seconds;
                if *seconds_left <= 0.0 {
                    *seconds_left = RETRY_SECONDS;
                    store.disk.retry();
                }
            }
            (None, Some(_)) => {
                log::info!("all is saved again");
                toasts.replace("Not saved", "All is saved now");
                store.check_replays();
                self.seconds_to_retry = None;
            }
        }
    }

    pub fn draw(&self, ui: &mut Ui) {
        if self.seconds_to_retry.is_none() {
            return;
        }
        let badge = Rect::around(ui.bounds.at(0.5, 0.0) + vec2(0.0, 16.0), vec2(170.0, 28.0));
        ui.canvas.rect(badge, Palette::ARCADE.panel()).round(8.0);
        ui.canvas.rect(badge, WARNING).round(8.0).outline(2.0);
        ui.canvas.text(
            badge.centre(),
            Text::small(28.0, WARNING).centred(),
            "NOT SAVED",
        );
    }
}
