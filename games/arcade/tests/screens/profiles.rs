//! Who is playing, and what goes along with a profile.

use afterglow::GAMES;
use afterglow_shell::harness::Harness;
use serde_json::json;

use crate::helpers::*;

/// ANN has a score, a record, a place on the ladder and a suspended run. BOB has a better score.
fn anns_arcade() -> Harness {
    let storage = with_file(
        "settings.toml",
        &format!("{ANN}[[profiles]]\nhandle = 'BOB'\n"),
    );
    let score = |name, points| json!({"score": points, "name": name, "replay": format!("{name}.replay"), "speed": 100});
    let scores = json!({
        "version": 1,
        "tables": {"blocks wide": [score("BOB", 9000), score("ANN", 7)]},
        "records": {"ANN": {"won": 3, "lost": 2}},
        "progress": {"cellblock": {"ladder": {"ANN, yard": 4, "ANN, X, yard": 9}}},
    });
    storage.put("scores.json", scores.to_string());
    let mut arcade = Harness::start(GAMES, storage, request("blocks wide", &[])).unwrap();
    wait_for_play(&mut arcade);
    arcade.reopen();
    arcade
}

#[test]
fn the_front_and_the_hud_say_who_is_playing_and_the_best_is_theirs() {
    let mut arcade = anns_arcade();
    arcade.choose("CONTINUE");
    arcade.assert_shows("ANN");
    wait_for_play(&mut arcade);
    arcade.assert_shows("BEST 7");
    top_out(&mut arcade);
    arcade.assert_shows("YOUR BEST, AND 2ND PLACE");
    arcade.choose("LEAVE");
    arcade.choose("ANN");
    arcade.keys("Left");
    arcade.back();
    arcade.assert_shows("GUEST is playing");
    arcade.choose("BLOCKS");
    assert!(!arcade.shows("RACE YOUR BEST"));
}

#[test]
fn a_renamed_profile_takes_everything_along() {
    let mut arcade = anns_arcade();
    arcade.choose("ANN");
    arcade.choose("RENAME");
    enter_handle(&mut arcade, "BOB");
    arcade.assert_shows("called BOB already");
    enter_handle(&mut arcade, "ZOE");
    arcade.reopen();
    assert_eq!(
        arcade.storage.text("settings.toml").matches("ZOE").count(),
        2
    );
    let scores = stored(&arcade, "scores.json");
    assert_eq!(scores["tables"]["blocks wide"][1]["name"], "ZOE");
    assert_eq!(scores["records"], json!({"ZOE": {"won": 3, "lost": 2}}));
    assert_eq!(
        scores["progress"]["cellblock"]["ladder"],
        json!({"ANN, X, yard": 9, "ZOE, yard": 4})
    );
    arcade.choose("CONTINUE");
    assert_eq!(names(&arcade), ["ZOE"]);
    wait_for_play(&mut arcade);
    arcade.assert_shows("BEST 7");
}

#[test]
fn a_copy_has_the_same_handling_best_and_standing_but_takes_nobodys_place() {
    let mut arcade = anns_arcade();
    arcade.choose("ANN");
    arcade.choose("COPY");
    enter_handle(&mut arcade, "TWIN");
    assert_eq!(
        arcade
            .storage
            .text("settings.toml")
            .matches("arr = 0")
            .count(),
        2
    );
    let scores = stored(&arcade, "scores.json");
    assert_eq!(scores["tables"]["blocks wide"].as_array().unwrap().len(), 2);
    assert_eq!(scores["records"]["TWIN"], scores["records"]["ANN"]);
    assert_eq!(scores["progress"]["cellblock"]["ladder"]["TWIN, yard"], 4);
    let mut arcade = arcade.start_again(request("blocks wide", &[]));
    wait_for_play(&mut arcade);
    arcade.assert_shows("TWIN");
    arcade.assert_shows("BEST 7");
}

#[test]
fn removing_a_profile_asks_first_and_touches_nobody_else() {
    let mut arcade = anns_arcade();
    arcade.choose("ANN");
    arcade.choose("REMOVE");
    arcade.assert_shows("So does its one score.");
    arcade.keys("Enter");
    arcade.wait(0.4);
    arcade.choose("REMOVE");
    arcade.choose("YES, REMOVE IT");
    arcade.reopen();
    assert_eq!(
        arcade.storage.text("settings.toml"),
        "player = \"\"\n[[profiles]]\nhandle = 'BOB'\n"
    );
    let scores = stored(&arcade, "scores.json");
    assert_eq!(scores["tables"]["blocks wide"].as_array().unwrap().len(), 1);
    assert_eq!(scores["records"], json!({}));
    assert_eq!(
        scores["progress"]["cellblock"]["ladder"],
        json!({"ANN, X, yard": 9})
    );
    arcade.choose("CONTINUE");
    arcade.assert_shows("GUEST");
}

#[test]
fn a_profile_cannot_be_changed_under_its_own_paused_run() {
    let mut arcade = anns_arcade();
    arcade.choose("CONTINUE");
    arcade.pause();
    arcade.choose("SETTINGS");
    arcade.click("Player");
    arcade.assert_shows("NEW PROFILE");
    assert!(!arcade.shows("RENAME") && !arcade.shows("REMOVE"));
}

#[test]
fn another_players_run_is_offered_under_their_name() {
    let mut arcade = anns_arcade();
    arcade.choose("ANN");
    arcade.keys("Right");
    arcade.back();
    arcade.focus("CONTINUE");
    arcade.assert_shows("where ANN left it");
    arcade.choose("BLOCKS");
    arcade.assert_shows("CONTINUE AS ANN");
    arcade.choose("NEW RUN");
    arcade.assert_shows("ANN has a run");
}

#[test]
fn no_profile_takes_the_guests_name() {
    let mut arcade = anns_arcade();
    arcade.choose("ANN");
    arcade.choose("NEW PROFILE");
    enter_handle(&mut arcade, "Guest");
    arcade.assert_shows("for whoever has no profile");
}

#[test]
fn a_run_that_does_not_open_leaves_continue_and_keeps_its_file() {
    let mut arcade = anns_arcade();
    let path = replay_paths(&arcade).remove(0);
    let start = arcade.storage.get(&path).unwrap()[..30].to_vec();
    arcade.storage.put(&path, start.clone());
    arcade.choose("CONTINUE");
    arcade.assert_shows("damaged");
    arcade.reopen();
    assert!(!arcade.shows("CONTINUE"));
    assert_eq!(arcade.storage.get(&path), Some(start));
}
