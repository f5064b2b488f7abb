//! The list of drills, a drill in play, and making one.

use afterglow::GAMES;
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use afterglow_shell::storage::MemoryStorage;
use serde_json::json;

use crate::editor::FUMEN;
use crate::helpers::*;

pub fn open_drills(arcade: &mut Harness) {
    arcade.choose("BLOCKS");
    arcade.keys("E E E E E");
    arcade.choose("PLAY");
}

fn spin_into_the_first_puzzle(arcade: &mut Harness) {
    arcade.keys("Up Left");
    arcade.event(Event::key("Down", true));
    arcade.wait(1.5);
    arcade.event(Event::key("Down", false));
    arcade.keys("Up Space");
}

#[test]
fn a_streak_is_counted_and_kept_and_leaves_no_replay() {
    let mut arcade = Harness::new(GAMES);
    open_drills(&mut arcade);
    arcade.choose("1. First spin");
    arcade.assert_shows("T-spin double");
    for _ in 0..2 {
        spin_into_the_first_puzzle(&mut arcade);
        arcade.assert_shows("GOT IT");
        arcade.wait(1.0);
    }
    arcade.keys("Space");
    arcade.assert_shows("MISSED That was not the T-spin.");
    arcade.wait(2.0);
    arcade.assert_shows("Press T to see the way");
    arcade.keys("T");
    arcade.assert_shows("soft drop");
    arcade.keys("R");
    arcade.assert_shows("STREAK 0 BEST 2 MADE 0");
    quit_run(&mut arcade);
    arcade.assert_shows("★ 2");

    arcade.reopen();
    assert!(!arcade.shows("CONTINUE") && replay_paths(&arcade).is_empty());
    open_drills(&mut arcade);
    arcade.focus("1. First spin");
    arcade.assert_shows("★ 2");
    arcade.keys("Right");
    assert!(!arcade.shows("★ 2"));
    arcade.keys("Enter");
    assert_eq!(each(&arcade, "board")[0][0], ".......GGG");
}

#[test]
fn the_outline_can_be_turned_off_in_play_and_for_good() {
    let advises = |arcade: &Harness| arcade.shows("Hold first");
    let drill = "title = 'Own'\nqueue = 'TZ'\nsteps = '...ZZ..... GTTTZZGGGG GGTGGGGGGG'";
    let mut arcade = Harness::with_storage(GAMES, with_file("training/own.txt", drill));
    open_drills(&mut arcade);
    arcade.choose("Own");
    assert!(advises(&arcade));
    arcade.keys("T");
    assert!(!advises(&arcade));
    quit_run(&mut arcade);
    arcade.back();
    arcade.choose("OUTLINE");
    arcade.choose("PLAY");
    arcade.choose("Own");
    assert!(arcade.screen() == "Play" && !advises(&arcade));
}

#[test]
fn a_faulty_file_says_why_and_does_not_start() {
    let storage = with_file("training/bad.drill", "title = 'Bad'\nsteps = 'III.......'");
    let mut arcade = Harness::with_storage(GAMES, storage);
    open_drills(&mut arcade);
    arcade.choose("bad");
    arcade.assert_shows("step 1: it needs one whole I");
    assert_eq!(arcade.screen(), "GamePage");
}

#[test]
fn a_fumen_of_several_pages_becomes_a_drill_that_is_listed() {
    let mut arcade = Harness::with_storage(GAMES, MemoryStorage::default());
    arcade.paste(FUMEN);
    arcade.choose("TO DRILL");
    enter_handle(&mut arcade, "From a friend");
    assert_eq!(arcade.run().setup().mode, "drills");
    arcade.keys("C Space Right Right Right Right Space");
    assert_eq!(arcade.run().report()["made"], json!(1));
    arcade.reopen();
    open_drills(&mut arcade);
    arcade.assert_shows("YOURS From a friend ★ 1");
}

#[test]
fn the_finesse_drill_goes_on_saying_why_a_piece_has_come_again() {
    let mut arcade = Harness::new(GAMES);
    open_drills(&mut arcade);
    arcade.choose("Finesse");
    arcade.keys("Left Right Left Right Space");
    arcade.wait(3.0);
    assert!(arcade.shows("fewer presses") || arcade.shows("not this piece's place"));
}

#[test]
fn a_changed_page_of_a_fumen_makes_no_drill_of_the_unchanged_ones() {
    let mut arcade = Harness::new(GAMES);
    arcade.paste(FUMEN);
    arcade.choose("MIRROR");
    arcade.choose("TO DRILL");
    arcade.assert_shows("this page has been changed");
    assert_eq!(arcade.screen(), "GamePage");
}
