//! The review's screens, from the results and the viewer, and TRY AGAIN.

use afterglow_shell::Contender::Cpu;
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use afterglow_shell::storage::MemoryStorage;
use serde_json::json;

use crate::helpers::*;
use crate::replays::viewer;

/// The T is dropped on its slot's roof. The next piece is poor too.
pub const MISSED_T_SPIN: &str = "game = 'blocks'\nmode = 'marathon'\noptions.queue = 'TOSZLOIJ'\n[[players]]\n\
    held = 'J'\nboard = ['GGGG......', 'GGG...GGGG', 'GGGG.GGGGG']\ninputs = 'wait:60 right hard wait:60 hard wait:60'";

pub fn review(arcade: &mut Harness) {
    arcade.choose("REVIEW");
    arcade.wait_for("SUMMARY", 10.0);
    arcade.wait(0.4);
}

#[test]
fn the_review_goes_from_the_results_through_the_marks_and_back() {
    let mut arcade = playing("cellblock tournament", &[KEYS, Cpu(3)]);
    top_out(&mut arcade);
    review(&mut arcade);
    arcade.assert_shows("CPU 3");
    arcade.keys("Enter");
    arcade.assert_shows("Mark 1 of");
    arcade.assert_shows("YOUR MOVE");
    let first = arcade.run().tick();
    arcade.keys("Enter");
    assert!(arcade.shows("Mark 2 of") && arcade.run().tick() > first);
    arcade.keys("Left Enter Enter");
    arcade.assert_shows("accuracy");
    arcade.back();
    arcade.wait(0.5);
    arcade.assert_shows("REMATCH");
}

#[test]
fn try_again_hands_over_the_marks_position_with_undo() {
    let mut arcade = viewer(MemoryStorage::default(), MISSED_T_SPIN, 100);
    review(&mut arcade);
    arcade.choose("TRY AGAIN");
    arcade.assert_shows("Go to a mark");
    arcade.choose("MARK ▶");
    arcade.assert_shows("Missed T-spin");
    let position =
        |arcade: &Harness| ["board", "piece", "hold", "next"].map(|key| each(arcade, key));
    let marked = position(&arcade);
    arcade.choose("TRY AGAIN");
    wait_for_play(&mut arcade);
    assert_eq!(
        (arcade.run().mode().id, position(&arcade)),
        ("practice", marked.clone())
    );
    arcade.keys("Space");
    assert_ne!(position(&arcade), marked);
    arcade.keys("U");
    assert_eq!(position(&arcade), marked);
    assert!(!arcade.shows("FOUND IT"));
    arcade.keys("Up");
    arcade.event(Event::key("Down", true));
    arcade.wait(1.5);
    arcade.event(Event::key("Down", false));
    arcade.keys("Up Space");
    arcade.assert_shows("FOUND IT");

    quit_run(&mut arcade);
    arcade.assert_shows("Mark 1 of");
    assert!(replay_paths(&arcade).is_empty());
}

#[test]
fn play_from_a_mark_shows_the_game_and_the_next_mark_is_the_next_in_time() {
    let mut arcade = viewer(MemoryStorage::default(), MISSED_T_SPIN, 100);
    review(&mut arcade);
    arcade.choose("MARK ▶");
    arcade.choose("STEP ▶");
    assert!(!arcade.shows("BETTER") && arcade.shows("Hard drop"));
    arcade.choose("MARK ▶");
    arcade.assert_shows("Mark 2 of");
    assert_eq!(each(&arcade, "pieces"), json!([1]));
}

#[test]
fn a_long_review_has_a_bar_and_can_be_cancelled() {
    let text = "game = 'blocks'\nmode = 'marathon'\noptions.lines = 'endless'\nticks = 50000\n[[players]]\ncpu = 8";
    let mut arcade = viewer(MemoryStorage::default(), text, 100);
    arcade.focus("REVIEW");
    arcade.keys("Enter");
    arcade.frame_after(std::time::Duration::from_millis(500));
    arcade.assert_shows("REVIEWING");
    arcade.back();
    arcade.wait(1.0);
    assert!(arcade.shows("REVIEW") && !arcade.shows("SUMMARY"));
}

#[test]
fn only_modern_rules_offer_a_review() {
    for (run, has_review) in [
        ("blocks sprint", true),
        ("blocks wide", false),
        ("blocks retro", false),
    ] {
        let mut arcade = playing(run, &[]);
        top_out(&mut arcade);
        assert_eq!(arcade.shows("REVIEW"), has_review, "{run}");
    }
    let arcade = viewer(
        MemoryStorage::default(),
        "game = 'breakout'\nticks = 99\n[[players]]",
        1,
    );
    assert!(!arcade.shows("REVIEW") && !arcade.shows("PIECE"));
}
