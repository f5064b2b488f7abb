//! What this machine offers the arcade.

use afterglow_core::Cabinet;

use crate::context::Context;
use crate::store::options::QUALITY;
use crate::{OffscreenRenderer, Options, devices, sound, store};

/// A line about each thing that the arcade uses, and whether it could run here.
pub fn doctor(games: &'static [Cabinet], options: &Options) -> (Vec<(&'static str, String)>, bool) {
    let context = Context::new(games, store::folder(options.data_dir.as_deref()), options);
    let (store, camera, display) = (
        &context.store,
        OffscreenRenderer::new(),
        winit::event_loop::EventLoop::new(),
    );
    let gpu = camera.as_ref().map(|camera| camera.renderer.gpu());
    let quality = match (store.settings.general.text(QUALITY), gpu) {
        ("auto", Ok(gpu)) => {
            let learned = store
                .state()
                .quality
                .get(&gpu.name())
                .map(|lesson| lesson.preset);
            format!("auto, at {}", learned.unwrap_or(gpu.likely_preset()).name())
        }
        (chosen, _) => chosen.into(),
    };
    let pads = match devices::pad_names() {
        Ok(names) if names.is_empty() => "none plugged in".into(),
        Ok(names) => names.join(", "),
        Err(cause) => format!("not supported here, so play is by keyboard: {cause}"),
    };
    let lines = vec![
        ("version", env!("CARGO_PKG_VERSION").into()),
        (
            "display",
            display
                .as_ref()
                .map_or(crate::Error::NoDisplay.to_string(), |_| "found".into()),
        ),
        (
            "adapter",
            gpu.map_or_else(ToString::to_string, |gpu| gpu.name()),
        ),
        ("preset", quality),
        (
            "audio",
            sound::device_name()
                .unwrap_or_else(|cause| format!("none, so play is silent: {cause}")),
        ),
        ("pads", pads),
        ("data folder", store.folder.display().to_string()),
        (
            "replays",
            format!(
                "{} in {}",
                store.replays().len(),
                store.folder.join("replays").display()
            ),
        ),
    ];
    (lines, camera.is_ok() && display.is_ok())
}
