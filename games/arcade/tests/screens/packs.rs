//! Breakout's own page, where packs and their levels are chosen.

use afterglow::GAMES;
use afterglow_core::vec2;
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use serde_json::json;

use crate::helpers::{enter_handle, stored, wait_for_play, wait_for_results, with_file};

/// Its second level is cleared as soon as it starts.
const MINE: &str = "title: Row\nauthor: Ann\n1111111111111\ntitle: Nothing to do\n......#......";

fn go_to_packs(arcade: &mut Harness) {
    arcade.buttons(1, "Right Right South Left");
    arcade.choose("PLAY");
    arcade.assert_shows("PACKS");
}

fn at_the_packs(files: &[(&str, &str)]) -> Harness {
    let storage = with_file("levels/mine", MINE);
    for (path, contents) in files {
        storage.put(path, *contents);
    }
    let mut arcade = Harness::with_storage(GAMES, storage);
    arcade.pick_up_pad(1);
    go_to_packs(&mut arcade);
    arcade
}

#[test]
fn a_level_is_chosen_and_its_progress_is_kept() {
    let mut arcade = at_the_packs(&[]);
    arcade.focus("mine");
    arcade.assert_shows("0/2");
    arcade.assert_shows("by Ann");
    arcade.buttons(1, "Right");
    arcade.assert_shows("2 of 2   Nothing to do");
    arcade.buttons(1, "South");
    wait_for_results(&mut arcade);
    arcade.reopen();

    let scores = stored(&arcade, "scores.json");
    assert_eq!(
        scores["progress"]["breakout"]["pack"],
        json!({ "bricks 064f2183": 1 })
    );
    assert_eq!(
        scores["tables"]["breakout pack pack=mine level=2"][0]["score"],
        1000
    );
}

#[test]
fn the_page_shows_what_was_cleared_and_opens_on_the_first_level_that_was_not() {
    let progress =
        r#"{"version": 1, "tables": {}, "progress": {"breakout": {"pack": {"mine/1": 1}}}}"#;
    let mut arcade = at_the_packs(&[("scores.json", progress)]);
    arcade.focus("mine");
    arcade.assert_shows("1/2");
    arcade.assert_shows("2 of 2   Nothing to do");
    arcade.buttons(1, "Left");
    arcade.assert_shows("1 of 2 ★ Row");
}

#[test]
fn a_broken_pack_names_its_fault_and_does_not_start() {
    let mut arcade = at_the_packs(&[("levels/broken", "title: Cut\n1")]);
    arcade.focus("broken");
    arcade.assert_shows("line 2: a row has 13 cells");
    arcade.buttons(1, "Right Left South");
    assert!(arcade.try_run().is_none());
    arcade.assert_shows("PACKS");
}

#[test]
fn in_a_tall_window_the_mouse_keeps_its_pack_on_the_way_to_the_dial() {
    let mut arcade = at_the_packs(&[]);
    arcade.size = vec2(540.0, 900.0);
    arcade.frame();
    arcade.click("mine");
    arcade.assert_shows("1 of 2   Row");
    arcade.event(Event::Pointer(arcade.place_of("Encore")));
    arcade.frame();
    arcade.click("▶");
    arcade.assert_shows("2 of 2   Nothing to do");
    arcade.click("mine");
    wait_for_results(&mut arcade);
}

#[test]
fn the_shoulders_jump_ten_packs_and_stop_at_the_ends() {
    let names: Vec<_> = (10..25)
        .map(|number| format!("levels/pack {number}"))
        .collect();
    let texts: Vec<_> = (10..25)
        .map(|number| format!("title: Wall {number}\n1111111111111"))
        .collect();
    let files: Vec<_> = names
        .iter()
        .zip(&texts)
        .map(|(name, text)| (name.as_str(), text.as_str()))
        .collect();
    let mut arcade = at_the_packs(&files);
    arcade.buttons(1, "RB");
    arcade.assert_shows("Wall 18");
    arcade.buttons(1, "RB");
    arcade.assert_shows("Wall 24");
    arcade.buttons(1, "LB LB South");
    wait_for_play(&mut arcade);
    assert!(
        arcade.run().setup().data.is_empty(),
        "the built-in pack is first"
    );
}

#[test]
fn the_modes_menu_leaves_the_level_to_the_page() {
    let mut arcade = at_the_packs(&[]);
    arcade.back();
    arcade.assert_shows("DIFFICULTY");
    assert!(!arcade.shows("FIRST LEVEL") && !arcade.shows("DAILY RUN"));
}

fn clear_the_second_level(arcade: &mut Harness) {
    arcade.focus("mine");
    arcade.buttons(1, "Right South");
    wait_for_results(arcade);
}

fn reopen_at_the_packs(arcade: &mut Harness) {
    arcade.reopen();
    arcade.pick_up_pad(1);
    // It opens on the mode that was last played.
    arcade.choose("BREAKOUT");
    arcade.choose("PLAY");
    arcade.assert_shows("PACKS");
}

