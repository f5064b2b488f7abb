//! The data folder, on a real disk.

use std::fs;
use std::path::Path;

use afterglow_core::host::{Entry, Header, Replay, Value};
use afterglow_core::{Ranking, Setup};

use super::options::{MUTE, QUALITY, VOLUME};
use super::{Edit, Profile, ReplayName, Score, Settings, Store, read_replay, replays};
use crate::controls::Scheme;
use crate::devices::Control;
use crate::test_game::{DELAY, GAMES, INFO, JUMP};

fn open(folder: &Path) -> (Store, Vec<String>) {
    let (store, problems) = Store::open(folder.into(), GAMES);
    (store, problems.iter().map(ToString::to_string).collect())
}

fn score(points: u64) -> Score {
    let replay = ReplayName(format!(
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

const TYPED: &str = "# mine\n[sound]\nvolume = 30 # quiet\n\n[other]\nkey = 1\n\n[hop.keys]\njump = [\"Left\", \"Q\"]\n";

#[test]
fn settings_read_the_same_however_they_were_saved() {
    let clean = Settings::parse(TYPED, GAMES);
    assert_eq!((clean.0.general.number(VOLUME), clean.1.len()), (30, 0));
    let bound: Vec<_> = clean
        .0
        .profile(None)
        .bindings(&INFO, Scheme::Keys)
        .controls_of(JUMP)
        .collect();
    assert_eq!(bound, [Control::Key("Left"), Control::Key("Q")]);
    for text in [
        format!("\u{feff}{TYPED}"),
        TYPED.replace('\n', "  \r\n\r\n"),
        TYPED.to_uppercase(),
        TYPED.to_lowercase(),
    ] {
        assert_eq!(Settings::parse(&text, GAMES), clean, "{text}");
    }
}

#[test]
fn the_player_is_found_in_any_letter_case_or_else_named() {
    let parse = |player| {
        let text = format!(
            "player = '{player}'\n[[profiles]]\nhandle = 'ANN'\n[[profiles]]\nhandle = 'Ann'"
        );
        let (settings, faults) = Settings::parse(&text, GAMES);
        (settings.player.unwrap_or_default(), faults.concat())
    };
    assert_eq!([parse("ann").0, parse("Ann").0], ["ANN", "Ann"]);
    assert_eq!(parse("Bob").1, "line 1: no profile has the handle \"Bob\"");
}

#[test]
fn a_bad_value_costs_only_itself_and_names_its_line() {
    let (settings, faults) = Settings::parse(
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
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(file), text).unwrap();
        let (mut store, problems) = open(folder.path());
        assert!(
            matches!(&problems[..], [problem] if problem.contains(file) && problem.contains(cause)),
            "{problems:?}"
        );
        store.change_settings(Edit::general(QUALITY, Value::Text("low".into())));
        store.change_scores(|scores| scores.enter("t", Ranking::MostPoints, score(1)));
        store.change_state(|state| _ = state.modes.insert("a".into(), "b".into()));
        assert_eq!(store.settings.general.text(QUALITY), "low");
        drop(store);
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), text);
    }
}

#[test]
fn two_copies_at_once_lose_no_score_and_no_setting() {
    let folder = tempfile::tempdir().unwrap();
    let mut copies = [open(folder.path()).0, open(folder.path()).0];
    for points in 0..12 {
        copies[points as usize % 2]
            .change_scores(move |scores| scores.enter("t", Ranking::MostPoints, score(points)));
    }
    copies[0].change_settings(Edit::general(MUTE, Value::Switch(true)));
    copies[1].change_settings(Edit::general(VOLUME, Value::Number(10)));
    drop(copies);
    let (store, _) = open(folder.path());
    assert_eq!(
        store.scores().table(Some("t")),
        (2..12).rev().map(score).collect::<Vec<_>>()
    );
    assert_eq!(
        (
            store.settings.general.switch(MUTE),
            store.settings.general.number(VOLUME)
        ),
        (true, 10)
    );
}

#[test]
fn any_handle_stays_text() {
    let typed = [
        "\"]]\n[video]",
        "../../x",
        "Жанна Ґ",
        "a\\'#=.b",
        "  very long indeed, this one",
        "\u{0}\t",
    ];
    let handles = typed.map(Profile::tidy);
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

    let folder = tempfile::tempdir().unwrap();
    let (mut store, _) = open(folder.path());
    for (handle, delay) in handles[..5].iter().zip(1..) {
        store.change_settings(Edit::new_profile(handle));
        store.change_settings(Edit::handling(
            Some(handle.clone()),
            DELAY,
            Value::Number(delay),
        ));
    }
    drop(store);
    let (store, problems) = open(folder.path());
    let stored: Vec<_> = store
        .settings
        .profiles
        .iter()
        .map(|profile| (profile.handle.clone(), profile.handling().number(DELAY)))
        .collect();
    assert_eq!(
        (stored, problems),
        (handles.into_iter().zip(1..=5).collect(), vec![])
    );
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        2,
        "only the settings and the lock"
    );
}

#[test]
fn pruning_spares_records_and_renamed_files() {
    let folder = tempfile::tempdir().unwrap();
    let (mut store, _) = open(folder.path());
    fs::create_dir(folder.path().join("replays")).unwrap();
    let names: Vec<_> = (0..replays::KEPT as u64 + 3)
        .map(|points| score(points).replay)
        .chain([ReplayName("0 mine.replay".into())])
        .collect();
    names
        .iter()
        .for_each(|name| fs::write(name.path(folder.path()), "").unwrap());
    store.change_scores(|scores| scores.enter("t", Ranking::MostPoints, score(0)));
    store.prune_replays();
    drop(store);
    let gone: Vec<_> = names
        .iter()
        .filter(|name| !name.path(folder.path()).exists())
        .collect();
    assert_eq!(gone, [&names[1], &names[2]]);
}

#[test]
fn a_recorder_leaves_all_that_it_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let ((store, _), name) = (open(folder.path()), ReplayName::now("hop", "standard"));
    let header = Header {
        game: "hop".into(),
        rules_version: 1,
        setup: Setup::default(),
    };
    let recorder = store.record(
        &name,
        Replay {
            header,
            entries: vec![Entry::Ticks(1)],
            torn: false,
        },
    );
    (0..3).for_each(|_| recorder.take(&mut vec![Entry::Ticks(2)]));
    drop(recorder);
    assert!(store.is_at_rest(&name) && name.parts().is_some());
    assert_eq!(read_replay(&name.path(folder.path())).unwrap().ticks(), 7);
}

#[test]
fn mutated_settings_are_read_and_edited_without_loss() {
    let sample = include_str!("../../../samples/settings-1.toml")
        .replace("blocks", "hop")
        .replace("hard", "jump")
        .replace("das", "delay");
    let mut edited = 0;
    (0..3000).for_each(|seed| {
        let file = &afterglow_core::conformance::mutation(&[sample.clone().into()], seed);
        let text = String::from_utf8_lossy(file);
        let (before, _) = super::Settings::parse(&text, GAMES);
        if let Ok(after) = Edit::handling(Some("NEW".into()), DELAY, Value::Number(4)).apply(&text)
        {
            let (mut after, _) = super::Settings::parse(&after, GAMES);
            assert_eq!(
                after
                    .profiles
                    .pop()
                    .map(|profile| profile.handling().number(DELAY)),
                Some(4),
                "{text}"
            );
            assert_eq!(after, before, "{text}");
            edited += 1;
        }
    });
    assert!(edited > 100, "{edited}");
}
