//! The board editor, and the ways into it.

use afterglow::GAMES;
use afterglow_core::host::{Replay, Scenario};
use afterglow_core::{Vec2, vec2};
use afterglow_shell::Start;
use afterglow_shell::harness::{Harness, TestBrowser};
use afterglow_shell::input::{Command, Event};
use afterglow_shell::storage::MemoryStorage;
use serde_json::{Value as Json, json};

use crate::helpers::*;

/// Three pages, with a quiz on the first and a comment on the last.
pub const FUMEN: &str = "v115@RhR4HeC8DeC8JeRQYXAFLDmClcJSAVDEHBEooRBUoA?VBJnDCAvhBTtBAAPVAlPyHBYDEfE1HoHBFb85AQo78AVAAA?A";

pub fn open_editor(arcade: &mut Harness) {
    arcade.choose("BLOCKS");
    arcade.choose("BOARD EDITOR");
}

/// The first seat of a scenario in the `training` folder, as it starts.
fn saved(arcade: &Harness, name: &str) -> Json {
    let text = arcade.storage.text(&format!("training/{name}.toml"));
    Scenario::parse(&text, GAMES).unwrap().start().report()["players"][0].clone()
}

fn draft(arcade: &Harness) -> Json {
    saved(arcade, "Last board")["board"].clone()
}

fn enter_text(arcade: &mut Harness, text: &str) {
    arcade.type_text(&"\u{8}".repeat(30));
    enter_handle(arcade, text);
}

/// The pixel of a cell, in a window of 1280 by 720.
fn cell(x: u8, y: u8) -> Vec2 {
    vec2(
        368.0 + 27.5 * (f32::from(x) - 4.5),
        650.0 - 27.5 * (f32::from(y) + 0.5),
    )
}

#[test]
fn a_pad_alone_paints_a_board_plays_it_retries_it_and_saves_it() {
    let mut arcade = Harness::new(GAMES);
    arcade.pick_up_pad(0);
    open_editor(&mut arcade);
    arcade.set_button(0, "South", true);
    arcade.buttons(0, "Right Right");
    arcade.set_button(0, "South", false);
    arcade.buttons(0, "Right Right Right Right Right RB South");
    arcade.set_button(0, "South", true);
    arcade.buttons(0, "Right Right Right");
    arcade.set_button(0, "South", false);
    arcade.frame();
    assert_eq!(
        draft(&arcade),
        json!(["GGG......."]),
        "a stroke from its own colour erases"
    );
    arcade.buttons(0, "South Left South Left South");
    assert_eq!(draft(&arcade), json!(["GGG....III"]));
    arcade.buttons(0, "LT LT RT");
    assert_eq!(draft(&arcade), json!(["GGG.....II"]));
    arcade.buttons(0, "RT");

    arcade.choose("QUEUE");
    arcade.buttons(0, "South Left South Start");
    arcade.choose("HOLD");
    arcade.choose("HOLD");
    arcade.buttons(0, "Start");
    arcade.frame();
    assert!(arcade.run().tick() > 0, "it has no countdown");
    let start = arcade.run().report()["players"].clone();
    assert_eq!(
        (&start[0]["piece"], &start[0]["hold"]),
        (&json!("I"), &json!("J"))
    );
    arcade.buttons(0, "Up");
    assert_eq!(each(&arcade, "lines"), json!([1]));

    arcade.buttons(0, "Select");
    arcade.frame();
    assert!(arcade.run().tick() > 0);
    assert_eq!(arcade.run().report()["players"], start);
    quit_run(&mut arcade);
    arcade.choose("SAVE");
    arcade.buttons(0, "South Right South Start");
    arcade.wait(0.5);
    arcade.assert_shows("Saved as AB");
    let board = saved(&arcade, "AB");
    for key in ["board", "piece", "hold"] {
        assert_eq!(board[key], start[0][key]);
    }
    assert!(board["next"].as_str().unwrap().starts_with('Z'));
    assert!(replay_paths(&arcade).is_empty());
}

