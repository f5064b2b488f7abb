//! What release 1 printed and stored, against this build. `samples/release-1/README.md` says how
//! each sample was made.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use afterglow::GAMES;
use afterglow_shell::harness::Harness;
use afterglow_shell::storage::MemoryStorage;
use serde_json::Value as Json;

fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../samples")
        .join(path)
}

fn afterglow<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Output {
    let data = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_afterglow"));
    command
        .current_dir(sample(""))
        .arg("--data-dir")
        .arg(data.path());
    command.args(arguments).output().unwrap()
}

fn json_lines(path: &str) -> Vec<Json> {
    let text = fs::read_to_string(sample(path)).unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn strings(list: &Json) -> impl Iterator<Item = &str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item.as_str().unwrap())
}

/// Objects may have gained keys. Everything else has to be as it was.
#[track_caller]
fn assert_kept(old: &Json, new: &Json, place: &str) {
    match (old, new) {
        (Json::Object(old), Json::Object(new)) => {
            for (key, value) in old {
                let place = format!("{place}.{key}");
                let kept = new.get(key).unwrap_or_else(|| panic!("{place} has gone"));
                assert_kept(value, kept, &place);
            }
        }
        (Json::Array(old), Json::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_kept(old, new, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn each_command_exits_and_prints_as_it_did() {
    let commands = json_lines("release-1/commands.jsonl");
    assert!(commands.len() > 50);
    for command in commands {
        let name = command["arguments"].to_string();
        let output = afterglow(strings(&command["arguments"]));
        assert_eq!(
            Json::from(output.status.code()),
            command["status"],
            "{name}"
        );
        let printed = String::from_utf8(output.stdout).unwrap();
        let lines = printed
            .lines()
            .map(|line| line.parse().unwrap_or(Json::from(line)));
        assert_kept(&command["printed"], &lines.collect(), &name);
    }
}

#[test]
fn each_command_still_has_its_flags() {
    for command in json_lines("release-1/flags.jsonl") {
        let output = afterglow(strings(&command["command"]).chain(["--help"]));
        let help = String::from_utf8(output.stdout).unwrap();
        let words: Vec<_> = help.split([' ', ',', '\n']).collect();
        for flag in strings(&command["flags"]) {
            assert!(
                words.contains(&flag),
                "{} has lost {flag}",
                command["command"]
            );
        }
    }
}

fn data_folder() -> MemoryStorage {
    let storage = MemoryStorage::default();
    for folder in ["", "levels/", "replays/"] {
        for entry in fs::read_dir(sample("release-1/data").join(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.is_file() {
                let name = path.file_name().unwrap().to_str().unwrap();
                storage.put(&format!("{folder}{name}"), fs::read(&path).unwrap());
            }
        }
    }
    storage
}

fn stored(storage: &MemoryStorage, file: &str) -> Json {
    storage.text(file).parse().unwrap()
}

/// An arcade on the data folder, at a game's menu.
fn at_the_menu_of(game: &str) -> Harness {
    let mut arcade = Harness::with_storage(GAMES, data_folder());
    arcade.keys("Up");
    for _ in GAMES {
        arcade.keys("Enter");
        if arcade.shows(&game.to_uppercase()) {
            return arcade;
        }
        arcade.keys("Escape Right");
    }
    panic!("the front screen does not lead to {game}");
}

#[test]
fn opening_its_data_folder_changes_no_file() {
    let mut arcade = Harness::with_storage(GAMES, data_folder());
    arcade.wait(1.0);
    arcade.reopen();
    let before = data_folder();
    let mut paths = arcade.storage.paths();
    paths.retain(|path| !path.starts_with("backups/"));
    assert_eq!(paths, before.paths());
    for path in before.paths() {
        assert_eq!(arcade.storage.get(&path), before.get(&path), "{path}");
    }
}

#[test]
fn each_run_that_it_suspended_goes_on_from_where_it_stood() {
    let ends = json_lines("release-1/suspended.jsonl");
    assert_eq!(ends.len(), 3);
    for end in &ends {
        let game = end["game"].as_str().unwrap();
        let mut arcade = at_the_menu_of(game);
        arcade.choose("CONTINUE");
        for _ in 0..600 {
            if arcade.try_run().is_none() {
                arcade.frame();
            }
        }
        assert_kept(end, &arcade.run().report(), game);
        assert_eq!(arcade.run().header().rules_version, 1);
    }
}

#[test]
fn the_history_starts_from_the_runs_that_it_finished() {
    let mut arcade = at_the_menu_of("blocks");
    arcade.keys("E E");
    for _ in 0..2 {
        arcade.choose("HISTORY");
        arcade.wait(2.0);
        arcade.assert_shows("208 Best");
        arcade.assert_shows("1 Runs");
        arcade.back();
    }
    let text = arcade.storage.text("history.jsonl");
    let lines = Vec::from_iter(text.lines().map(|line| line.parse::<Json>().unwrap()));
    let tables = Vec::from_iter(lines.iter().map(|line| line["table"].as_str()));
    assert_eq!(
        tables,
        [
            Some("breakout pack pack=mine level=2"),
            Some("blocks ultra"),
            None
        ]
    );
    assert!(
        lines[1]["pieces"].as_u64() > Some(0),
        "its replay was played"
    );
}

#[test]
fn a_new_score_joins_the_old_ones() {
    let mut arcade = at_the_menu_of("blocks");
    arcade.choose("NEW RUN");
    arcade.choose("START A NEW ONE");
    arcade.wait(3.0);
    for _ in 0..40 {
        if arcade.run().outcome().is_none() {
            arcade.keys("Space");
        }
    }
    arcade.wait_for("WATCH THE REPLAY", 10.0);
    arcade.reopen();

    let mut before = stored(&data_folder(), "scores.json");
    before["version"] = 2.into();
    let after = stored(&arcade.storage, "scores.json");
    assert_ne!(after, before);
    assert_kept(&before, &after, "scores.json");
}
