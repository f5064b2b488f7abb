//! The front screen, the modes, the guide, the scores and the toolbar.

use std::time::Duration;

use afterglow::GAMES;
use afterglow_core::host::prelude::*;
use afterglow_core::{Canvas, Color, Text, Vec2, vec2};
use afterglow_shell::harness::Harness;
use afterglow_shell::input::{Event, Phase};
use afterglow_shell::storage::MemoryStorage;
use afterglow_shell::{Contender, FrameStats, Preset};
use serde_json::json;

use crate::helpers::*;

const REFRESH: Duration = Duration::from_micros(16_667);

fn preset(arcade: &Harness) -> Preset {
    arcade.arcade.window_request(REFRESH).post.preset
}

#[test]
fn each_cabinet_opens_its_game_and_back_leads_to_quit() {
    let mut arcade = Harness::new(GAMES);
    for game in GAMES {
        arcade.choose(game.info.title);
        assert_eq!(arcade.screen(), "Modes");
        arcade.assert_shows(game.modes_in_menus()[0].blurb);
        arcade.back();
    }
    // Back alone never closes the program.
    arcade.back();
    arcade.back();
    arcade.assert_shows("Lights off.");
    arcade.keys("Enter");
    assert!(arcade.arcade.window_request(REFRESH).quit);
}

#[test]
fn a_modes_options_and_the_mode_last_played_are_remembered() {
    let mut arcade = Harness::new(GAMES);
    arcade.choose("BLOCKS");
    arcade.keys("Left Left Left Left Left");
    arcade.focus("Starting level");
    arcade.keys("Right Right");
    arcade.choose("PLAY");
    wait_for_play(&mut arcade);
    arcade.reopen();
    arcade.choose("BLOCKS");
    arcade.choose("NEW RUN");
    arcade.choose("START A NEW ONE");
    assert_eq!(
        (arcade.run().mode().id, each(&arcade, "level")),
        ("practice", json!([3]))
    );
}

#[test]
fn a_daily_run_has_the_date_as_its_seed_and_a_table_of_its_own() {
    let mut arcade = Harness::new(GAMES);
    arcade.choose("BLOCKS");
    arcade.choose("DAILY RUN");
    assert_eq!(arcade.run().setup().seed, 20260314);
    wait_for_play(&mut arcade);
    top_out(&mut arcade);
    assert!(
        stored(&arcade, "scores.json")["tables"]["blocks marathon daily=2026-03-14"].is_array()
    );

    arcade.choose("LEAVE");
    arcade.choose("SCORES");
    arcade.assert_shows("No scores here yet.");
    arcade.keys("Right");
    arcade.assert_shows("Marathon, daily 2026-03-14");
}

#[test]
fn racing_your_best_deals_its_pieces() {
    let mut arcade = playing("blocks ultra", &[]);
    top_out(&mut arcade);
    let best = each(&arcade, "board");
    arcade.choose("LEAVE");
    arcade.choose("RACE YOUR BEST");
    arcade.assert_shows("YOUR BEST");
    wait_for_play(&mut arcade);
    top_out(&mut arcade);
    assert_eq!(each(&arcade, "board"), best);
}

#[test]
fn a_score_leads_to_its_replay() {
    let mut arcade = playing("blocks ultra", &[]);
    top_out(&mut arcade);
    arcade.reopen();
    arcade.choose("SCORES");
    arcade.choose("2026-03-14");
    assert_eq!(
        (arcade.screen(), arcade.run().mode().id),
        ("Viewer", "ultra")
    );
}

#[test]
fn the_guide_pauses_a_run_and_closes_on_its_own_key() {
    let mut arcade = playing("breakout", &[]);
    arcade.keys("H E");
    arcade.wait(0.5);
    arcade.assert_shows("Performance mode");
    arcade.keys("H");
    arcade.wait(0.5);
    arcade.assert_shows("PAUSED");
}

#[test]
fn the_mouse_alone_starts_pauses_and_leaves_a_game() {
    let mut arcade = Harness::new(GAMES);
    arcade.click("BREAKOUT");
    arcade.click("PLAY");
    wait_for_play(&mut arcade);
    arcade.keys("MouseMiddle");
    arcade.wait(0.4);
    arcade.click("QUIT");
    arcade.click_at(vec2(1150.0, 684.0));
    arcade.click("QUIT");
    assert_eq!(arcade.screen(), "");
}

#[test]
fn a_finger_chooses_a_cabinet_and_a_row() {
    let mut arcade = Harness::new(GAMES);
    for label in ["BLOCKS", "PLAY"] {
        let at = arcade.place_of(label);
        for phase in [Phase::Down, Phase::Up] {
            arcade.event(Event::Touch {
                finger: 1,
                phase,
                at,
            });
            arcade.frame();
        }
        arcade.wait(0.5);
    }
    assert_eq!(arcade.screen(), "Play");
}

