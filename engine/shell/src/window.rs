//! What the shell asks of the window that shows it, and what it is told in return.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::quality::Preset;

/// How the shell would have the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowRequest {
    /// What is done to each frame after it is drawn.
    pub post: PostSettings,
    /// Wait for the display.
    pub vsync: bool,
    /// The least time between frames.
    pub period: Duration,
    /// Nothing moves, so until the next event a frame now and then will do.
    pub is_still: bool,
    /// Fill the screen.
    pub fullscreen: bool,
    /// What becomes of the mouse pointer.
    pub pointer: Pointer,
    /// Hold off the screen saver, which takes no notice of pads.
    pub keep_awake: bool,
    /// Hand the next frame back as a picture.
    pub screenshot: bool,
    /// Close.
    pub quit: bool,
}

/// A window as the player left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowShape {
    /// Its size when it is not maximised, before the screen's scale is applied.
    pub size: [u32; 2],
    /// Whether it fills the desktop.
    pub maximised: bool,
}

/// Which GPU to draw on, where there are two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GpuChoice {
    /// The one that the system lists first.
    #[default]
    System,
    /// The one that is part of the processor.
    Integrated,
    /// The one of its own.
    Discrete,
}

/// What is done to a frame after it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PostSettings {
    /// Which passes run.
    pub preset: Preset,
    /// The player's slider, from 0 to 1.
    pub bloom: f32,
    /// The player's slider, from 0 to 1.
    pub scanlines: f32,
}

/// What becomes of the mouse pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// It is the system's own.
    Shown,
    /// It cannot be seen.
    Hidden,
    /// It is hidden, and kept inside the window where the platform allows.
    Confined,
}

/// A frame that has been handed to the display.
#[derive(Clone, Copy, Debug)]
pub struct FrameStats {
    /// Since the frame before. There is none after a resize, a rest, or anything else that is not
    /// the GPU's doing.
    pub interval: Option<Duration>,
    /// The time that this frame was allowed.
    pub budget: Duration,
    /// The time taken to fill the canvas and upload it.
    pub recording: Duration,
    /// How many draw calls it took.
    pub draws: u32,
}
