//! Breakout's level editor, and the ways in which a level is shared.

use afterglow::GAMES;
use afterglow_core::host::{Replay, Scenario};
use afterglow_shell::PickedFile;
use afterglow_shell::harness::{Harness, TestBrowser};
use afterglow_shell::input::{Command, Event};
use afterglow_shell::storage::MemoryStorage;

use crate::helpers::*;

const FILE: &str = "levels/My levels.txt";

fn open_editor(arcade: &mut Harness) {
    arcade.choose("BREAKOUT");
    arcade.choose("LEVEL EDITOR");
}

fn last_row(arcade: &Harness) -> String {
    arcade.storage.text(FILE).lines().last().unwrap().into()
}

#[test]
fn a_pad_alone_makes_tests_saves_and_shares_a_level() {
    let mut arcade = Harness::new(GAMES);
    arcade.pick_up_pad(0);
    open_editor(&mut arcade);
    arcade.buttons(0, "Start");
    arcade.assert_shows("no brick to break");
    arcade.set_button(0, "South", true);
    arcade.buttons(0, "Left Left");
    arcade.set_button(0, "South", false);
    arcade.buttons(0, "Left RB South");
    assert_eq!(last_row(&arcade), "...2111......");
    arcade.buttons(0, "LT LT RT");
    assert_eq!(last_row(&arcade), "....111......");
    arcade.buttons(0, "Right North South North");
    assert_eq!(last_row(&arcade), "....111......  ....w........");
    arcade.buttons(0, "West");
    arcade.assert_shows("LINE");
    arcade.wait_for("Par 0:", 5.0);

    arcade.buttons(0, "Start");
    arcade.frame();
    assert_eq!(arcade.run().report()["bricks"], 3);
    quit_run(&mut arcade);
    arcade.assert_shows("3 bricks");
    assert!(!arcade.shows("no brick to break"));
    assert!(replay_paths(&arcade).is_empty());
    arcade.choose("MORE");
    arcade.choose("SHARE");
    let code = arcade.clipboard();
    assert!(code.len() < 110, "{code}");

    let mut friend = Harness::new(GAMES);
    for _ in 0..2 {
        friend.paste(&format!("look: {code}!"));
        friend.assert_shows("1 of 1: Level 1");
        friend.back();
    }
    assert_eq!(
        friend.storage.text("levels/Received.txt"),
        arcade.storage.text(FILE)
    );

    let mut again = arcade.after_crash();
    open_editor(&mut again);
    again.assert_shows("3 bricks");
}

#[test]
fn walled_in_bricks_are_counted_and_the_cpu_says_that_it_is_stuck() {
    let storage = with_file("levels/mine", "title: Shut\n1#...........\n#...........1");
    storage.put(
        "levels/.afterglow",
        include_str!("../../../../samples/level-notes-1.txt"),
    );
    let mut arcade = Harness::with_storage(GAMES, storage);
    open_editor(&mut arcade);
    arcade.assert_shows("1 of 2 walled in");
    arcade.wait_for("needs the last resort", 10.0);
}

#[test]
fn work_outlasts_a_disk_that_is_full_for_a_while() {
    let mut arcade = Harness::new(GAMES);
    open_editor(&mut arcade);
    arcade.keys("Space");
    arcade.storage.set_full(true);
    arcade.keys("Left Space");
    arcade.wait(10.0);
    arcade.assert_shows("2 bricks");
    arcade.storage.set_full(false);
    arcade.wait(30.0);
    assert_eq!(last_row(&arcade), ".....11......");
}

#[test]
fn a_browser_shares_a_link_that_opens_the_level() {
    let desktop = Harness::new(GAMES);
    let page =
        |query: &str| desktop.open_page(TestBrowser::new(None), MemoryStorage::default(), query);
    let mut maker = page("");
    open_editor(&mut maker);
    maker.keys("Space Left Space");
    maker.event(Event::Command(Command::Copy));
    maker.wait(0.5);
    let link = maker.clipboard();
    let query = link.strip_prefix("https://arcade.example/").unwrap();
    let mut friend = page(query);
    friend.wait(0.5);
    friend.keys("Enter");
    assert_eq!(friend.run().report()["bricks"], 2);

    let mut unlucky = page(&query[..query.len() - 9]);
    unlucky.wait(0.5);
    unlucky.assert_shows("cut off or damaged");
}

fn drop_file(arcade: &mut Harness, path: &str, bytes: &[u8]) {
    arcade.storage.put(path, bytes);
    arcade.arcade.drop_path(path.into());
    arcade.wait(1.0);
}

#[test]
fn a_dropped_file_opens_or_says_why_not() {
    let mut arcade = Harness::new(GAMES);
    drop_file(&mut arcade, "elsewhere/cat.png", b"\x89PNG");
    arcade.assert_shows("it is no replay, level file or board");
    drop_file(
        &mut arcade,
        "elsewhere/Zed.txt",
        b"title: Dropped\r\n1111111111111",
    );
    arcade.assert_shows("1 of 1   Dropped");
    assert!(arcade.storage.text("levels/Zed.txt").contains("Dropped"));

    let scenario =
        Scenario::parse("game = 'blocks'\nticks = 600\n[[players]]\ncpu = 5", GAMES).unwrap();
    let mut run = scenario.start().recorded();
    scenario.finish(&mut run);
    let replay = Replay::of(&mut run).encode();
    drop_file(&mut arcade, "elsewhere/a.replay", &replay);
    assert_eq!(arcade.screen(), "Viewer");

    let mut playing = playing("breakout", &[]);
    drop_file(&mut playing, "elsewhere/a.replay", &replay);
    assert_eq!(playing.screen(), "Play");

    let mut page = arcade.open_page(TestBrowser::new(None), MemoryStorage::default(), "");
    page.browser().dropped.borrow_mut().push_back(PickedFile {
        name: "a.replay".into(),
        contents: Ok(replay),
    });
    page.wait(1.0);
    assert_eq!(page.screen(), "Viewer");
}
