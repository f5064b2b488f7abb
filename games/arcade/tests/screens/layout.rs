//! No text is cut off or lies over other text, on any screen, in any shape of window.

use std::collections::BTreeSet;

use afterglow::GAMES;
use afterglow_core::{Vec2, vec2};
use afterglow_shell::Contender::Cpu;
use afterglow_shell::harness::Harness;

use crate::helpers::*;

/// 16:9, 4:3, 21:9, and a phone held upright.
const SHAPES: [Vec2; 4] = [
    vec2(1280.0, 720.0),
    vec2(1024.0, 768.0),
    vec2(2520.0, 1080.0),
    vec2(540.0, 1170.0),
];
/// The widest name that there can be.
const WIDE_NAME: &str = "player = 'WWWWWWWWWWWW'\n[[profiles]]\nhandle = 'WWWWWWWWWWWW'";

/// Walks through the screens, and gathers every fault so that one run shows them all.
struct Inspector {
    arcade: Harness,
    faults: BTreeSet<String>,
}

impl Inspector {
    fn new() -> Self {
        Self {
            arcade: Harness::with_storage(GAMES, with_file("settings.toml", WIDE_NAME)),
            faults: BTreeSet::new(),
        }
    }

    /// Looks at what is shown now, in each shape.
    fn look(&mut self) {
        for size in SHAPES.into_iter().rev() {
            self.arcade.size = size;
            self.arcade.wait(0.6);
            assert!(!self.arcade.text().is_empty());
            for fault in self.arcade.layout_faults() {
                self.faults
                    .insert(format!("{} at {size}: {fault}", self.arcade.screen()));
            }
        }
    }

    fn choose(&mut self, label: &str) {
        self.arcade.choose(label);
        self.look();
    }

    fn each_tab(&mut self, count: usize) {
        for _ in 0..count {
            self.arcade.keys("E");
            self.look();
        }
    }

    fn finish(self) {
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
    }
}

#[test]
fn in_the_menus() {
    let mut inspector = Inspector::new();
    inspector.look();
    for game in GAMES {
        inspector.arcade.choose(game.info.title);
        inspector.each_tab(game.info.modes.len());
        inspector.arcade.keys("H");
        inspector.each_tab(2);
        inspector.arcade.back();
        inspector.arcade.back();
    }
    inspector.choose("REPLAYS");
    inspector.arcade.back();
    inspector.choose("SETTINGS");
    inspector.each_tab(3);
    for page in ["NEW PROFILE", "HANDLING"] {
        inspector.choose(page);
        inspector.arcade.back();
    }
    inspector.arcade.choose("CONTROLS");
    inspector.each_tab(GAMES.len() + 1);
    inspector.arcade.choose("Hard drop");
    inspector.arcade.keys("C");
    inspector.look();
    inspector.arcade.back();
    inspector.arcade.back();
    inspector.arcade.pick_up_pad(0);
    inspector.choose("CONTROLS");
    inspector.choose("SET UP A PAD");
    inspector
        .arcade
        .buttons(0, "Up Down Left Right South East West North LB");
    inspector.look();
    inspector.finish();
}

#[test]
fn in_every_mode_and_its_pause_menu() {
    let mut inspector = Inspector::new();
    for game in GAMES {
        for mode in game.info.modes {
            let is_versus = mode.seating == afterglow_core::Seating::CheckIn && mode.seats > 1;
            let players = if is_versus {
                &[KEYS, Cpu(1), Cpu(1), Cpu(10)][..mode.seats]
            } else {
                &[KEYS]
            };
            let run = format!("{} {}", game.info.id, mode.id);
            inspector.arcade = inspector.arcade.start_again(request(&run, players));
            wait_for_play(&mut inspector.arcade);
            // The first calls, such as GO, are meant to lie over the game.
            inspector.arcade.wait(3.0);
            inspector.look();
            inspector.arcade.pause();
            inspector.look();
        }
    }
    inspector.finish();
}

#[test]
fn at_check_in_and_in_the_results_of_a_match() {
    let mut inspector = Inspector::new();
    inspector.arcade = inspector.arcade.start_again(request("cellblock", &[]));
    inspector.look();
    inspector.arcade.keys("Space Enter");
    inspector.look();
    for pad in 0..2 {
        inspector.arcade.pick_up_pad(pad);
        inspector.arcade.buttons(pad, "South South");
    }
    inspector.look();
    inspector.arcade.keys("Space Enter");
    wait_for_play(&mut inspector.arcade);
    inspector.arcade.keys(&"Enter ".repeat(14));
    for pad in 0..2 {
        inspector.arcade.buttons(pad, &"Up ".repeat(14));
    }
    wait_for_results(&mut inspector.arcade);
    inspector.look();
    inspector.finish();
}

#[test]
fn in_the_results_the_scores_and_the_viewer_of_a_solo_run() {
    let mut inspector = Inspector::new();
    inspector.arcade = inspector
        .arcade
        .start_again(request("blocks marathon", &[]));
    for _ in 0..2 {
        wait_for_play(&mut inspector.arcade);
        top_out(&mut inspector.arcade);
        inspector.look();
        inspector.arcade.choose("LEAVE");
        inspector.look();
        inspector.arcade.choose("RACE YOUR BEST");
    }
    inspector.arcade.reopen();
    inspector.choose("SCORES");
    inspector.arcade.back();
    inspector.choose("REPLAYS");
    inspector.arcade.keys("Enter Enter");
    inspector.look();
    inspector.finish();
}

#[test]
fn in_the_list_of_packs() {
    let mut inspector = Inspector::new();
    inspector.arcade.storage.put(
        "levels/A pack with a very long name that goes on and on",
        "title: Row\n1111111111111",
    );
    inspector
        .arcade
        .storage
        .put("levels/broken", "title: Cut\n1");
    inspector.arcade.choose("BREAKOUT");
    inspector.arcade.keys("Left");
    inspector.choose("PLAY");
    for _ in 0..2 {
        inspector.arcade.keys("Down");
        inspector.look();
    }
    inspector.finish();
}
