//! The stored files, read and changed as people really leave them.

use std::rc::Rc;

use afterglow_core::Ranking;
use afterglow_core::conformance::mutation;
use afterglow_core::host::{Control, Value};

use super::options::{MUTE, QUALITY, VOLUME};
use super::settings_reader::parse;
use super::state::State;
use super::{Edit, Profile, ReplayName, Score, Store, TableKey, replays};
use crate::input::Source;
use crate::storage::{Disk, MemoryStorage, Storage};
use crate::test_game::{DELAY, GAMES, INFO, JUMP};

const TYPED: &str = "# mine\n[sound]\nvolume = 30 # quiet\n\n[other.game]\nkey = 1\n\n[hop.keys]\njump = [\"Left\", \"Q\"]\n";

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
fn a_newer_file_is_named_and_never_overwritten() {
    for (file, text) in [
        ("settings.toml", "version = 9"),
        ("scores.json", "{\"version\": 9, \"tables\": 3}"),
        ("state.json", "{\"version\": 9}"),
    ] {
        let storage = MemoryStorage::default();
        storage.put(file, text);
        let (mut store, problems) = open(&storage);
        assert!(
            matches!(&problems[..], [problem] if problem.contains(file) && problem.contains("newer")),
            "{problems:?}"
        );
        store.set(QUALITY, Value::Text("low".into()));
        enter_score(&mut store, 1);
        store.change_state(|state| state.note_new(&score(1).replay));
        assert_eq!(store.settings().general.text(QUALITY), "low");
        assert_eq!(storage.text(file), text);
        assert!(store.disk.failure().is_some());
    }
}

#[test]
fn a_damaged_file_is_set_aside_and_its_last_good_copy_is_used() {
    let storage = MemoryStorage::default();
    enter_score(&mut open(&storage).0, 1);
    let good = storage.get("scores.json").unwrap();
    let damages: [&[u8]; 4] = [
        b"",
        &good[..good.len() / 2],
        &[0; 300],
        b"{\"version\": 1, \"tables\": 3}",
    ];
    for (damaged, number) in damages.into_iter().zip(1..) {
        storage.put("scores.json", damaged);
        let (mut store, problems) = open(&storage);
        let aside = format!("scores.damaged-{number}.json");
        assert_eq!(
            problems,
            [format!(
                "scores.json was damaged. It is set aside as {aside}, and its last good copy is in use."
            )]
        );
        assert_eq!(storage.get(&aside).unwrap(), damaged);
        enter_score(&mut store, 1 + number);
        let (store, problems) = open(&storage);
        assert_eq!(
            (store.scores().table(&table()).len() as u64, problems.len()),
            (1 + number, 0)
        );
    }
}

#[test]
fn a_damaged_file_with_no_copy_is_set_aside_and_saving_goes_on() {
    let storage = MemoryStorage::default();
    storage.put("state.json", "{\"vers");
    let (mut store, problems) = open(&storage);
    assert!(problems[0].ends_with("a new one is begun."), "{problems:?}");
    store.change_state(|state| state.note_new(&score(1).replay));
    assert!(!open(&storage).0.state().is_kept(&score(1).replay));
    assert_eq!(storage.text("state.damaged-1.json"), "{\"vers");
}

