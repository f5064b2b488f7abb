//! What the results lead with, and what is shown round a run on the way there.

use afterglow::GAMES;
use afterglow_core::host::Scenario;
use afterglow_shell::Contender::Cpu;
use afterglow_shell::Start;
use afterglow_shell::harness::Harness;
use afterglow_shell::storage::MemoryStorage;

use crate::helpers::*;

fn largest_line(arcade: &Harness) -> &str {
    &arcade
        .lines()
        .into_iter()
        .max_by(|a, b| a.size.total_cmp(&b.size))
        .unwrap()
        .text
}

#[test]
fn sprint_leads_with_its_time_and_the_hud_has_gone() {
    let mut arcade = playing("blocks sprint", &[Cpu(10)]);
    arcade.wait_for("PLAY AGAIN", 60.0);
    arcade.wait(1.0);
    assert_eq!(
        largest_line(&arcade),
        afterglow_core::Clock(arcade.run().tick().into()).to_string()
    );
    assert!(!arcade.shows("NEXT") && !arcade.shows("Score"));
}

#[test]
fn a_first_run_that_did_nothing_is_not_cheered_and_the_next_has_its_gap() {
    let mut arcade = playing("blocks marathon", &[]);
    top_out(&mut arcade);
    let first = arcade.run().outcome().unwrap().score.unwrap();
    assert_eq!(largest_line(&arcade), first.to_string());
    assert!(!arcade.shows("RECORD"));

    arcade.choose("LEAVE");
    arcade.choose("RACE YOUR BEST");
    wait_for_play(&mut arcade);
    arcade.wait(1.0);
    arcade.assert_shows("BEHIND");
    arcade.keys("Left Left Left Left Space Right Right Right Right Space");
    top_out(&mut arcade);
    let second = arcade.run().outcome().unwrap().score.unwrap();
    arcade.assert_shows(&format!(
        "{} more than your best ★ NEW RECORD",
        second - first
    ));
}

#[test]
fn marathon_is_first_in_the_menus_and_wide_on_the_command_line() {
    let mut arcade = Harness::new(GAMES);
    arcade.choose("BLOCKS");
    arcade.choose("PLAY");
    assert_eq!(arcade.run().mode().id, "marathon");
    assert_eq!(open("blocks", &[]).run().mode().id, "wide");
}

#[test]
fn the_countdown_is_inside_each_well_and_two_cpus_never_share_a_name() {
    let mut arcade = open("cellblock", &[KEYS, Cpu(5), Cpu(5), Cpu(5)]);
    assert_eq!(names(&arcade), ["PLAYER 1", "CPU 5", "CPU 5 B", "CPU 5 C"]);
    arcade.wait(1.4);
    let wells = arcade.countdown_areas();
    let threes = Vec::from_iter(arcade.lines().into_iter().filter(|line| line.text == "3"));
    assert_eq!((wells.len(), threes.len()), (4, 4));
    for (well, three) in wells.iter().zip(threes) {
        assert!(well.contains(three.area.at(0.0, 0.0)) && well.contains(three.area.at(1.0, 1.0)));
    }
    assert!(!arcade.shows("ATTACK"));
}

#[test]
fn call_outs_and_finesse_tips_are_beside_the_well() {
    let quad = "options.queue = 'I'\n[[players]]\nboard = ['G.........', 'GGGGGGGGG.', 'GGGGGGGGG.', 'GGGGGGGGG.', 'GGGGGGGGG.']";
    let cases = [
        ("blocks'\nmode = 'marathon", "cw right*4 hard", "QUAD"),
        ("blocks'\nmode = 'practice", "left right hard", "FEWER KEYS"),
        ("cellblock", "cw right*4 hard", "QUAD"),
    ];
    for (game, inputs, word) in cases {
        let scenario = Scenario::parse(
            &format!("game = '{game}'\n{quad}\ninputs = '{inputs}'"),
            GAMES,
        )
        .unwrap();
        let arcade =
            Harness::start(GAMES, MemoryStorage::default(), Start::Scenario(scenario)).unwrap();
        arcade.assert_shows(word);
        let line = arcade
            .lines()
            .into_iter()
            .find(|line| line.text == word)
            .unwrap();
        assert!(!arcade.countdown_areas()[0].overlaps(line.area), "{word}");
    }
}

#[test]
fn an_endless_dig_ranks_by_rows_and_leaves_the_table_of_times_alone() {
    let mut arcade = playing("blocks dig rows=endless messiness=0", &[]);
    // Sooner or later an upright I is dropped down the one shaft.
    while each(&arcade, "lines") == serde_json::json!([0]) {
        let seat = arcade.run().report()["players"][0].clone();
        let floor = seat["board"].as_array().unwrap().last().unwrap().clone();
        let shaft = floor.as_str().unwrap().find('.').unwrap();
        if seat["piece"] == "I" {
            arcade.keys(&format!(
                "Up {} {}",
                "Left ".repeat(5),
                "Right ".repeat(shaft)
            ));
        } else {
            arcade.keys(&if shaft < 5 { "Right " } else { "Left " }.repeat(5));
        }
        arcade.keys("Space");
        assert!(arcade.run().outcome().is_none());
    }
    arcade.pause();
    arcade.choose("END RUN");
    arcade.wait(1.0);
    let tables = &stored(&arcade, "scores.json")["tables"];
    assert_eq!(tables["blocks dig rows=endless messiness=0"][0]["score"], 4);
    assert!(arcade.text().contains(&"4") && !arcade.shows("0:00.03"));
}
