//! A party's evening: who stays in it, whose menu is up, lost pads, standings and passing the pads.

use afterglow::GAMES;
use afterglow_core::host::PARTY_COLORS;
use afterglow_core::{Color, Random};
use afterglow_shell::harness::Harness;
use afterglow_shell::input::{Event, Source};
use serde_json::json;

use crate::helpers::*;

const HANDLES: [&str; 4] = ["ANN", "BOB", "CAT", "DAN"];

/// The check-in, where each pad has joined under its own handle.
fn party(run: &str, pads: usize) -> Harness {
    let profiles = HANDLES
        .map(|handle| format!("[[profiles]]\nhandle = '{handle}'\n"))
        .concat();
    let mut arcade = Harness::start(
        GAMES,
        with_file("settings.toml", &profiles),
        request(run, &[]),
    )
    .unwrap();
    for pad in 0..pads {
        arcade.event(Event::PadFound(pad));
        arcade.buttons(pad, "South Up Up Right Down Down");
    }
    arcade.device = Source::Pad(0);
    arcade
}

/// Each of these pads confirms, which starts a match from the check-in or from the results.
fn start(arcade: &mut Harness, pads: &[usize]) {
    for pad in pads {
        arcade.buttons(*pad, "South");
    }
    wait_for_play(arcade);
}

fn playing_party(run: &str, pads: usize) -> Harness {
    let mut arcade = party(run, pads);
    start(&mut arcade, &Vec::from_iter(0..pads));
    arcade
}

/// These pads top out, one after another.
fn lose(arcade: &mut Harness, pads: &[usize]) {
    for pad in pads {
        arcade.buttons(*pad, &"Up ".repeat(14));
    }
}

fn finish(arcade: &mut Harness, losers: &[usize]) {
    lose(arcade, losers);
    wait_for_results(arcade);
}

fn colors(arcade: &Harness) -> Vec<Color> {
    let setup = arcade.run().setup();
    (0..setup.seats.len())
        .map(|seat| setup.color(seat))
        .collect()
}

fn on_pad(arcade: &mut Harness, pad: usize) -> &mut Harness {
    arcade.device = Source::Pad(pad);
    arcade
}

#[test]
fn a_tap_of_back_takes_nobody_out_and_a_hold_only_the_one_who_held_it() {
    let mut arcade = party("cellblock", 4);
    arcade.event(Event::PadFound(7));
    for pad in [0, 1, 2, 3, 7] {
        arcade.buttons(pad, "East East Select");
    }
    arcade.keys("Escape");
    on_pad(&mut arcade, 0).hold_back();
    start(&mut arcade, &[1, 2, 3]);
    assert_eq!(names(&arcade), ["BOB", "CAT", "DAN"]);

    finish(&mut arcade, &[1, 2]);
    for pad in [1, 2, 3, 7] {
        arcade.buttons(pad, "East East");
    }
    on_pad(&mut arcade, 2).hold_back();
    start(&mut arcade, &[1, 3]);
    assert_eq!(names(&arcade), ["BOB", "DAN"]);
    assert_eq!(colors(&arcade), [PARTY_COLORS[1], PARTY_COLORS[3]]);
}

#[test]
fn each_keeps_device_handle_colour_and_handicap_through_other_games_and_modes() {
    let mut arcade = party("cellblock yard", 3);
    arcade.buttons(2, "Up South Down Down Right Right Down Left East East");
    start(&mut arcade, &[0, 1, 2]);
    finish(&mut arcade, &[0, 1]);
    on_pad(&mut arcade, 1).hold("TO THE MENUS");
    arcade.back();

    arcade.choose("BREAKOUT");
    arcade.choose("PLAY");
    arcade.buttons(2, "North");
    assert_eq!(names(&arcade), ["BOB", "CAT"]);
    assert_eq!(colors(&arcade), PARTY_COLORS[1..3]);
    arcade.pause();
    arcade.hold("QUIT");
    arcade.back();

    arcade.choose("BLOCKS");
    arcade.choose("PLAY");
    wait_for_play(&mut arcade);
    arcade.buttons(0, "Up");
    arcade.buttons(1, "Up");
    assert_eq!(
        (names(&arcade), each(&arcade, "pieces")),
        (vec!["BOB"], json!([1]))
    );
    arcade.pause();
    arcade.hold("QUIT");
    arcade.back();

    arcade.choose("CELLBLOCK");
    arcade.buttons(1, "RB");
    arcade.choose("PLAY");
    start(&mut arcade, &[0, 1, 2]);
    arcade.buttons(2, "Up");
    assert_eq!(arcade.run().mode().id, "tournament");
    assert_eq!(names(&arcade), HANDLES[..3]);
    assert_eq!(each(&arcade, "pieces"), json!([0, 0, 1]));
    assert_eq!(each(&arcade, "handicap"), json!([100, 100, 150]));
    assert_eq!(each(&arcade, "garbage"), json!([100, 100, 75]));
}