#[test]
fn a_line_that_is_not_toml_is_named_with_its_cure_and_costs_no_profile() {
    let cases = [
        ("theme = light", "write `theme = \"light\"`"),
        ("theme = “light”", "write `theme = \"light\"`"),
        ("vsync = True", "write `vsync = true`"),
        ("das = 133ms", "write `das = 133`"),
        (
            "mine = \"C:\\Users\\x.exe\"",
            "write `mine = 'C:\\Users\\x.exe'`",
        ),
        ("my bot = 'x'", "goes in quotes"),
        ("vsync =\u{a0}true", "no-break space"),
        ("vsync = true\rfullscreen = true", "LF or CRLF"),
        ("quality = 'high'", "twice"),
    ];
    for (line, cure) in cases {
        let storage = MemoryStorage::default();
        let typed =
            format!("[video]\r\nquality = 'low'\r\n{line}\r\n[[profiles]]\r\nhandle = 'ANN'\r\n");
        storage.put("settings.toml", typed.clone());
        let (store, problems) = open(&storage);
        for part in ["line 3", cure, "Nothing is lost"] {
            assert!(problems[0].contains(part), "{problems:?}");
        }
        assert_eq!(
            (
                store.settings().profiles.len(),
                store.settings().general.text(QUALITY)
            ),
            (1, "low")
        );
        assert_eq!(storage.text("settings.toml"), typed);
    }
}

#[test]
fn broken_settings_give_way_to_the_last_good_ones_and_are_set_aside_only_for_a_change() {
    let utf_16: Vec<_> = "\u{feff}[video]"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (broken, cause) in [
        (&b"[sound\nvolume = 10"[..], "line 1"),
        (&utf_16, "UTF-8"),
        (&utf_16[2..], "UTF-8"),
    ] {
        let storage = MemoryStorage::default();
        storage.put("settings.toml", TYPED);
        open(&storage);
        storage.put("settings.toml", broken);
        let (mut store, problems) = open(&storage);
        assert!(
            problems[0].contains(cause) && problems[0].contains("last good"),
            "{problems:?}"
        );
        assert_eq!(store.settings().general.number(VOLUME), 30);
        assert_eq!(storage.get("settings.toml").unwrap(), broken);
        store.set(VOLUME, Value::Number(50));
        assert_eq!(storage.get("settings.damaged-1.toml").unwrap(), broken);
        assert_eq!(storage.text("settings.toml"), TYPED.replace("30", "50"));
        assert!(
            store
                .disk
                .take_notice()
                .unwrap()
                .contains("settings.damaged-1.toml")
        );
    }
}

