//! The stored files, read and changed as people really leave them.

use std::rc::Rc;

use afterglow_core::Ranking;
use afterglow_core::conformance::mutation;
use afterglow_core::host::{Control, Value};

use super::options::{MUTE, QUALITY, VOLUME};
use super::settings_reader::parse;
use super::{Edit, Profile, ReplayName, Score, Store, TableKey, replays};
use crate::input::Source;
use crate::storage::{Disk, MemoryStorage};
use crate::test_game::{DELAY, GAMES, INFO, JUMP};

const TYPED: &str = "# mine\n[sound]\nvolume = 30 # quiet\n\n[other]\nkey = 1\n\n[hop.keys]\njump = [\"Left\", \"Q\"]\n";

fn open(storage: &MemoryStorage) -> (Store, Vec<String>) {
    let (store, problems) = Store::open(Disk::new(Rc::new(storage.clone())), GAMES);
    (store, problems.iter().map(ToString::to_string).collect())
}

fn table() -> TableKey {
    TableKey::from("hop standard".to_owned())
}

fn score(points: u64) -> Score {
    let replay = ReplayName::from(format!(
        "2026-01-01_00-00-00.{points:03}_hop_standard.replay"
    ));
    Score {
        score: points,
        name: "A".into(),
        replay,
        speed: 100,
        pace: Vec::new(),
    }
}

fn enter_score(store: &mut Store, points: u64) {
    store.change_scores(move |scores| scores.enter(&table(), Ranking::MostPoints, score(points)));
}

#[test]
fn settings_read_the_same_however_they_were_saved() {
    let clean = parse(TYPED, GAMES);
    let (settings, faults) = &clean;
    assert_eq!((settings.general.number(VOLUME), faults.len()), (30, 0));
    let bound: Vec<_> = settings
        .profile(None)
        .bindings(&INFO, Source::Keys)
        .controls_of(JUMP)
        .collect();
    assert_eq!(bound, [Control::Key("Left"), Control::Key("Q")]);
    for text in [
        format!("\u{feff}{TYPED}"),
        TYPED.replace('\n', " \r\n\r\n"),
        TYPED.to_uppercase(),
        TYPED.to_lowercase(),
    ] {
        assert_eq!(parse(&text, GAMES), clean, "{text}");
    }
}

#[test]
fn the_player_is_found_in_any_letter_case_or_else_named() {
    let find = |player| {
        let text = format!(
            "player = '{player}'\n[[profiles]]\nhandle = 'ANN'\n[[profiles]]\nhandle = 'Ann'"
        );
        let (settings, faults) = parse(&text, GAMES);
        (settings.player.unwrap_or_default(), faults.concat())
    };
    assert_eq!([find("ann").0, find("Ann").0], ["ANN", "Ann"]);
    assert_eq!(find("Bob").1, "line 1: no profile has the handle \"Bob\"");
}

#[test]
fn a_bad_value_costs_only_itself_and_names_its_line() {
    let (settings, faults) = parse(
        "[sound]\nvolume = 900\nmute = true\n[hop.pad]\njump = 'Triangle'",
        GAMES,
    );
    assert_eq!(
        (
            settings.general.number(VOLUME),
            settings.general.switch(MUTE)
        ),
        (100, true)
    );
    assert_eq!(
        faults,
        [
            "line 2: `volume` must be a whole number from 0 to 100, not `900`",
            "line 5: there is no pad button called `Triangle`"
        ]
    );
}

#[test]
fn saving_keeps_comments_unknown_keys_and_line_ends() {
    for typed in [
        TYPED.into(),
        TYPED.replace('\n', "\r\n"),
        TYPED.to_uppercase(),
    ] {
        assert_eq!(
            Edit::general(VOLUME, Value::Number(50)).apply(&typed),
            Ok(typed.replace("30", "50"))
        );
    }
}

