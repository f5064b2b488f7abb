//! An evening of play in which each write in turn goes wrong.

use afterglow::GAMES;
use afterglow_core::Random;
use afterglow_shell::harness::Harness;
use afterglow_shell::storage::{Fault, MemoryStorage};
use serde_json::Value as Json;

use crate::helpers::*;

/// Something that a screen has called saved, and how to look for it after a new start.
struct Promise {
    what: &'static str,
    is_kept: Box<dyn Fn(&Harness) -> bool>,
}

struct Evening {
    arcade: Harness,
    random: Random,
    promises: Vec<Promise>,
}

impl Evening {
    /// What is shown counts as saved, unless the screen says that it is not.
    fn note(&mut self, what: &'static str, is_kept: impl Fn(&Harness) -> bool + 'static) {
        if !self.arcade.shows("NOT SAVED") {
            self.promises.push(Promise {
                what,
                is_kept: Box::new(is_kept),
            });
        }
    }

    fn play_a_little(&mut self) {
        wait_for_play(&mut self.arcade);
        for _ in 0..4 {
            self.arcade
                .keys(["Left", "Right", "Up"][self.random.below(3) as usize]);
            self.arcade.keys("Space");
        }
    }

    fn make_a_profile(&mut self) {
        self.arcade.keys("M");
        self.note("the mute", |later| {
            later.storage.text("settings.toml").contains("mute = true")
        });
        self.arcade.choose("GUEST");
        self.arcade.choose("NEW PROFILE");
        enter_handle(&mut self.arcade, "ANN");
        // At the first start, a notice about a damaged file may lie over the name.
        self.note("the profile", |later| later.after_crash().shows("ANN"));
        self.arcade.back();
    }

    fn set_a_record(&mut self) {
        self.arcade.choose("BLOCKS");
        self.arcade.choose("PLAY");
        self.play_a_little();
        top_out(&mut self.arcade);
        self.arcade.assert_shows("the one to beat");
        let end = self.arcade.run().report();
        self.note("the record and its replay", move |later| {
            let scores = stored(later, "scores.json");
            let table = scores["tables"]["blocks marathon"]
                .as_array()
                .cloned()
                .unwrap_or_default();
            table.len() == 1
                && table[0]["score"] == end["players"][0]["score"]
                && replay_ends(later).contains(&end)
        });
    }

    fn leave_a_run(&mut self) {
        self.arcade.choose("PLAY AGAIN");
        self.play_a_little();
        self.arcade.pause();
        self.arcade.choose("RESTART");
        self.play_a_little();
        self.arcade.pause();
        self.arcade.focus("QUIT");
        if self.arcade.shows("Continue brings you back") {
            let left = self.arcade.run().report();
            let is_kept = move |later: &Harness| {
                let mut later = later.after_crash();
                later.choose("CONTINUE");
                later.run().report() == left
            };
            self.promises.push(Promise {
                what: "the run",
                is_kept: Box::new(is_kept),
            });
        }
        self.arcade.choose("QUIT");
        self.arcade.back();
    }

    fn rename_the_profile(&mut self) {
        self.arcade.choose("ANN");
        self.arcade.choose("RENAME");
        enter_handle(&mut self.arcade, "ANNE");
        self.note("the new handle", |later| {
            later.after_crash().shows("ANNE")
                && stored(later, "scores.json")["tables"]["blocks marathon"][0]["name"] == "ANNE"
        });
    }

    fn take_a_screenshot(&mut self) {
        self.arcade.arcade.save_screenshot(|| Ok(b"picture".into()));
        for _ in 0..12 {
            self.arcade.frame_after(std::time::Duration::from_secs(1));
            if self.arcade.shows("Saved in the data folder") {
                let is_kept = |later: &Harness| {
                    later
                        .storage
                        .paths()
                        .iter()
                        .any(|path| path.ends_with(".png"))
                };
                self.promises.push(Promise {
                    what: "the screenshot",
                    is_kept: Box::new(is_kept),
                });
                return;
            }
        }
    }

    fn play(storage: MemoryStorage, seed: u64) -> Self {
        let arcade = Harness::with_storage(GAMES, storage);
        let mut evening = Self {
            arcade,
            random: Random::new(seed, 0),
            promises: Vec::new(),
        };
        evening.make_a_profile();
        evening.set_a_record();
        evening.leave_a_run();
        evening.rename_the_profile();
        evening.take_a_screenshot();
        evening
    }
}

fn assert_every_file_opens(arcade: &Harness, story: &str) {
    // It panics on a replay that does not open, or does not verify.
    replay_ends(arcade);
    for path in arcade.storage.paths() {
        if path.ends_with(".json") && !path.contains(".damaged-") {
            assert!(
                arcade.storage.text(&path).parse::<Json>().is_ok(),
                "{path} {story}"
            );
        }
    }
    assert!(
        !arcade.shows("settings.toml") && !arcade.shows("NOT SAVED"),
        "{story}"
    );
}

fn strike_each_write(fault: Fault, seed: u64) {
    let undisturbed = Evening::play(MemoryStorage::default(), seed);
    assert_eq!(undisturbed.promises.len(), 6);
    let writes = undisturbed.arcade.storage.writes();
    assert!(writes > 40, "{writes}");
    for write in 0..writes {
        let story = format!("after {fault:?} at write {write}");
        let storage = MemoryStorage::default();
        storage.plan_fault(write, fault);
        let mut evening = Evening::play(storage, seed);
        evening.arcade.reopen();
        assert_every_file_opens(&evening.arcade, &story);
        // A disk that works again is caught up with, so there nothing at all may be missing.
        let promises = if fault == Fault::PowerCut {
            &evening.promises
        } else {
            &undisturbed.promises
        };
        for promise in promises {
            assert!(
                (promise.is_kept)(&evening.arcade),
                "{} is lost {story}",
                promise.what
            );
        }
    }
}

#[test]
fn a_write_that_is_refused_loses_nothing() {
    strike_each_write(Fault::Refused, 1);
}

#[test]
fn a_write_that_is_cut_short_loses_nothing() {
    strike_each_write(Fault::CutShort, 2);
}

#[test]
fn a_power_cut_loses_nothing_that_a_screen_had_called_saved() {
    strike_each_write(Fault::PowerCut, 3);
}