#[test]
fn pads_that_come_back_in_another_order_say_whose_they_are() {
    let mut arcade = party("cellblock", 3);
    for event in [
        Event::PadLost(0),
        Event::PadLost(1),
        Event::PadFound(0),
        Event::PadFound(1),
    ] {
        arcade.event(event);
    }
    for (pad, handle) in [(0, "BOB"), (1, "ANN")] {
        arcade.buttons(pad, "South");
        arcade.wait_for("WHOSE PAD IS THIS?", 1.0);
        // Nobody else can answer for it.
        arcade.buttons(2, "South");
        on_pad(&mut arcade, pad).choose(handle);
    }
    start(&mut arcade, &[0, 1, 2]);
    arcade.buttons(0, "Up");
    assert_eq!(names(&arcade), HANDLES[..3]);
    assert_eq!(each(&arcade, "pieces"), json!([0, 1, 0]));
}

#[test]
fn a_latecomer_joins_from_the_results() {
    let mut arcade = playing_party("cellblock", 2);
    finish(&mut arcade, &[0]);
    arcade.event(Event::PadFound(2));
    arcade.buttons(2, "South");
    arcade.buttons(0, "South");
    arcade.assert_shows("REMATCH? 1 OF 3");
    start(&mut arcade, &[1, 2]);
    assert_eq!(names(&arcade), ["ANN", "BOB", "PLAYER 3"]);
}

#[test]
fn the_match_is_set_up_on_the_check_in_and_auto_balance_sets_assist_too() {
    let mut arcade = party("cellblock yard", 2);
    arcade.buttons(0, "Down Down Right Down Right Down Right East");
    start(&mut arcade, &[0, 1]);
    lose(&mut arcade, &[0]);
    arcade.wait_for("ROUND 2", 5.0);
    arcade.assert_shows("FIRST TO 2");
    assert_eq!(each(&arcade, "handicap"), json!([125, 80]));
    assert_eq!(each(&arcade, "garbage"), json!([85, 120]));
    assert_eq!(each(&arcade, "fall_speed"), json!([85, 120]));
}

#[test]
fn pressure_is_on_in_the_menus_tournament_and_nowhere_else() {
    let pressure = |arcade: &Harness| {
        serde_json::to_value(&arcade.run().setup().options).unwrap()["pressure"]["Switch"].clone()
    };
    assert_eq!(pressure(&playing_party("cellblock tournament", 2)), false);
    for (keys, is_on) in [("", false), ("E", true)] {
        let mut arcade = Harness::new(GAMES);
        arcade.choose("CELLBLOCK");
        arcade.keys(keys);
        arcade.choose("PLAY");
        arcade.keys("Space Space");
        wait_for_play(&mut arcade);
        assert_eq!(pressure(&arcade), is_on);
    }
}

#[test]
fn the_pause_menu_belongs_to_whoever_paused_and_restarting_takes_a_hold() {
    let mut arcade = playing_party("cellblock", 3);
    arcade.buttons(0, "Up");
    on_pad(&mut arcade, 1).pause();
    arcade.assert_shows("BOB has the menu");
    arcade.buttons(2, "Down Down South Down South Start East");
    on_pad(&mut arcade, 2).hold("RESUME");
    arcade.keys("Enter Escape");
    on_pad(&mut arcade, 1).choose("RESTART");
    arcade.assert_shows("PAUSED");
    assert_eq!(each(&arcade, "pieces"), json!([1, 0, 0]));
    arcade.hold("RESTART");
    assert_eq!(each(&arcade, "pieces"), json!([0, 0, 0]));
}