#[test]
fn the_toolbar_restarts_only_when_held() {
    let mut arcade = playing("blocks", &[]);
    let first_run = replay_paths(&arcade);
    for (seconds, restarts) in [(0.1, false), (1.0, true)] {
        arcade.event(Event::Pointer(vec2(1021.0, 28.0 + seconds)));
        arcade.frame();
        arcade.event(Event::key("MouseLeft", true));
        arcade.wait(seconds);
        arcade.event(Event::key("MouseLeft", false));
        arcade.wait(2.0);
        assert_eq!(replay_paths(&arcade) != first_run, restarts);
    }
}

#[test]
fn g_switches_performance_mode_unless_it_is_bound() {
    let storage = with_file(
        "settings.toml",
        "[video]\nquality = 'medium'\n[blocks.keys]\nhard = 'g'",
    );
    let mut arcade = Harness::with_storage(GAMES, storage);
    arcade.keys("G");
    assert_eq!(preset(&arcade), Preset::Low);
    arcade.keys("G");
    assert_eq!(preset(&arcade), Preset::Medium);

    arcade.choose("BLOCKS");
    arcade.choose("PLAY");
    wait_for_play(&mut arcade);
    arcade.keys("G");
    assert_eq!(
        (preset(&arcade), each(&arcade, "pieces")),
        (Preset::Medium, json!([1]))
    );
}

#[test]
fn automatic_quality_steps_down_and_the_next_start_knows() {
    let slow = FrameStats {
        interval: Some(REFRESH * 2),
        budget: REFRESH,
        recording: Duration::ZERO,
        draws: 1,
    };
    let mut arcade = Harness::new(GAMES);
    arcade.arcade.gpu_opened("Old laptop", Preset::High);
    for _ in 0..600 {
        arcade.arcade.frame_shown(&slow);
    }
    arcade.wait_for("Quality lowered", 1.0);

    arcade.reopen();
    arcade.arcade.gpu_opened("Old laptop", Preset::High);
    assert_eq!(preset(&arcade), Preset::Low);
}

#[test]
fn a_paused_run_rests_and_wakes_at_a_press() {
    let mut arcade = playing("blocks", &[]);
    arcade.pause();
    arcade.wait(1.5);
    assert!(arcade.arcade.window_request(REFRESH).is_still);
    arcade.event(Event::key("Down", true));
    assert!(!arcade.arcade.window_request(REFRESH).is_still);
}

#[test]
fn a_command_that_cannot_be_played_is_refused_before_any_window() {
    let refusal = |run, players: &[Contender]| {
        let started = Harness::start(GAMES, MemoryStorage::default(), request(run, players));
        started.err().unwrap().to_string()
    };
    assert!(refusal("blocks sprint colour=red", &[]).starts_with("unknown option `colour`"));
    assert!(refusal("blocks sprint das=fast", &[]).contains("`das` must be"));
    assert!(refusal("cellblock", &[KEYS, KEYS]).contains("the same keys"));
}

#[test]
fn text_too_small_for_a_miniature_leaves_a_bar_in_its_place() {
    let mut canvas = Canvas::blank();
    canvas.begin_frame(vec2(1280.0, 720.0), false);
    let width = canvas.miniature(canvas.bounds(), |canvas| {
        let style = Text::large(8.0, Color::WHITE).right();
        canvas.text(vec2(200.0, 100.0), style, "SCORE")
    });
    let list = canvas.end_frame();
    assert_eq!((list.shapes.len(), list.images.len()), (1, 0));
    let expected = vec2(200.0 - width / 2.0, 100.0);
    assert!(list.shapes[0].centre.distance(expected) < 1.0);
}

#[test]
fn the_cursor_is_on_its_row_in_the_first_frame_after_a_resize() {
    let shapes_on_the_focus = |arcade: &mut Harness, size: Vec2| {
        let mut canvas = Canvas::blank();
        canvas.begin_frame(size, false);
        arcade.draw_on(&mut canvas);
        let focus = canvas.regions().focus.unwrap().centre();
        let shapes = canvas.end_frame().shapes.iter();
        shapes
            .filter(|shape| shape.centre.distance(focus) < 2.0)
            .count()
    };
    let tall = vec2(700.0, 1000.0);
    let mut arcade = Harness::new(GAMES);
    arcade.choose("SETTINGS");
    arcade.keys("Down Down");
    arcade.wait(1.0);
    let at_once = shapes_on_the_focus(&mut arcade, tall);
    arcade.become_desktop(tall);
    arcade.wait(1.0);
    assert_eq!(at_once, shapes_on_the_focus(&mut arcade, tall));
    assert!(at_once >= 3);
}
