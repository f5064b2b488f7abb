//! The list of replays.

use afterglow::GAMES;
use afterglow_core::Thousands;
use afterglow_shell::harness::Harness;

use crate::helpers::*;

/// The list, with ANN's record in Blocks and then the guest's unfinished Breakout run.
fn list_of_two() -> (Harness, u64) {
    let mut arcade = Harness::start(
        GAMES,
        with_file("settings.toml", ANN),
        request("blocks wide", &[]),
    )
    .unwrap();
    wait_for_play(&mut arcade);
    top_out(&mut arcade);
    let points = arcade.run().outcome().unwrap().score.unwrap();
    arcade
        .storage
        .put("settings.toml", ANN.replace("player = 'ANN'", ""));
    let mut arcade = arcade.start_again(request("breakout classic", &[]));
    arcade.wait(7.0);
    arcade.reopen();
    arcade.choose("REPLAYS");
    (arcade, points)
}

fn shown_runs(arcade: &Harness) -> Vec<&str> {
    let mut lines = arcade.text();
    lines.retain(|line| line.contains(": "));
    lines
}

#[test]
fn each_row_has_its_result_player_and_length() {
    let (arcade, points) = list_of_two();
    arcade.assert_shows("▶ BREAKOUT: Classic GUEST reached 0 0:07 2026-03-14");
    arcade.assert_shows(&format!("★ BLOCKS: Wide ANN {} 0:0", Thousands(points)));
}

#[test]
fn it_can_be_filtered_by_game_player_and_kind() {
    let cases = [
        ("E", "BLOCKS: Wide"),
        ("Q", "BREAKOUT: Classic"),
        ("Up Up Right", "BREAKOUT: Classic"),
        ("Up Up Left", "BLOCKS: Wide"),
        ("Up Right", "BLOCKS: Wide"),
        ("Up Left", "BREAKOUT: Classic"),
    ];
    for (keys, run) in cases {
        let (mut arcade, _) = list_of_two();
        arcade.keys(keys);
        assert_eq!(shown_runs(&arcade), [run], "{keys}");
    }
}

#[test]
fn a_run_can_be_kept_and_deleted() {
    let (mut arcade, _) = list_of_two();
    arcade.choose("BREAKOUT: Classic");
    arcade.choose("KEEP");
    assert!(stored(&arcade, "state.json")["ordinary"].is_null());
    arcade.choose("BREAKOUT: Classic");
    arcade.choose("STOP KEEPING");
    assert!(stored(&arcade, "state.json")["ordinary"].is_array());
    arcade.choose("BREAKOUT: Classic");
    arcade.assert_shows("as long as it is the run to continue");
    arcade.choose("DELETE");
    arcade.assert_shows("can then not be continued");
    arcade.choose("YES, DELETE IT");
    assert_eq!(shown_runs(&arcade), ["BLOCKS: Wide"]);
    assert_eq!(replay_paths(&arcade).len(), 1);
    arcade.back();
    assert!(!arcade.shows("CONTINUE"));
}

#[test]
fn a_search_finds_one_players_run_among_thousands_and_a_damaged_file_is_marked() {
    let (mut arcade, _) = list_of_two();
    let guests = arcade.storage.get(&replay_paths(&arcade)[1]).unwrap();
    for number in 0..2000 {
        arcade
            .storage
            .put(&format!("replays/copy {number}.replay"), guests.clone());
    }
    arcade.storage.put("replays/zero.replay", "");
    arcade.back();
    arcade.choose("REPLAYS");
    arcade.assert_shows("zero damaged");
    arcade.keys("Up Up Left");
    arcade.assert_shows("Looking");
    arcade.wait_for("BLOCKS: Wide", 2.0);
}