#[test]
fn a_menu_with_no_owner_goes_to_the_next_to_press_pause() {
    let ways: [fn(&mut Harness); 2] = [
        |arcade| {
            arcade.event(Event::Focus(false));
            arcade.event(Event::Focus(true));
        },
        |arcade| {
            arcade.buttons(1, "Start");
            arcade.event(Event::PadLost(1));
            arcade.event(Event::PadFound(1));
        },
    ];
    for lose_the_owner in ways {
        let mut arcade = playing_party("cellblock", 3);
        lose_the_owner(&mut arcade);
        arcade.buttons(0, "South");
        arcade.wait_for("to take the menu", 1.0);
        arcade.buttons(2, "Start");
        arcade.buttons(0, "Start");
        arcade.assert_shows("CAT has the menu");
        arcade.buttons(2, "South");
        wait_for_play(&mut arcade);
    }
}

#[test]
fn each_player_reaches_their_own_controls_and_handling() {
    let mut arcade = party("cellblock", 2);
    arcade.buttons(1, "Up South Up Up South");
    arcade.wait(0.4);
    arcade.buttons(0, "Left Left");
    arcade.buttons(1, "Left East Up South");
    arcade.wait(0.4);
    assert_eq!(arcade.screen(), "ControlsScreen");
    arcade.assert_shows("BOB");
    arcade.buttons(1, "East East East");
    start(&mut arcade, &[0, 1]);

    on_pad(&mut arcade, 1).pause();
    arcade.choose("HANDLING");
    arcade.buttons(1, "Left East");
    arcade.choose("CONTROLS");
    arcade.assert_shows("BOB");
    let settings = arcade.storage.text("settings.toml");
    assert_eq!(settings.matches("das").count(), 1);
    assert!(
        settings
            .split("handle = ")
            .any(|profile| profile.starts_with("'BOB'") && profile.contains("das = 150")),
        "{settings}"
    );
}

#[test]
fn while_one_enters_a_handle_the_others_keys_work_their_own_cards() {
    let mut arcade = party("cellblock", 1);
    arcade.keys("Space Enter W W Space");
    arcade.buttons(0, "Up Up South South");
    arcade.type_text("eve");
    arcade.keys("Enter");
    arcade.assert_shows("READY!");
    arcade.keys("Tab");
    arcade.type_text("w ");
    arcade.keys("Space");
    arcade.buttons(0, "Start");
    start(&mut arcade, &[0]);
    assert_eq!(names(&arcade), ["A", "eve", "PLAYER 3"]);
}

#[test]
fn the_pad_of_a_seat_that_is_out_pauses_nothing_until_its_next_round() {
    let mut arcade = playing_party("cellblock tournament rounds=2", 3);
    lose(&mut arcade, &[2]);
    arcade.event(Event::PadLost(2));
    arcade.wait(1.0);
    assert!(!arcade.shows("PAUSED"));
    lose(&mut arcade, &[1]);
    arcade.wait_for("CAT HAS NO PAD", 6.0);
}

#[test]
fn a_cpu_plays_for_a_lost_pad_until_it_is_back() {
    let mut arcade = playing_party("cellblock", 2);
    arcade.event(Event::PadLost(1));
    arcade.wait_for("WAIT FOR THE PAD", 1.0);
    arcade.pause();
    arcade.buttons(0, "South Start");
    arcade.assert_shows("BOB HAS NO PAD");
    arcade.choose("LET A CPU PLAY");
    arcade.wait(5.0);
    assert_eq!(names(&arcade), ["ANN", "BOB (CPU)"]);
    assert!(each(&arcade, "pieces")[1].as_u64() > Some(1));

    arcade.event(Event::PadFound(5));
    arcade.buttons(5, "Left");
    assert_eq!(names(&arcade), ["ANN", "BOB"]);
    finish(&mut arcade, &[5]);
    arcade.assert_shows("ANN WINS");
    assert_eq!(replay_ends(&arcade), [arcade.run().report()]);
}

#[test]
fn a_player_who_drops_out_forfeits_each_round_and_sits_out_the_rematch() {
    let mut arcade = playing_party("cellblock tournament rounds=2", 3);
    arcade.event(Event::PadLost(2));
    arcade.wait(0.4);
    arcade.pause();
    arcade.hold("DROP OUT");
    wait_for_play(&mut arcade);
    lose(&mut arcade, &[1]);
    arcade.wait(5.0);
    finish(&mut arcade, &[1]);
    assert_eq!(each(&arcade, "loss")[2], "forfeit");
    arcade.assert_shows("NO PAD");
    start(&mut arcade, &[0, 1]);
    assert_eq!(names(&arcade), ["ANN", "BOB"]);
}