#[test]
fn no_key_is_passed_over_in_silence() {
    let cases = [
        (
            "[vidoe]\nquality = 'low'",
            "line 1: `vidoe` is passed over: did you mean `video`?",
        ),
        ("[graphics]\nquality = 'low'", "did you mean `video`?"),
        (
            "\n[[profile]]\nhandle = 'A'",
            "line 2: `profile` is passed over: did you mean `profiles`?",
        ),
        ("quality = 'low'", "it belongs under [video]"),
        ("[profiles]\nhandle = 'A'", "starts with [[profiles]]"),
        ("[[video]]\nquality = 'low'", "write [video]"),
        (
            "[[profiles]]\nhandle = 'A'\ndelay = 1",
            "it belongs under [handling]",
        ),
        ("[hop.kyes]\njump = 'A'", "did you mean `keys`?"),
        (
            "[video]\n[Video]\nvsync = false",
            "line 2: `Video` is in the file twice",
        ),
        ("[bots]\nmine = \"C:\\bots\\new.exe\"", "need single quotes"),
        ("player = 7", "handle in quotes"),
    ];
    for (text, message) in cases {
        let faults = parse(text, GAMES).1;
        assert!(
            faults.len() == 1 && faults[0].contains(message),
            "{text}: {faults:?}"
        );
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

/// A store in which this many more runs have been played than are kept, and their replays.
fn with_spare_runs(storage: &MemoryStorage, spare: usize) -> (Store, Vec<ReplayName>) {
    let (mut store, _) = open(storage);
    // The clock runs backward, so that the order of the names is no guide.
    let names: Vec<_> = (0..State::ORDINARY_REPLAYS + spare)
        .rev()
        .map(|points| score(points as u64).replay)
        .collect();
    for name in names.clone() {
        storage.put(&name.path(), "");
        store.change_state(move |state| state.note_new(&name));
    }
    (store, names)
}

fn pruned(store: &mut Store, storage: &MemoryStorage) -> Vec<ReplayName> {
    let mut names = replays::list(storage);
    store.prune_replays();
    names.retain(|name| storage.get(&name.path()).is_none());
    names
}

#[test]
fn pruning_takes_the_runs_played_longest_ago_and_spares_all_that_is_wanted_or_not_ours() {
    let storage = MemoryStorage::default();
    let (mut store, names) = with_spare_runs(&storage, 5);
    for other in [
        "2020-01-01_00-00-00.000_hop_standard KEEP",
        "2020-01-01_00-00-00.000_hop_standard",
        "mine",
    ] {
        storage.put(&format!("replays/{other}.replay"), "");
    }
    let record = Score {
        replay: names[0].clone(),
        ..score(7)
    };
    store.change_scores(move |scores| scores.enter(&table(), Ranking::MostPoints, record.clone()));
    let kept = names[1].clone();
    store.change_state(move |state| state.keep(&kept));
    let mut other_window = storage.shared();
    other_window.claim(&names[2].path()).unwrap();
    assert_eq!(pruned(&mut store, &storage), names[3..5]);
}

#[test]
fn nothing_is_pruned_on_missing_knowledge() {
    for lost in ["scores.json", "state.json"] {
        let storage = MemoryStorage::default();
        let (mut store, names) = with_spare_runs(&storage, 5);
        for (name, points) in names[..5].iter().cloned().zip(1..) {
            let record = Score {
                replay: name.clone(),
                ..score(points)
            };
            store.change_scores(move |scores| {
                scores.enter(&table(), Ranking::MostPoints, record.clone())
            });
            store.change_state(move |state| state.keep(&name));
        }
        storage.take(lost);
        storage.take(&format!("backups/{lost}"));
        assert_eq!(pruned(&mut open(&storage).0, &storage), []);
    }
}

#[test]
fn each_player_keeps_a_best_when_others_fill_the_table() {
    let (mut store, _) = open(&MemoryStorage::default());
    for (name, points) in [("B", 2), ("C", 1)]
        .into_iter()
        .chain((10..30).map(|points| ("A", points)))
        .chain([("B", 5), ("B", 3)])
    {
        let entry = Score {
            name: name.into(),
            ..score(points)
        };
        store.change_scores(move |scores| {
            scores.enter(&table(), Ranking::MostPoints, entry.clone())
        });
    }
    let best = |name| {
        store
            .scores()
            .best_of(&table(), Ranking::MostPoints, name)
            .unwrap()
            .score
    };
    assert_eq!(["A", "B", "C"].map(best), [29, 5, 1]);
    assert_eq!(store.scores().all().count(), 12);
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

#[test]
fn an_emptied_settings_file_costs_no_profile() {
    let storage = MemoryStorage::default();
    storage.put("settings.toml", "[[profiles]]\nhandle = 'ANN'\n");
    open(&storage);
    storage.put("settings.toml", "");
    let (mut store, problems) = open(&storage);
    assert!(problems[0].contains("it is empty"), "{problems:?}");
    store.toggle(MUTE);
    assert!(storage.text("settings.toml").contains("ANN"));
}

#[test]
fn a_deleted_file_starts_afresh_and_its_last_copy_is_kept() {
    let mut storage = MemoryStorage::default();
    storage.put("settings.toml", TYPED);
    enter_score(&mut open(&storage).0, 7);
    let scores = storage.text("scores.json");
    storage.remove("scores.json").unwrap();
    storage.remove("settings.toml").unwrap();

    let (mut store, problems) = open(&storage);
    assert!(
        problems[0].contains("scores.deleted-1.json"),
        "{problems:?}"
    );
    assert!(store.scores().tables.is_empty());
    enter_score(&mut store, 8);
    store.toggle(MUTE);
    assert_eq!(storage.text("scores.deleted-1.json"), scores);
    assert_eq!(storage.text("settings.deleted-1.toml"), TYPED);
}
