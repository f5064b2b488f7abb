//! Seeded events of every kind, from several people at once.

use std::time::Duration;

use afterglow_core::host::{Button, Control};
use afterglow_core::{Random, Vec2, vec2};

use super::driver::Harness;
use crate::input::{Event, PadId, PadModel, Phase, Slip, Source};

const PADS: u32 = 3;
/// The ones that get somewhere in the menus are here more than once.
const KEYS: &str = "Enter Enter Enter Enter Space Space Escape Escape Up Up Down Down Down Down Left Left Right Right \
    W A S D Q E Z X C P R H M N G F3 F11 Tab Backspace ShiftLeft AltLeft MouseLeft MouseLeft MouseRight";
const BUTTONS: &str = "South South South South East Start Up Down Down Down Left Right West North North LB RB LT RT Select";
const LETTERS: &str = "aZ9 \"\\\n\u{8}é界🎮";
const SIZES: [Vec2; 6] = [
    vec2(1280.0, 720.0),
    vec2(1024.0, 768.0),
    vec2(2560.0, 1080.0),
    vec2(720.0, 1280.0),
    vec2(320.0, 200.0),
    vec2(1.0, 1.0),
];
const FRAME_MILLISECONDS: [u64; 8] = [1, 7, 16, 16, 50, 50, 50, 400];

/// Something that presses everything.
pub struct Monkey {
    random: Random,
    keys: Vec<Control>,
    buttons: Vec<Control>,
    plugged_in: Vec<PadId>,
    held: Vec<(Source, Control)>,
    /// How many events it has handed in.
    pub events: u64,
}

impl Monkey {
    /// The same seed makes the same events.
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed, 0),
            keys: KEYS
                .split_whitespace()
                .filter_map(Control::key_named)
                .collect(),
            buttons: BUTTONS
                .split_whitespace()
                .filter_map(Control::button_named)
                .collect(),
            plugged_in: Vec::new(),
            held: Vec::new(),
            events: 0,
        }
    }

    fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
        choices[random.below(choices.len() as u32) as usize]
    }

    fn send(&mut self, arcade: &mut Harness, event: Event) {
        self.events += 1;
        arcade.event(event);
    }

    /// Does a few things, and then draws a frame.
    pub fn step(&mut self, arcade: &mut Harness) {
        for _ in 0..=self.random.below(3) {
            self.act(arcade);
        }
        let milliseconds = Self::pick(&mut self.random, &FRAME_MILLISECONDS);
        arcade.frame_after(Duration::from_millis(milliseconds));
        arcade.arcade.feedback().tones.clear();
        arcade.arcade.feedback().rumbles.clear();
    }

    fn act(&mut self, arcade: &mut Harness) {
        let pad = self.random.below(PADS) as PadId;
        match self.random.below(200) {
            0..50 => {
                let key = Self::pick(&mut self.random, &self.keys);
                self.press(arcade, Source::Keys, key);
            }
            50..100 if self.plugged_in.contains(&pad) => {
                let button = Self::pick(&mut self.random, &self.buttons);
                self.press(arcade, Source::Pad(pad), button);
            }
            100..115 => {
                let at = self.place(arcade);
                self.send(arcade, Event::Pointer(at));
            }
            115..125 => {
                let phase = Self::pick(
                    &mut self.random,
                    &[
                        Phase::Down,
                        Phase::Moved,
                        Phase::Up,
                        Phase::Up,
                        Phase::Cancelled,
                    ],
                );
                let touch = Event::Touch {
                    finger: self.random.below(2).into(),
                    phase,
                    at: self.place(arcade),
                };
                self.send(arcade, touch);
            }
            125..129 => {
                let letters: Vec<char> = LETTERS.chars().collect();
                let letter = Self::pick(&mut self.random, &letters);
                self.send(arcade, Event::Typed(letter));
            }
            129..132 if self.plugged_in.contains(&pad) => {
                let tilt = [0, 1].map(|_| (self.random.below(201) as i32 - 100) as i8);
                self.send(arcade, Event::Stick { pad, tilt });
            }
            132..134 => {
                let lines = self.random.below(21) as f32 - 10.0;
                self.send(arcade, Event::Wheel(lines));
            }
            134 => self.replug(arcade, pad),
            135 => self.disturb(arcade),
            _ => self.release_one(arcade),
        }
    }

    /// A pixel in the window, or just outside it.
    fn place(&mut self, arcade: &Harness) -> Vec2 {
        let [x, y] = [0, 1].map(|_| self.random.below(1100) as f32 / 1000.0 - 0.05);
        arcade.size * vec2(x, y)
    }

    fn press(&mut self, arcade: &mut Harness, source: Source, control: Control) {
        let is_roll = matches!(control, Control::Button(Button::Up)) && self.random.below(4) == 0;
        let slip = if is_roll { Slip::Roll } else { Slip::None };
        self.held.push((source, control));
        self.send(
            arcade,
            Event::Press {
                source,
                control,
                slip,
            },
        );
    }

    fn release_one(&mut self, arcade: &mut Harness) {
        if !self.held.is_empty() {
            let index = self.random.below(self.held.len() as u32) as usize;
            let (source, control) = self.held.swap_remove(index);
            self.send(arcade, Event::Release { source, control });
        }
    }

    fn replug(&mut self, arcade: &mut Harness, pad: PadId) {
        if self.plugged_in.contains(&pad) {
            self.plugged_in.retain(|other| *other != pad);
            self.held.retain(|(source, _)| *source != Source::Pad(pad));
            self.send(arcade, Event::PadLost(pad));
        } else {
            self.plugged_in.push(pad);
            let model = PadModel {
                vendor: 0x057e,
                product: pad as u16,
                is_mapped: self.random.below(8) > 0,
            };
            self.send(arcade, Event::PadModel(pad, model));
            self.send(arcade, Event::PadFound(pad));
        }
    }

    /// Resizes the window, or takes the focus away and gives it back.
    fn disturb(&mut self, arcade: &mut Harness) {
        if self.random.below(2) == 0 {
            arcade.size = Self::pick(&mut self.random, &SIZES);
        } else {
            self.send(arcade, Event::Focus(false));
            self.send(arcade, Event::Focus(true));
        }
    }

    /// Lets go of everything, and unplugs its pads.
    pub fn walk_away(&mut self, arcade: &mut Harness) {
        while !self.held.is_empty() {
            self.release_one(arcade);
        }
        for finger in 0..2 {
            self.send(
                arcade,
                Event::Touch {
                    finger,
                    phase: Phase::Cancelled,
                    at: Vec2::ZERO,
                },
            );
        }
        for pad in self.plugged_in.clone() {
            self.replug(arcade, pad);
        }
        arcade.size = SIZES[0];
    }
}