#[test]
fn the_mouse_and_a_finger_paint_and_the_board_is_there_after_a_crash() {
    let mut arcade = Harness::new(GAMES);
    open_editor(&mut arcade);
    arcade.event(Event::Pointer(cell(0, 0)));
    arcade.event(Event::key("MouseLeft", true));
    arcade.frame();
    arcade.event(Event::Pointer(cell(6, 0)));
    arcade.frame();
    arcade.event(Event::key("MouseLeft", false));
    arcade.frame();
    arcade.keys("E E E");
    arcade.stroke(&[cell(0, 1)]);
    arcade.stroke(&[cell(9, 0), cell(9, 2)]);
    arcade.click_at(cell(3, 0));
    arcade.click("ERASE");
    arcade.click_at(cell(4, 0));
    let painted = json!([".........L", "L........L", "GGGL.GG..L"]);
    assert_eq!(draft(&arcade), painted);
    arcade.click("MIRROR");
    assert_eq!(
        draft(&arcade),
        json!(["J.........", "J........J", "J..GG.JGGG"])
    );
    arcade.click("CLEAR");
    for _ in 0..2 {
        arcade.event(Event::Command(Command::Undo));
        arcade.frame();
    }

    let mut later = arcade.after_crash();
    open_editor(&mut later);
    later.click("PLAY");
    assert_eq!(each(&later, "board"), json!([painted]));
}

#[test]
fn a_pasted_link_is_played_in_two_presses_on_a_desktop_and_in_a_page() {
    let desktop = Harness::new(GAMES);
    let page = desktop.open_page(TestBrowser::new(None), MemoryStorage::default(), "");
    for mut arcade in [desktop, page] {
        arcade.paste(&format!(" https://example.org/?{FUMEN}#x "));
        arcade.keys("Enter");
        assert_eq!(
            each(&arcade, "board"),
            json!([["SS........", "GGG....GGG"]])
        );
        arcade.keys("C Space");
        assert_eq!(each(&arcade, "lines"), json!([1]));
    }
}

#[test]
fn a_fumen_has_pages_and_a_bad_one_changes_nothing() {
    let mut arcade = Harness::new(GAMES);
    arcade.paste("dinner at eight");
    arcade.assert_shows("no code or link");
    arcade.wait(8.0);
    open_editor(&mut arcade);
    arcade.set_clipboard(FUMEN);
    arcade.choose("PASTE");
    arcade.choose("◀ PAGE");
    arcade.assert_shows("Page 3 of 3");
    arcade.assert_shows("100%");
    let last_page = draft(&arcade);
    arcade.paste(&FUMEN[..30]);
    arcade.assert_shows("cut off in page 1");
    assert_eq!(draft(&arcade), last_page);

    arcade.choose("COPY");
    let code = arcade.clipboard();
    arcade.choose("CLEAR");
    assert_eq!(draft(&arcade), json!([]));
    arcade.paste(&code);
    assert_eq!(draft(&arcade), last_page);
}

#[test]
fn saving_never_replaces_another_board_or_what_was_written_by_hand() {
    let by_hand = "# Mine\ngame = 'blocks'\nmode = 'practice'\n[[players]]\nboard = ['TT........']";
    let mut arcade = Harness::with_storage(GAMES, with_file("training/mine.toml", by_hand));
    open_editor(&mut arcade);
    arcade.click("OPEN");
    arcade.choose("mine");
    for name in ["mine", "mine 2", "MINE", "../a:b", "con"] {
        arcade.choose("MIRROR");
        arcade.choose("SAVE");
        enter_text(&mut arcade, name);
    }
    assert_eq!(arcade.storage.text("training/mine.toml"), by_hand);
    assert_eq!(saved(&arcade, "mine 2")["board"], json!(["TT........"]));
    assert_eq!(saved(&arcade, "MINE 3")["board"], json!(["........TT"]));
    let paths = arcade.storage.paths();
    assert!(
        paths.contains(&"training/___a_b.toml".into())
            && paths.contains(&"training/con_.toml".into())
    );
}

