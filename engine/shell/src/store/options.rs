//! The arcade's own settings, declared as a game declares its options.
//!
//! To add one, declare it here and list it in a section. It is then read, saved and shown.

use afterglow_core::Opt;

const fn slider(key: &'static str, label: &'static str, default: u32) -> Opt {
    Opt::number(key, label, [0, 100], default).steps(10, "%")
}

pub const QUALITY: Opt = Opt::choice("quality", "Quality", &["auto", "high", "medium", "low"])
    .help("Auto steps down when frames are missed. Low is performance mode, and G switches it.");
pub const FULLSCREEN: Opt = Opt::switch("fullscreen", "Full screen", false)
    .help("F11 or Alt+Enter switches it at any time.");
pub const VSYNC: Opt = Opt::switch("vsync", "Vsync", true)
    .help("Off answers a little sooner, but the picture may tear.");
pub const FRAME_LIMIT: Opt = Opt::choice(
    "frame_limit",
    "Frame limit",
    &["auto", "30", "60", "120", "144", "240"],
)
.help("Auto is the display's rate, or 500 with vsync off. Play runs at 120 Hz whatever it is.");
pub const GPU: Opt = Opt::choice("gpu", "Graphics chip", &["auto", "integrated", "discrete"]).help(
    "For a laptop that has two. Auto is the system's choice. It applies from the next start.",
);
pub const THEME: Opt = Opt::choice("theme", "Theme", &["dark", "light"])
    .help("A game with no light colours stays dark.");

pub const VOLUME: Opt = slider("volume", "Volume", 100);
pub const EFFECTS: Opt = slider("effects", "Effects", 100);
pub const MUSIC_VOLUME: Opt = slider("music_volume", "Music volume", 100);
pub const MUSIC: Opt = Opt::switch("music", "Music", true).help("N switches it at any time.");
pub const MUTE: Opt = Opt::switch("mute", "Mute", false).help("M switches it at any time.");
pub const BUFFER: Opt = Opt::choice("buffer", "Buffer", &["512", "1024", "2048", "256"]).help(
    "Frames of sound made ahead. Raise it if the sound crackles. It applies from the next start.",
);

pub const SHAKE: Opt =
    slider("shake", "Shake", 100).help("How far the picture jumps at an impact.");
pub const BLOOM: Opt =
    slider("bloom", "Bloom", 60).help("The glow round bright things, on high and medium quality.");
pub const SCANLINES: Opt =
    slider("scanlines", "Scanlines", 50).help("The lines of an old monitor.");
pub const RUMBLE: Opt = slider("rumble", "Rumble", 80).help("How hard pads shake.");
pub const REDUCED_MOTION: Opt = Opt::switch("reduced_motion", "Reduced motion", false)
    .help("No shake, no flashes, no drifting backgrounds and no sliding screens.");
pub const PATTERNS: Opt = Opt::switch("patterns", "Patterns", false)
    .help("Tells things apart by pattern as well as by colour.");
pub const SPEED: Opt = Opt::number("speed", "Game speed", [50, 100], 100)
    .steps(10, "%")
    .help("Slows all play. Such runs are marked in the scores.");

/// It is part of each player's handling, and so is in no section.
pub const DPAD_GUARD: Opt = Opt::switch("dpad_guard", "D-pad guard", true)
    .help("On, up drops after a short wait if the thumb has just left or right. Off, at once.");

/// It stands by itself in each profile.
pub const SHARED_CONTROLS: Opt = Opt::switch("shared_controls", "Shared controls", true);

/// A table of the settings file, and a page of the settings screen.
pub struct Section {
    pub id: &'static str,
    pub title: &'static str,
    pub options: &'static [Opt],
}

pub const SECTIONS: &[Section] = &[
    Section {
        id: "video",
        title: "Video",
        options: &[QUALITY, FULLSCREEN, VSYNC, FRAME_LIMIT, THEME, GPU],
    },
    Section {
        id: "sound",
        title: "Sound",
        options: &[VOLUME, EFFECTS, MUSIC_VOLUME, MUSIC, MUTE, BUFFER],
    },
    Section {
        id: "comfort",
        title: "Comfort",
        options: &[
            SHAKE,
            BLOOM,
            SCANLINES,
            RUMBLE,
            REDUCED_MOTION,
            PATTERNS,
            SPEED,
        ],
    },
];
