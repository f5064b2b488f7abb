//! Random events from several people at once, and what has to hold whatever they do.

use std::collections::BTreeMap;

use afterglow::GAMES;
use afterglow_shell::harness::{Harness, Monkey};
use afterglow_shell::input::Source;
use afterglow_shell::storage::MemoryStorage;

use crate::helpers::*;

/// The monkey plays for this many events, and then the checks are made wherever it has got to.
const EVENTS_IN_A_VISIT: u64 = 400;
/// A data folder is used for this many visits, so that Continue, the scores and the replays fill.
const VISITS_IN_A_FOLDER: u64 = 12;
const SCREENS: [&str; 15] = [
    "CheckIn",
    "ControlsScreen",
    "Front",
    "GamePage",
    "Guide",
    "Handling",
    "HistoryScreen",
    "Modes",
    "PadSetup",
    "Play",
    "QuestionScreen",
    "Replays",
    "ScoreTables",
    "SettingsScreen",
    "Viewer",
];

/// Starts somewhere deep, because a monkey seldom gets far from the front screen by itself.
fn open_somewhere(before: &Harness, visit: u64) -> Harness {
    let mut arcade = before.after_crash();
    let (labels, keys): (&[&str], &str) = match visit % 16 {
        0 => return before.start_again(request("blocks marathon", &[])),
        1 => return before.start_again(request("cellblock", &[])),
        2 => return before.start_again(request("breakout", &[])),
        3 => return before.start_again(request("cellblock tournament", &[KEYS, PAD])),
        4 => return before.start_again(request("cellblock ladder", &[])),
        5 => (&["REPLAYS"], "Enter"),
        6 => (&["SETTINGS"], "Q Down Down Down Enter"),
        7 => (&["BREAKOUT"], "Q Enter"),
        8 => (&["SCORES"], ""),
        9 => (&["BLOCKS", "BOARD EDITOR"], ""),
        10 => (&["BLOCKS", "HISTORY"], ""),
        11 => return before.start_again(request("blocks drills", &[])),
        12 => (&["BREAKOUT", "LEVEL EDITOR"], ""),
        13 => return before.start_again(request("breakout gauntlet", &[])),
        _ => (&[], ""),
    };
    for label in labels {
        arcade.choose(label);
    }
    arcade.keys(keys);
    arcade
}

/// Takes a pause menu that nobody has, or goes to the keyboard that has it.
fn take_the_menu(arcade: &mut Harness) {
    if arcade.shows("to take the menu") {
        arcade.pause();
    } else if arcade.menu_is_on_the_keyboard() {
        arcade.device = Source::Keys;
    }
}

/// Someone walks up with a pad. It has to get them from any screen back to the front.
fn leave_with_a_pad(arcade: &mut Harness) {
    arcade.pick_up_pad(9);
    for _ in 0..60 {
        match arcade.screen() {
            "Front" | "" => return,
            "WhosePad" => arcade.buttons(9, "South"),
            "Play" if arcade.shows("PAUSED") => {
                // The first press may only claim a seat whose pad has gone.
                arcade.buttons(9, "West");
                take_the_menu(arcade);
                if arcade.shows("PAUSED") {
                    arcade.hold("QUIT");
                }
                arcade.device = Source::Pad(9);
            }
            "Online" if arcade.shows("STAY") || arcade.shows("PLAY ON") => {
                take_the_menu(arcade);
                arcade.hold("LEAVE");
                arcade.device = Source::Pad(9);
            }
            "Online" if arcade.shows("NEXT") => {
                arcade.wait(4.0);
                arcade.pause();
            }
            "Online" => arcade.back(),
            "Play" if !arcade.shows("WATCH THE REPLAY") => arcade.pause(),
            "Handling" if arcade.shows("goes back to the values") => arcade.pause(),
            "Play" | "CheckIn" if arcade.shows("TO THE MENUS") => {
                // It joins the party, or if that is full of people with no pads, takes one's place.
                arcade.wait(3.0);
                arcade.buttons(9, "West");
                if arcade.shows("TO THE MENUS") {
                    arcade.hold("TO THE MENUS");
                }
            }
            _ => {
                // A menu whose owner has gone takes a press of pause.
                arcade.wait(0.7);
                let before = arcade.screen();
                arcade.back();
                if arcade.screen() == before {
                    arcade.keys("Escape");
                }
            }
        }
    }
    panic!(
        "a pad cannot leave {}: {:?}",
        arcade.screen(),
        arcade.text()
    );
}

/// Continues each run that `state.json` lists, on a copy of the folder. It returns how many.
fn continue_every_run(arcade: &Harness) -> usize {
    let state = stored(arcade, "state.json");
    let runs = state["suspended"].as_array().cloned().unwrap_or_default();
    for run in &runs {
        let storage = arcade.storage.copy();
        let mut only_this = state.clone();
        only_this["suspended"] = serde_json::json!([run]);
        storage.put("state.json", only_this.to_string());
        let mut copy = Harness::with_storage(GAMES, storage);
        copy.keys("Enter");
        assert_eq!(
            copy.screen(),
            "Play",
            "{run} cannot be continued: {:?}",
            copy.text()
        );
        assert_eq!(copy.run().mode().id, run["mode"]);
    }
    runs.len()
}

/// The mode of the run that is being played, if leaving it now has to leave it in Continue.
fn run_to_be_kept(arcade: &mut Harness) -> Option<&'static str> {
    if !arcade.shows("PAUSED") {
        return None;
    }
    take_the_menu(arcade);
    arcade.focus("QUIT");
    arcade
        .shows("Continue brings you back")
        .then(|| arcade.run().mode().id)
}

fn let_it_loose(first_seed: u64, events: u64) {
    let mut frames_on: BTreeMap<&str, u64> = BTreeMap::new();
    let mut continued = 0;
    let mut sent = 0;
    let mut arcade = Harness::new(GAMES);
    let mut visit = first_seed;
    while sent < events {
        // A failure names the visit to play again.
        print!("{visit} ");
        if visit.is_multiple_of(VISITS_IN_A_FOLDER) {
            arcade = Harness::with_storage(GAMES, MemoryStorage::default());
        }
        arcade = open_somewhere(&arcade, visit);
        let mut monkey = Monkey::new(visit);
        while monkey.events < EVENTS_IN_A_VISIT && !arcade.screen().is_empty() {
            monkey.step(&mut arcade);
            *frames_on.entry(arcade.screen()).or_default() += 1;
        }
        monkey.walk_away(&mut arcade);
        sent += monkey.events;

        continued += continue_every_run(&arcade);
        arcade.wait(0.5);
        let promised = run_to_be_kept(&mut arcade);
        leave_with_a_pad(&mut arcade);
        if let Some(mode) = promised {
            let listed = stored(&arcade, "state.json")["suspended"].clone();
            assert!(
                listed
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|run| run["mode"] == mode),
                "{mode} is not in {listed}"
            );
        }
        continued += continue_every_run(&arcade);
        visit += 1;
    }
    println!("{sent} events, {continued} runs continued, frames on each screen: {frames_on:?}");
    for screen in SCREENS {
        assert!(
            frames_on.contains_key(screen),
            "the monkey never saw {screen}"
        );
    }
    assert!(continued > 0);
}

#[test]
fn twenty_thousand_events() {
    let_it_loose(0, 20_000);
}

#[test]
#[ignore = "it takes minutes"]
fn a_million_events() {
    let_it_loose(1000, 1_000_000);
}