#[test]
fn a_board_is_not_called_saved_until_it_is_on_the_disk() {
    let mut arcade = Harness::new(GAMES);
    open_editor(&mut arcade);
    arcade.storage.set_full(true);
    arcade.choose("SAVE");
    enter_text(&mut arcade, "full");
    for _ in 0..20 {
        arcade.wait(0.5);
        assert!(!arcade.shows("Saved as"));
    }
    arcade.storage.set_full(false);
    arcade.wait_for("Saved as full", 20.0);
}

fn viewer_of(scenario: &str, tick: u32) -> Harness {
    let scenario = Scenario::parse(scenario, GAMES).unwrap();
    let mut run = scenario.start().recorded();
    scenario.finish(&mut run);
    let start = Start::Replay(Replay::of(&mut run), tick);
    Harness::start(GAMES, MemoryStorage::default(), start).unwrap()
}

#[test]
fn a_moment_of_any_replay_opens_in_the_editor_and_plays_on() {
    let cpu = "[[players]]\ncpu = 8\n";
    for game in [
        "'blocks'\nmode = 'dig'\noptions.rows = 100",
        "'blocks'\nmode = 'wide'",
        "'blocks'\nmode = 'retro'",
        "'cellblock'",
    ] {
        let seats = if game == "'cellblock'" { 2 } else { 1 };
        let mut arcade = viewer_of(
            &format!("game = {game}\nticks = 2000\n{}", cpu.repeat(seats)),
            1500,
        );
        let moment = arcade.run().report()["players"][0].clone();
        arcade.choose("BOARD");
        assert_eq!(arcade.shows("COPY THIS MOMENT"), !game.contains("wide"));
        arcade.choose("OPEN IN THE EDITOR");
        arcade.keys("Enter");
        let start = &arcade.run().report()["players"][0];
        for key in ["board", "piece", "hold"] {
            assert_eq!(start[key], moment[key], "{game}");
        }
        assert!(
            start["next"]
                .as_str()
                .unwrap()
                .starts_with(moment["next"].as_str().unwrap())
        );
        quit_run(&mut arcade);
        arcade.back();
        assert_eq!(arcade.screen(), "Viewer");
    }
}

#[test]
fn the_viewer_copies_a_moment_and_a_whole_game() {
    let mut arcade = viewer_of(
        "game = 'blocks'\nmode = 'sprint'\nticks = 2000\n[[players]]\ncpu = 8",
        900,
    );
    let moment = each(&arcade, "board");
    arcade.choose("BOARD");
    arcade.choose("COPY THIS MOMENT");
    arcade.assert_shows("Copied");
    let code = arcade.clipboard();
    arcade.choose("BOARD");
    arcade.choose("COPY THE WHOLE GAME");
    arcade.paste(&arcade.clipboard());
    arcade.assert_shows("Page 1 of ");
    arcade.paste(&code);
    assert_eq!(json!([draft(&arcade)]), moment);
}

#[test]
fn a_pasted_text_is_typed_where_a_name_is_asked_for() {
    let mut arcade = Harness::new(GAMES);
    open_editor(&mut arcade);
    arcade.choose("QUEUE");
    arcade.paste("t, s z!");
    arcade.assert_shows("TSZ_");
}

#[test]
fn a_finger_retries_with_one_tap() {
    let mut arcade = Harness::new(GAMES);
    arcade.paste(FUMEN);
    arcade.become_phone(vec2(390.0, 844.0), 1.0);
    arcade.touch("PLAY");
    arcade.touch("DROP");
    assert_eq!(each(&arcade, "pieces"), json!([1]));
    arcade.stroke(&[vec2(324.0, 22.0)]);
    arcade.wait(0.2);
    assert_eq!(each(&arcade, "pieces"), json!([0]));
}

#[test]
fn a_refusal_does_not_outlast_the_next_paste() {
    let mut arcade = Harness::new(GAMES);
    arcade.paste(FUMEN);
    arcade.paste("hello");
    arcade.assert_shows("Not opened");
    arcade.paste(FUMEN);
    assert!(!arcade.shows("Not opened"));
}