#[test]
fn standings_are_shown_in_the_match_and_after_it() {
    let mut arcade = playing_party("cellblock", 3);
    for losers in [[0, 2], [2, 0]] {
        finish(&mut arcade, &losers);
        start(&mut arcade, &[0, 1, 2]);
    }
    arcade.assert_shows("0 2 0 WINS TONIGHT");
    arcade.assert_shows("STREAK 2 BOB");
    finish(&mut arcade, &[1, 2]);
    arcade.assert_shows("WINS 2ND 3RD 4TH KOS STREAK BOB 2 1 ANN 1 1 1 1 CAT 2 1");
}

#[test]
fn lifetime_records_keep_people_cpus_and_the_ladder_apart() {
    let mut arcade = playing_party("cellblock", 2);
    finish(&mut arcade, &[1]);
    arcade.storage.put("settings.toml", ANN);
    for (run, players) in [
        (
            "cellblock yard",
            &[KEYS, afterglow_shell::Contender::Cpu(1)][..],
        ),
        ("cellblock ladder", &[]),
        ("cellblock ladder", &[]),
    ] {
        arcade = arcade.start_again(request(run, players));
        wait_for_play(&mut arcade);
        top_out(&mut arcade);
    }
    let record = json!({"won": 1, "lost": 0, "cpus": {"won": 0, "lost": 1}, "ladder": {"won": 0, "lost": 2}});
    assert_eq!(stored(&arcade, "scores.json")["records"]["ANN"], record);
}

#[test]
fn a_team_wins_together() {
    let mut arcade = party("cellblock", 4);
    for pad in [1, 3] {
        arcade.buttons(pad, "Up South Right East East");
    }
    start(&mut arcade, &[0, 1, 2, 3]);
    finish(&mut arcade, &[1, 0, 2]);
    arcade.assert_shows("BOB AND DAN WIN");
    let records = &stored(&arcade, "scores.json")["records"];
    assert_eq!(
        HANDLES.map(|handle| records[handle]["won"].clone()),
        [0, 1, 0, 1]
    );
}

#[test]
fn with_six_people_the_winner_stays_on_and_the_pads_pass_round() {
    let mut arcade = party("cellblock", 4);
    arcade.buttons(0, "Up Up Up Up South South East");
    start(&mut arcade, &[0, 1, 2, 3]);
    finish(&mut arcade, &[3, 0, 2]);
    arcade.assert_shows("DAN hands over to PLAYER 5 ANN hands over to PLAYER 6");
    start(&mut arcade, &[0, 1, 2, 3]);
    assert_eq!(names(&arcade), ["PLAYER 6", "BOB", "CAT", "PLAYER 5"]);
    assert_eq!(colors(&arcade)[3], PARTY_COLORS[4]);
    finish(&mut arcade, &[1, 2, 0]);
    start(&mut arcade, &[0, 1, 2, 3]);
    assert_eq!(names(&arcade), ["PLAYER 6", "DAN", "ANN", "PLAYER 5"]);
}

#[test]
fn a_match_that_is_left_and_continued_is_still_the_partys() {
    let mut arcade = playing_party("cellblock", 2);
    on_pad(&mut arcade, 1).pause();
    arcade.hold("QUIT");
    arcade.choose("CONTINUE");
    wait_for_play(&mut arcade);
    finish(&mut arcade, &[0]);
    arcade.assert_shows("STREAK BOB 1 1 ANN 1");
}

#[test]
fn quitting_with_a_party_takes_a_hold() {
    let mut arcade = party("cellblock", 2);
    arcade.choose("TO THE MENUS");
    arcade.back();
    arcade.choose("QUIT");
    arcade.choose("QUIT");
    arcade.assert_shows("END THE EVENING?");
    arcade.hold("QUIT");
    assert_eq!(arcade.screen(), "");
}

