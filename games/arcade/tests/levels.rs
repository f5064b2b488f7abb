//! `afterglow levels`, on Debian's `lbreakouthd-data` and on files of our own.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

const LIBRARY: &str = "/usr/share/games/lbreakouthd/levels";

fn afterglow(arguments: &[&str]) -> Output {
    assert!(
        Path::new(LIBRARY).is_dir(),
        "install lbreakouthd-data, or run `cargo xtask test`"
    );
    Command::new(env!("CARGO_BIN_EXE_afterglow"))
        .args(arguments)
        .output()
        .unwrap()
}

fn sets(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(|line| line.parse().unwrap())
        .collect()
}

fn levels(sets: &[Value]) -> impl Iterator<Item = &Value> {
    sets.iter()
        .flat_map(|set| set["levels"].as_array().unwrap())
}

#[test]
fn the_whole_library_is_counted() {
    let sets = sets(&afterglow(&["levels", "--json", LIBRARY]));
    let [bricks, breakable] = ["bricks", "breakable"].map(|key| {
        levels(&sets)
            .map(|level| level[key].as_u64().unwrap())
            .sum::<u64>()
    });
    assert_eq!(
        (sets.len(), levels(&sets).count(), bricks, breakable),
        (135, 3420, 456_350, 368_720)
    );
    assert_eq!(
        levels(&sets)
            .filter(|level| level["breakable"] == 0)
            .count(),
        22
    );
}

#[test]
fn a_sample_of_the_library_is_cleared_by_play_and_seldom_by_the_last_resort() {
    let entries = std::fs::read_dir(LIBRARY).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let sample = files.iter().step_by(15).map(|file| file.to_str().unwrap());
    let output = afterglow(
        &["levels", "--json", "--play-through"]
            .into_iter()
            .chain(sample)
            .collect::<Vec<_>>(),
    );
    let sets = sets(&output);
    assert!(output.status.success());
    assert!(levels(&sets).all(|level| level["cleared"] == true));

    // The last resort ends any level in time, so what counts is how seldom it is needed.
    let open: Vec<_> = levels(&sets).filter(|level| level["sealed"] == 0).collect();
    let helped = open.iter().filter(|level| level["struck"] != 0).count();
    let mut seconds: Vec<_> = open
        .iter()
        .map(|level| level["seconds"].as_f64().unwrap())
        .collect();
    seconds.sort_by(f64::total_cmp);
    let median = seconds[seconds.len() / 2];
    let figures = format!("{helped} of {} needed it, median {median} s", open.len());
    println!("{figures}");
    assert!(
        open.len() > 100 && helped * 10 < open.len() && median < 70.0,
        "{figures}"
    );
}

#[test]
fn a_bad_file_is_named_and_the_others_still_list() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad"), "title: Cut\n111").unwrap();
    std::fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/levels-1.txt"),
        folder.path().join("good.txt"),
    )
    .unwrap();
    let output = afterglow(&["levels", "--json", folder.path().to_str().unwrap()]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("bad: line 2: a row has 13 cells"));
    assert_eq!(
        (output.status.code(), &sets(&output)[0]["name"]),
        (Some(2), &"good.txt".into())
    );
    assert_eq!(
        sets(&output)[0]["levels"][0].to_string(),
        r#"{"title":"Smile","author":"Ann","bricks":15,"breakable":13,"sealed":0}"#
    );
}

#[test]
fn the_replay_of_a_pack_needs_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let [pack, scenario, replay] = ["my pack", "play.toml", "out"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::write(&pack, "title: Two\n.....1.1.....").unwrap();
    std::fs::write(
        &scenario,
        format!(
            "game = 'breakout'\nmode = 'pack'\nticks = 9000\noptions.pack = '{pack}'\n[[players]]\ncpu = 10"
        ),
    )
    .unwrap();
    let played = sets(&afterglow(&["run", &scenario, "--record", &replay]));
    std::fs::remove_file(pack).unwrap();
    assert!(played[0]["won"] == true && played == sets(&afterglow(&["replay", &replay, "--json"])));
}
