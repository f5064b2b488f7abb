//! Looks at a screen in every shape of window.
//!
//! With `AFTERGLOW_PICTURES` set to a folder, it also saves a picture of each screen there.
//! `AFTERGLOW_PICTURE_NAMES=780-,pause` keeps that to the files with one of those in their names.

use std::collections::BTreeSet;
use std::path::Path;

use afterglow::GAMES;
use afterglow_core::{Vec2, vec2};
use afterglow_engine::{OffscreenRenderer, Preset};
use afterglow_shell::Start;
use afterglow_shell::harness::Harness;

use crate::helpers::with_file;

/// 4:3, 21:9, and a phone held upright.
const OTHER_SHAPES: [Vec2; 3] = [
    vec2(1024.0, 768.0),
    vec2(2520.0, 1080.0),
    vec2(540.0, 1170.0),
];
/// The least windows that text has to be large enough in.
const LEGIBLE_SHAPES: [Vec2; 2] = [vec2(720.0, 1280.0), vec2(1280.0, 720.0)];
const PICTURE_SIZES: [[u32; 2]; 2] = [[1920, 1080], [720, 1280]];
/// In CSS pixels: a phone, and a smaller one less its browser's bars.
pub const PHONES: [Vec2; 4] = [
    vec2(390.0, 844.0),
    vec2(844.0, 390.0),
    vec2(360.0, 620.0),
    vec2(740.0, 340.0),
];
pub const PHONE_RATIO: f32 = 2.0;
/// The widest name that there can be.
const WIDE_NAME: &str = "player = 'WWWWWWWWWWWW'\n[[profiles]]\nhandle = 'WWWWWWWWWWWW'";

/// The viewer shows a game at four fifths of its size, to have room for its own tools.
fn is_only_reduced(fault: &str) -> bool {
    (18..=21).any(|pixels| fault.ends_with(&format!("is only {pixels} pixels")))
}

/// Walks through the screens, and gathers every fault so that one run shows them all.
pub struct Inspector {
    pub arcade: Harness,
    faults: BTreeSet<String>,
    camera: Option<OffscreenRenderer>,
}

impl Inspector {
    pub fn new(settings: &str) -> Self {
        let storage = with_file("settings.toml", &format!("{WIDE_NAME}\n{settings}"));
        Self {
            arcade: Harness::with_storage(GAMES, storage),
            faults: BTreeSet::new(),
            camera: None,
        }
    }

    pub fn open(&mut self, start: Start) {
        self.arcade = self.arcade.start_again(start);
    }

    /// Looks at what is shown now, in each shape.
    pub fn look(&mut self, name: &str) {
        self.arcade.wait(1.0);
        for size in PICTURE_SIZES {
            for preset in [Preset::Low, Preset::High] {
                self.take_picture(name, size, preset);
            }
        }
        for size in OTHER_SHAPES.into_iter().chain(LEGIBLE_SHAPES) {
            for preset in [Preset::Low, Preset::High] {
                self.arcade.size = size;
                self.arcade.set_preset(preset);
                self.arcade.frame();
                assert!(!self.arcade.text().is_empty());
                let mut faults = self.arcade.layout_faults();
                if LEGIBLE_SHAPES.contains(&size) {
                    let mut legibility = self.arcade.legibility_faults();
                    if name.starts_with("viewer") {
                        legibility.retain(|fault| !is_only_reduced(fault));
                    }
                    faults.extend(legibility);
                }
                self.note(name, size, faults);
            }
        }
        self.look_on_phones(name);
    }

    fn note(&mut self, name: &str, size: Vec2, faults: Vec<String>) {
        self.faults.extend(
            faults
                .iter()
                .map(|fault| format!("{name} at {size}: {fault}")),
        );
    }

    pub fn look_on_phones(&mut self, name: &str) {
        // With a pad in hand a phone has the sofa's screens, which no finger has to press.
        let is_on_pad = self.arcade.device.pad().is_some() || name.starts_with("party");
        if is_on_pad {
            return;
        }
        let usual_size = self.arcade.size;
        for (index, size) in PHONES.into_iter().enumerate() {
            self.arcade.become_phone(size, PHONE_RATIO);
            self.arcade.wait(0.2);
            let mut faults = self.arcade.layout_faults();
            faults.extend(self.arcade.target_faults(44.0 * PHONE_RATIO));
            self.note(name, size, faults);
            if index < 2 {
                self.take_picture(name, (size * PHONE_RATIO).as_uvec2().into(), Preset::High);
            }
        }
        self.arcade.become_desktop(usual_size);
    }

    fn take_picture(&mut self, name: &str, size: [u32; 2], preset: Preset) {
        let Some(folder) = std::env::var_os("AFTERGLOW_PICTURES") else {
            return;
        };
        let name = name.to_lowercase().replace(' ', "-");
        let file = format!("{}-{}-{name}.png", size[0], preset.name());
        let wanted = std::env::var("AFTERGLOW_PICTURE_NAMES").unwrap_or_default();
        if !wanted.split(',').any(|part| file.contains(part)) {
            return;
        }
        self.arcade.size = vec2(size[0] as f32, size[1] as f32);
        self.arcade.set_preset(preset);
        self.arcade.wait(0.2);
        let camera = self
            .camera
            .get_or_insert_with(|| OffscreenRenderer::new().unwrap());
        let picture = camera.shoot(size, preset, |canvas| self.arcade.draw_on(canvas));
        picture
            .unwrap()
            .save(&Path::new(&folder).join(file))
            .unwrap();
    }

    pub fn choose(&mut self, label: &str) {
        self.arcade.choose(label);
        self.look(label);
    }

    pub fn each_tab(&mut self, name: &str, count: usize) {
        for tab in 0..count {
            self.look(&format!("{name} {tab}"));
            self.arcade.keys("E");
        }
    }

    pub fn finish(self) {
        assert!(
            self.faults.is_empty(),
            "{}",
            Vec::from_iter(self.faults).join("\n")
        );
    }
}