/// Each tap lasts up to half a second, and the four overlap.
#[test]
fn four_seats_that_tap_at_random_never_discard_a_match_or_the_party() {
    const BUTTONS: [&str; 10] = [
        "Left", "Right", "Down", "Up", "South", "East", "North", "West", "LB", "RB",
    ];
    let mut frames_paused = 0;
    let mut matches = 0;
    for seed in 0..6 {
        let mut random = Random::new(seed, 0);
        let mut arcade = playing_party("cellblock", 4);
        let mut held = [None; 4];
        let mut last = (arcade.run().setup().seed, false);
        for frame in 0..3000 {
            for (pad, held) in held.iter_mut().enumerate() {
                if let Some((button, _)) = held.take_if(|(_, until)| *until <= frame) {
                    arcade.set_button(pad, button, false);
                } else if held.is_none() && random.below(2) == 0 {
                    let button = if random.below(150) == 0 {
                        "Start"
                    } else {
                        BUTTONS[random.below(10) as usize]
                    };
                    arcade.set_button(pad, button, true);
                    *held = Some((button, frame + 1 + random.below(10)));
                }
            }
            arcade.frame();
            frames_paused += u32::from(arcade.shows("PAUSED"));
            assert!(
                !["Modes", "Front", "CheckIn", ""].contains(&arcade.screen()),
                "seed {seed}"
            );
            if let Some(run) = arcade.try_run() {
                assert_eq!(names(&arcade), HANDLES, "seed {seed}");
                assert!(
                    run.setup().seed == last.0 || last.1,
                    "seed {seed}: a match was discarded"
                );
                matches += u32::from(run.outcome().is_some() && !last.1);
                last = (run.setup().seed, run.outcome().is_some());
            }
        }
    }
    assert!(
        frames_paused > 300 && matches >= 5,
        "{frames_paused} frames paused, {matches} matches"
    );
}

#[test]
fn a_loser_who_holds_back_leaves_and_not_the_one_who_was_to_get_their_pad() {
    let mut arcade = party("cellblock", 2);
    arcade.buttons(0, "Up Up Up Up South East");
    start(&mut arcade, &[0, 1]);
    finish(&mut arcade, &[0]);
    on_pad(&mut arcade, 0).hold_back();
    arcade.assert_shows("ANN has left");
    start(&mut arcade, &[0, 1]);
    assert_eq!(names(&arcade), ["PLAYER 3", "BOB"]);
}

#[test]
fn someone_who_comes_back_has_their_standings() {
    let mut arcade = playing_party("cellblock", 3);
    finish(&mut arcade, &[0, 1]);
    on_pad(&mut arcade, 2).hold_back();
    on_pad(&mut arcade, 0).hold("CHECK-IN");
    arcade.buttons(2, "South Up Up Right Down Down");
    start(&mut arcade, &[0, 1, 2]);
    arcade.assert_shows("0 0 1 WINS TONIGHT");
}

#[test]
fn a_dead_pads_seat_goes_to_someone_who_waits_with_one_but_only_at_the_start() {
    let mut arcade = party("cellblock", 4);
    arcade.keys("Space");
    arcade.event(Event::PadLost(1));
    arcade.keys("Enter");
    arcade.assert_shows("BOB No pad");
    assert!(!arcade.shows("PLAYER 6"));
    start(&mut arcade, &[0, 2, 3]);
    assert_eq!(names(&arcade), ["ANN", "PLAYER 5", "CAT", "DAN"]);
}

#[test]
fn a_bystander_cannot_wipe_a_solo_run_and_plays_again_as_themselves() {
    let mut arcade = party("cellblock", 2);
    arcade.choose("TO THE MENUS");
    arcade.back();
    arcade.choose("BLOCKS");
    arcade.choose("PLAY");
    wait_for_play(&mut arcade);
    arcade.buttons(0, "Up");
    on_pad(&mut arcade, 1).pause();
    for row in ["RESTART", "END RUN", "QUIT"] {
        arcade.choose(row);
    }
    arcade.assert_shows("BOB has the menu");
    arcade.buttons(0, "Start Start");
    wait_for_play(&mut arcade);
    assert_eq!(each(&arcade, "pieces"), json!([1]));
    finish(&mut arcade, &[0]);
    arcade.buttons(1, "South");
    assert_eq!(names(&arcade), ["BOB"]);
}

#[test]
fn a_screen_whose_owner_has_lost_their_pad_says_how_to_take_it() {
    let mut arcade = party("cellblock", 2);
    arcade.buttons(1, "Up South Up Up Up South");
    arcade.wait_for("BOB has the menu", 1.0);
    arcade.event(Event::PadLost(1));
    arcade.wait_for("to take the menu", 1.0);
    arcade.buttons(0, "Start East");
    assert_eq!(arcade.screen(), "CheckIn");
}

#[test]
fn one_row_clears_every_handicap() {
    let mut arcade = playing_party("cellblock yard balance=on assist=on", 2);
    finish(&mut arcade, &[0]);
    arcade.hold("CHECK-IN");
    arcade.buttons(0, "Up Up Up Up Up South");
    start(&mut arcade, &[0, 1]);
    assert_eq!(
        [each(&arcade, "handicap"), each(&arcade, "garbage")],
        [json!([100, 100]), json!([100, 100])]
    );
}