#[test]
fn a_file_that_is_broken_or_newer_is_named_and_never_overwritten() {
    let cases = [
        ("settings.toml", "a = 1\n[video", "line 2"),
        ("settings.toml", "version = 2", "newer"),
        (
            "scores.json",
            "{\"version\": 1, \"tables\": 3}",
            "invalid type",
        ),
        ("scores.json", "{\"version\": 2, \"tables\": 3}", "newer"),
        ("state.json", "{\"version\": 2}", "newer"),
    ];
    for (file, text, cause) in cases {
        let storage = MemoryStorage::default();
        storage.put(file, text);
        let (mut store, problems) = open(&storage);
        assert!(
            matches!(&problems[..], [problem] if problem.contains(file) && problem.contains(cause)),
            "{problems:?}"
        );

        store.set(QUALITY, Value::Text("low".into()));
        enter_score(&mut store, 1);
        store.change_state(|state| {
            state.modes.insert("a".into(), "b".into());
        });
        assert_eq!(store.settings().general.text(QUALITY), "low");
        assert_eq!(storage.text(file), text);
    }
}

#[test]
fn two_copies_at_once_lose_no_score_and_no_setting() {
    let storage = MemoryStorage::default();
    let mut copies = [open(&storage).0, open(&storage).0];
    for points in 0..12 {
        enter_score(&mut copies[points as usize % 2], points);
    }
    copies[0].set(MUTE, Value::Switch(true));
    copies[1].set(VOLUME, Value::Number(10));

    let (store, _) = open(&storage);
    assert_eq!(
        store.scores().table(&table()),
        (2..12).rev().map(score).collect::<Vec<_>>()
    );
    let general = &store.settings().general;
    assert_eq!((general.switch(MUTE), general.number(VOLUME)), (true, 10));
}

#[test]
fn any_handle_stays_text() {
    let typed = [
        "\"]]\n[video]",
        "../../x",
        "Жанна Ґ",
        "a\\'#=.b",
        "  very   long indeed, this one",
        "\u{0}\t",
    ];
    let handles = typed.map(Profile::tidy_handle);
    assert_eq!(
        handles,
        [
            "\"]] [video]",
            "../../x",
            "Жанна Ґ",
            "a\\'#=.b",
            "very long in",
            ""
        ]
    );

    let storage = MemoryStorage::default();
    let (mut store, _) = open(&storage);
    for (handle, delay) in handles[..5].iter().zip(1..) {
        store.change_settings(Edit::new_profile(handle));
        store.change_settings(Edit::handling(Some(handle), DELAY, Value::Number(delay)));
    }
    let (store, problems) = open(&storage);
    let profiles = store.settings().profiles.iter();
    let stored: Vec<_> = profiles
        .map(|profile| (profile.handle.clone(), profile.handling.number(DELAY)))
        .collect();
    assert_eq!(
        (stored, problems),
        (handles.into_iter().zip(1..=5).collect(), vec![])
    );
}

#[test]
fn pruning_spares_records_renamed_files_and_the_runs_of_other_games() {
    let storage = MemoryStorage::default();
    let (mut store, _) = open(&storage);
    let mut names: Vec<_> = (0..replays::KEPT as u64 + 3)
        .map(|points| score(points).replay)
        .collect();
    for other in [
        "0 mine.replay",
        "2020-01-01_00-00-00.000_skip_standard.replay",
    ] {
        names.push(other.to_owned().into());
    }
    for name in &names {
        storage.put(&name.path(), "");
    }
    enter_score(&mut store, 0);

    store.disk.save(|storage| replays::prune(storage, GAMES));
    let gone: Vec<_> = names
        .iter()
        .filter(|name| storage.get(&name.path()).is_none())
        .collect();
    assert_eq!(gone, [&names[1], &names[2]]);
}

#[test]
fn mutated_settings_are_read_and_edited_without_loss() {
    let sample = include_str!("../../../../samples/settings-1.toml");
    let sample = sample
        .replace("blocks", "hop")
        .replace("hard", "jump")
        .replace("das", "delay");
    let mut edited = 0;
    for seed in 0..3000 {
        let file = mutation(&[sample.clone().into()], seed);
        let text = String::from_utf8_lossy(&file);
        let (before, _) = parse(&text, GAMES);
        let Ok(after) = Edit::handling(Some("NEW"), DELAY, Value::Number(4)).apply(&text) else {
            continue;
        };
        let (mut after, _) = parse(&after, GAMES);
        assert_eq!(
            after
                .profiles
                .pop()
                .map(|profile| profile.handling.number(DELAY)),
            Some(4),
            "{text}"
        );
        assert_eq!(after, before, "{text}");
        edited += 1;
    }
    assert!(edited > 100, "{edited}");
}
