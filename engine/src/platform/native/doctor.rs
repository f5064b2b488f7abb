//! What this machine offers the arcade.

use afterglow_core::Cabinet;
use afterglow_shell::storage::Storage;

use crate::error::Error;
use crate::options::Options;
use crate::platform::native::app::open_arcade;
use crate::platform::native::graphics::OffscreenRenderer;
use crate::platform::native::system::DataFolder;
use crate::platform::native::{audio, devices};

/// A line about each thing that the arcade uses, and whether it could run here.
pub fn doctor(games: &'static [Cabinet], options: &Options) -> (Vec<(&'static str, String)>, bool) {
    let arcade = open_arcade(games, options);
    let renderer = OffscreenRenderer::preferring(arcade.gpu_choice());
    let gpu = renderer.as_ref().map(|offscreen| offscreen.renderer.gpu());
    let has_display = winit::event_loop::EventLoop::new().is_ok();

    let display = if has_display {
        "found".into()
    } else {
        Error::NoDisplay.to_string()
    };
    let adapter = gpu.map_or_else(ToString::to_string, |gpu| gpu.name());
    let quality = arcade.describe_quality(&adapter, gpu.ok().map(|gpu| gpu.likely_preset()));
    let audio =
        audio::device_name().unwrap_or_else(|cause| format!("none, so play is silent: {cause}"));
    let pads = match devices::pad_names() {
        Ok(names) if names.is_empty() => "none plugged in".into(),
        Ok(names) => names.join(", "),
        Err(cause) => format!("not supported here, so play is by keyboard: {cause}"),
    };
    let folder = DataFolder::new(options.data_folder());
    let replays = folder
        .list("replays")
        .iter()
        .filter(|name| name.ends_with(".replay"))
        .count();

    let lines = vec![
        ("version", env!("CARGO_PKG_VERSION").into()),
        ("display", display),
        ("adapter", adapter),
        ("preset", quality),
        ("audio", audio),
        ("pads", pads),
        ("data folder", options.data_folder().display().to_string()),
        (
            "replays",
            format!("{replays} in {}", folder.locate("replays")),
        ),
    ];
    (lines, gpu.is_ok() && has_display)
}