#[test]
fn stars_and_scores_belong_to_a_packs_levels_and_not_to_its_name() {
    let mut arcade = at_the_packs(&[]);
    clear_the_second_level(&mut arcade);
    arcade
        .storage
        .put("levels/mine", MINE.replace("......#", ".....##"));
    arcade
        .storage
        .put("levels/renamed", MINE.replace('\n', "\r\n"));
    reopen_at_the_packs(&mut arcade);
    arcade.assert_shows("mine 0/2 renamed 1/2");
    clear_the_second_level(&mut arcade);
    let tables = &stored(&arcade, "scores.json")["tables"];
    for table in ["", " edition=2"] {
        let scores = &tables[format!("breakout pack pack=mine level=2{table}")];
        assert_eq!(scores.as_array().map(Vec::len), Some(1), "{tables}");
    }
}

#[test]
fn a_pack_with_a_warning_shows_it_and_can_be_played() {
    let mut arcade = at_the_packs(&[]);
    arcade
        .storage
        .put("levels/mine", *b"title: Caf\xe9\n1111111111111");
    arcade.back();
    arcade.choose("PLAY");
    arcade.focus("mine");
    arcade.assert_shows("UTF-8");
    arcade.buttons(1, "South");
    wait_for_play(&mut arcade);
}

fn continued_in_my_pack() -> Harness {
    let mut arcade = at_the_packs(&[]);
    arcade.choose("mine");
    wait_for_play(&mut arcade);
    arcade.reopen();
    arcade.choose("CONTINUE");
    arcade.pause();
    arcade
}

#[test]
fn restart_after_continue_reads_the_file_again() {
    let mut arcade = continued_in_my_pack();
    let changed = MINE.replace("111", "222");
    arcade.storage.put("levels/mine", changed.as_str());
    arcade.choose("RESTART");
    assert_eq!(arcade.run().setup().data, changed.as_bytes());
}

#[test]
fn a_restart_that_fails_says_so_once_and_keeps_the_run() {
    let mut arcade = continued_in_my_pack();
    let left = arcade.run().report();
    arcade.storage.put("levels/mine", "title: Cut\n1");
    arcade.choose("RESTART");
    assert_eq!(
        arcade
            .text()
            .join(" ")
            .matches("a row has 13 cells")
            .count(),
        1
    );
    arcade.wait(15.0);
    assert!(!arcade.shows("a row has 13 cells"));
    arcade.reopen();
    arcade.choose("CONTINUE");
    assert_eq!(arcade.run().report(), left);
}

fn choose_option(arcade: &mut Harness, label: &str) {
    arcade.buttons(1, "Start");
    arcade.choose(label);
}

#[test]
fn packs_are_searched_sorted_and_starred() {
    let mut arcade = at_the_packs(&[("levels/Apples", "title: Zebra\n1111111111111")]);
    arcade.assert_shows("Apples 0/1 mine 0/2");
    choose_option(&mut arcade, "SORT BY");
    arcade.buttons(1, "Right");
    arcade.back();
    arcade.assert_shows("mine 0/2 Apples 0/1");
    arcade.focus("Apples");
    choose_option(&mut arcade, "STAR APPLES");
    arcade.reopen();
    arcade.pick_up_pad(1);
    go_to_packs(&mut arcade);
    arcade.assert_shows("★ Apples 0/1 Encore");

    choose_option(&mut arcade, "SEARCH");
    enter_handle(&mut arcade, "ANN");
    assert!(arcade.shows("mine 0/2") && !arcade.shows("Apples"));
    arcade.keys("P");
    arcade.assert_shows("or put it in levels");
    arcade.choose("SHOW ALL");
    arcade.assert_shows("Apples");
}

#[test]
fn the_list_notices_a_file_that_changes_or_comes() {
    let mut arcade = at_the_packs(&[]);
    arcade.focus("mine");
    arcade
        .storage
        .put("levels/mine", MINE.replace("Row", "Changed"));
    arcade.storage.put("levels/added", MINE);
    arcade.wait(2.0);
    arcade.assert_shows("added 0/2");
    arcade.assert_shows("1 of 2   Changed");
}

#[test]
fn a_level_of_the_built_in_pack_is_edited_as_a_copy() {
    let mut arcade = at_the_packs(&[]);
    arcade.buttons(1, "Right");
    choose_option(&mut arcade, "EDIT THIS LEVEL");
    arcade.assert_shows("Equaliser");
    arcade.buttons(1, "South");
    arcade.back();
    arcade.assert_shows("Encore copy.txt");
}

#[test]
fn the_menus_turn_sectors_on_and_keep_the_old_record_in_view() {
    let scores = r#"{"version": 2, "tables": {"breakout campaign":
        [{"score": 4321, "name": "", "replay": "a.replay", "speed": 100}]}}"#;
    let mut arcade = Harness::with_storage(GAMES, with_file("scores.json", scores));
    arcade.choose("BREAKOUT");
    arcade.assert_shows("4,321 Sectors off");
}
