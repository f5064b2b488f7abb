//! A change of rules reaches new runs, and leaves old replays as they were.

use afterglow::GAMES;
use afterglow_core::host::{Replay, Run, Scenario};
use serde_json::{Value as Json, json};

/// The second player holds left from the second round's countdown on.
const SCENARIO: &str = include_str!("../../../scenarios/cellblock/held-in-the-count.toml");
/// The same scenario, as release 1 recorded it.
const REPLAY: &[u8] = include_bytes!("../../../samples/release-1/replays/held-in-the-count.replay");

fn play(text: &str) -> Run {
    let scenario = Scenario::parse(text, GAMES).unwrap();
    let mut run = scenario.start().recorded();
    while !scenario.is_finished(&run) {
        run.step(scenario.inputs_at(run.tick()));
    }
    run
}

fn second_players_piece(run: &Run) -> Json {
    run.report()["players"][1]["cells"].clone()
}

fn where_it_appeared() -> Json {
    json!([[4, 19], [4, 20], [5, 19], [5, 20]])
}

fn at_the_left_wall() -> Json {
    json!([[0, 19], [0, 20], [1, 19], [1, 20]])
}

#[test]
fn a_replay_from_release_1_ends_as_it_did() {
    let mut playback = Replay::decode(REPLAY).unwrap().play(GAMES).unwrap();
    assert_eq!(playback.play_to(u32::MAX), Ok(()));
    assert_eq!(playback.run.header().rules_version, 1);
    assert_eq!(second_players_piece(&playback.run), where_it_appeared());
}

#[test]
fn a_new_run_has_the_new_rule() {
    let run = play(SCENARIO);
    assert_eq!(run.header().rules_version, 2);
    assert_eq!(second_players_piece(&run), at_the_left_wall());
}

#[test]
fn a_scenario_can_ask_for_the_old_rule() {
    let run = play(&format!("rules_version = 1\n{SCENARIO}"));
    assert_eq!(second_players_piece(&run), where_it_appeared());
}

#[test]
fn a_hard_drop_that_is_held_through_the_countdown_stays_spent() {
    let run = play(&SCENARIO.replace("+left", "+hard"));
    assert_eq!(second_players_piece(&run), where_it_appeared());
    assert_eq!(run.report()["players"][1]["pieces"], 0);
}
