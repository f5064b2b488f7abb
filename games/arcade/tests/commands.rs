//! The command line, with no display.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

struct Said {
    status: i32,
    out: String,
    err: String,
}

fn afterglow_with(folder: &TempDir, variables: &[(&str, &str)], arguments: &[&str]) -> Said {
    let mut command = Command::new(env!("CARGO_BIN_EXE_afterglow"));
    command
        .current_dir(folder)
        .args(arguments)
        .args(["--data-dir", "data"])
        .envs(variables.iter().copied());
    let output = command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Said {
        status: output.status.code().expect("it was killed"),
        out,
        err,
    }
}

fn afterglow(folder: &TempDir, arguments: &[&str]) -> Said {
    afterglow_with(folder, &[], arguments)
}

fn folder_with(scenario: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("s.toml"), scenario).unwrap();
    folder
}

#[track_caller]
fn assert_refused(said: &Said, status: i32, words: &[&str]) {
    assert_eq!(said.status, status, "{}", said.err);
    assert!(
        words.iter().all(|word| said.err.contains(word)) && !said.err.contains("panicked"),
        "{}",
        said.err
    );
}

const DROP: &str = "game = \"blocks\"\n[options]\nqueue = \"IT\"\n[[players]]\ninputs = \"\"\"\nleft*2\nhard\n\"\"\"\n";

#[test]
fn every_scenario_of_the_project_passes() {
    let inside = |folder: &Path| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect::<Vec<PathBuf>>()
    };
    let files: Vec<_> = inside(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios"))
        .iter()
        .flat_map(|folder| inside(folder))
        .collect();
    let arguments: Vec<_> = ["run"]
        .into_iter()
        .chain(files.iter().map(|file| file.to_str().unwrap()))
        .collect();
    let said = afterglow(&tempdir().unwrap(), &arguments);
    assert_eq!(
        (said.status, said.err.as_str(), said.out.lines().count()),
        (0, "", files.len())
    );
}

#[test]
fn a_scenario_gives_the_same_end_however_it_was_saved() {
    let clean = afterglow(&folder_with(DROP), &["run", "s.toml"]).out;
    assert_eq!(
        serde_json::from_str::<Value>(&clean).unwrap()["players"][0]["board"][0],
        "...IIII......."
    );
    for text in [
        format!("\u{feff}{DROP}"),
        DROP.replace('\n', " \r\n\r\n"),
        DROP.replace("hard", "HARD")
            .replace("IT", "it")
            .replace("blocks", "Blocks"),
    ] {
        assert_eq!(
            afterglow(&folder_with(&text), &["run", "s.toml"]).out,
            clean,
            "{text:?}"
        );
    }
}

#[test]
fn a_malformed_scenario_is_refused_with_its_file_line_and_cause() {
    let cases: [(Vec<u8>, &[&str]); 8] = [
        (
            DROP.replace("hard", "slam").into(),
            &["line 7", "slam", "hold"],
        ),
        (
            DROP.replace("queue", "cue").into(),
            &["line 3", "cue", "queue"],
        ),
        (
            DROP.replace("IT", "IX").into(),
            &["line 3", "`X` is no piece"],
        ),
        (
            DROP.replace("blocks", "pong").into(),
            &["line 1", "blocks, cellblock or breakout"],
        ),
        (DROP.replace("[options]", "[options").into(), &["line 2"]),
        (
            DROP.replace("*2", "*99999999999").into(),
            &["line 6", "5184000"],
        ),
        (vec![0xff, 0xfe, 0, 1], &["not UTF-8"]),
        (vec![b'#'; 2 << 20], &["limit of 1 MiB"]),
    ];
    for (text, words) in cases {
        assert_refused(
            &afterglow(&folder_with(text), &["run", "s.toml"]),
            2,
            &[&["s.toml"], words].concat(),
        );
    }
    assert_refused(
        &afterglow(&tempdir().unwrap(), &["run", "gone.toml"]),
        2,
        &["gone.toml"],
    );
}

#[test]
fn a_wrong_expectation_shows_both_values_and_fails() {
    let said = afterglow(
        &folder_with(format!("{DROP}[[expect.players]]\nscore = 77")),
        &["run", "s.toml"],
    );
    assert_refused(&said, 1, &["score", "77", "46"]);
}

#[test]
fn a_recorded_run_replays_to_the_same_end_and_a_damaged_one_is_refused() {
    let folder = folder_with(DROP);
    let ran = afterglow(&folder, &["run", "s.toml", "--record", "r"]);
    let replayed = afterglow(&folder, &["replay", "r", "--json"]);
    assert_eq!((replayed.status, replayed.out), (0, ran.out));

    let mut file = fs::read(folder.path().join("r")).unwrap();
    file[30] ^= 1;
    fs::write(folder.path().join("r"), file).unwrap();
    assert_refused(
        &afterglow(&folder, &["replay", "r", "--json"]),
        2,
        &["damaged"],
    );
    assert_refused(
        &afterglow(&folder, &["replay", "s.toml", "--json"]),
        2,
        &["s.toml", "not an Afterglow replay"],
    );
}

#[test]
fn a_screenshot_needs_no_display() {
    let folder = folder_with(DROP);
    assert_eq!(
        afterglow(
            &folder,
            &[
                "run",
                "s.toml",
                "--screenshot",
                "p.png",
                "--size",
                "320x240"
            ]
        )
        .status,
        0
    );
    let file = std::io::Cursor::new(fs::read(folder.path().join("p.png")).unwrap());
    assert_eq!(
        png::Decoder::new(file).read_info().unwrap().info().size(),
        (320, 240)
    );
}

#[test]
#[cfg(target_os = "linux")]
#[cfg(target_os = "linux")]
fn with_no_display_there_is_one_message() {
    for arguments in [&[][..], &["play", "blocks"], &["bench", "empty"]] {
        let said = afterglow(&tempdir().unwrap(), arguments);
        assert_refused(&said, 2, &["no display", "DISPLAY"]);
        assert_eq!(said.err.lines().count(), 1, "{}", said.err);
    }
}

#[test]
fn with_no_adapter_only_pictures_are_refused() {
    let folder = folder_with(DROP);
    let no_adapter = [("WGPU_BACKEND", "none")];
    assert_eq!(
        afterglow_with(&folder, &no_adapter, &["run", "s.toml"]).status,
        0
    );
    let said = afterglow_with(
        &folder,
        &no_adapter,
        &["run", "s.toml", "--screenshot", "p.png"],
    );
    assert_refused(
        &said,
        2,
        &["no usable graphics adapter", "Install", "WGPU_BACKEND"],
    );
    let doctor = afterglow_with(&folder, &no_adapter, &["doctor"]);
    assert!(
        doctor.status == 1
            && doctor.out.contains("no usable graphics adapter")
            && doctor.out.contains("data folder")
    );
}

#[test]
fn a_wrong_call_names_what_is_valid() {
    let cases: [(&[&str], &str); 13] = [
        (&["play", "pong"], "blocks, cellblock or breakout"),
        (&["play", "blocks", "--mode", "zen"], "marathon"),
        (&["play", "blocks", "--set", "speed=9"], "das"),
        (&["play", "blocks", "--set", "das=1"], "17 to 333"),
        (&["play", "blocks", "--players", "keys,pad"], "for 1 player"),
        (
            &["play", "cellblock", "--players", "cpu:12"],
            "11 in Cellblock",
        ),
        (&["play", "breakout", "--players", "cpu:11"], "1 to 10"),
        (&["duel", "cpu:1", "keys"], "cpu:LEVEL or tbp:COMMAND"),
        (
            &["duel", "cpu:1", "cpu:2", "--mode", "ladder"],
            "tournament, yard",
        ),
        (&["duel", "cpu:1", "cpu:2", "--set", "speed=9"], "pressure"),
        (&["duel", "cpu:1", "tbp:./absent"], "cannot start the bot"),
        (
            &["replay", "a.replay", "--review", "--at", "5"],
            "cannot be used with",
        ),
        (&["bench", "sprites:lots"], "sprites:N"),
    ];
    for (arguments, valid) in cases {
        assert_refused(&afterglow(&tempdir().unwrap(), arguments), 2, &[valid]);
    }
}

#[test]
fn the_benchmark_reports_each_workload_and_no_game_takes_over_twelve_draws() {
    let said = afterglow(
        &tempdir().unwrap(),
        &[
            "bench",
            "--json",
            "--offscreen",
            "--frames",
            "40",
            "sprites:100",
            "blocks",
            "cellblock",
            "breakout",
        ],
    );
    let results: Vec<Value> = said
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(results.len(), 4, "{}", said.err);
    for result in results {
        assert!(
            ["frame_ms_median", "frame_ms_p99", "record_ms_median"]
                .iter()
                .all(|key| result[key].is_f64())
        );
        assert!(
            (1..=12).contains(&result["draws"].as_u64().unwrap()),
            "{result}"
        );
    }
}

#[test]
fn a_replay_becomes_a_gif_of_the_ticks_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let replay = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../samples/replays/blocks-wide-1.replay"
    );
    let output = folder.path().join("out.gif");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_afterglow"));
    assert!(
        command
            .args([
                "replay", replay, "--from", "600", "--at", "720", "--size", "160x90", "--gif"
            ])
            .arg(&output)
            .status()
            .unwrap()
            .success()
    );
    let frames: Vec<_> = gif::Decoder::new(std::fs::File::open(output).unwrap())
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        (frames.len(), frames[0].width, frames[0].delay),
        (26, 160, 4)
    );
    assert!(frames[0].buffer != frames[25].buffer);
}

#[test]
fn calls_that_would_lose_a_file_or_make_no_sense_are_refused() {
    let folder = folder_with(DROP);
    fs::create_dir(folder.path().join("empty")).unwrap();
    assert_eq!(
        afterglow(&folder, &["run", "s.toml", "--record", "r"]).status,
        0
    );
    for (call, cause) in [
        ("run s.toml --record ./s.toml", "overwritten"),
        ("replay r --screenshot r", "overwritten"),
        ("replay r --gif g --from 5 --at 2", "--from 5"),
        ("levels empty", "no files"),
        ("play cellblock --players keys,arrows", "same keys"),
        ("play cellblock --players wasd,wasd", "same keys"),
    ] {
        assert_refused(
            &afterglow(&folder, &call.split(' ').collect::<Vec<_>>()),
            2,
            &[cause],
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("s.toml")).unwrap(),
        DROP
    );
}

#[test]
fn an_output_replaces_only_a_file_of_its_own_kind() {
    let folder = folder_with(DROP);
    fs::write(folder.path().join("other.toml"), DROP).unwrap();
    fs::write(folder.path().join("empty"), "").unwrap();
    for output in ["--record", "--screenshot"] {
        let said = afterglow(&folder, &["run", output, "other.toml", "s.toml"]);
        assert_refused(&said, 2, &["other.toml", "not overwritten"]);
    }
    for _ in 0..2 {
        assert_eq!(
            afterglow(&folder, &["run", "--record", "empty", "s.toml"]).status,
            0
        );
    }
    let said = afterglow(&folder, &["replay", "empty", "--gif", "other.toml"]);
    assert_refused(&said, 2, &["not a GIF"]);
    let said = afterglow(
        &folder,
        &["run", "s.toml", "--record", "x", "--screenshot", "x"],
    );
    assert_refused(&said, 2, &["two outputs"]);
    assert_eq!(
        fs::read_to_string(folder.path().join("other.toml")).unwrap(),
        DROP
    );
}

#[test]
#[cfg(target_os = "linux")]
fn printing_to_a_full_disk_fails() {
    let folder = folder_with(DROP);
    fs::write(folder.path().join("pack"), "title: Row\n1111111111111").unwrap();
    for arguments in [&["run", "s.toml"][..], &["levels", "pack"], &["man"]] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_afterglow"));
        let output = command
            .current_dir(&folder)
            .args(arguments)
            .stdout(full)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
    }
}

fn duel(arguments: &[&str]) -> Value {
    let said = afterglow(&tempdir().unwrap(), &[&["duel"], arguments].concat());
    assert_eq!(said.status, 0, "{}", said.err);
    assert_eq!(said.out.lines().count(), 1);
    said.out.parse().unwrap()
}

#[test]
fn a_duel_counts_for_its_arguments_whichever_side_they_are_on() {
    for (seats, wins) in [(["cpu:8", "cpu:1"], [3, 0]), (["cpu:1", "cpu:8"], [0, 3])] {
        let score = duel(&[seats[0], seats[1], "--rounds", "3"]);
        assert_eq!(score["wins"], serde_json::json!(wins));
        assert_eq!(score["undecided"], 0);
        let figures = |key| [0, 1].map(|seat| score["players"][seat][key].as_f64().unwrap());
        let [first, second] = figures("pieces");
        assert!((first - second).abs() <= 3.0, "{score}");
        for key in ["attack", "think_ms"] {
            let [first, second] = figures(key);
            assert_eq!(first > second, wins[0] > 0, "{score}");
        }
    }
}

#[test]
fn a_round_of_a_duel_is_900_pieces_at_most() {
    let score = duel(&[
        "cpu:5",
        "cpu:5",
        "--rounds",
        "1",
        "--set",
        "handicap=25",
        "--set",
        "garbage=25",
        "--set",
        "gravity=off",
    ]);
    assert_eq!(score["undecided"], 1);
    let pieces = score["players"][0]["pieces"].as_u64().unwrap();
    assert!((899..=900).contains(&pieces), "{score}");
}

#[cfg(unix)]
#[test]
fn a_duel_waits_for_an_outside_bot() {
    let folder = tempdir().unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bot.py");
    let log = folder.path().join("log");
    let bot = format!(
        "tbp:python3 '{}' legal '{}'",
        script.display(),
        log.display()
    );
    let score = duel(&[&bot, "cpu:10", "--rounds", "2", "--think", "7"]);
    assert_eq!(score["wins"], serde_json::json!([0, 2]));
    let [own, rival] = [0, 1].map(|seat| score["players"][seat]["pieces"].as_u64().unwrap());
    // It loses a few pieces at the very top, where none of its moves can be played.
    assert!(own > 30 && own * 10 >= rival * 7, "{score}");
    assert!(score["players"][0]["think_ms"].as_f64().unwrap() >= 7.0);
}

#[test]
fn a_review_is_a_line_of_json_or_a_refusal() {
    let folder = folder_with(
        "game = 'blocks'\nmode = 'sprint'\noptions.queue = 'OIJLOTIJ'\n[[players]]\ninputs = 'hard hard'",
    );
    let review = |folder| {
        afterglow(folder, &["run", "s.toml", "--record", "a.replay"]);
        afterglow(folder, &["replay", "a.replay", "--review"])
    };
    let report: Value = review(&folder).out.parse().unwrap();
    let player = &report["players"][0];
    assert!(
        (0.0..75.0).contains(&player["accuracy"].as_f64().unwrap()),
        "{report}"
    );
    let note = player["notes"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&note["piece"], &note["reason"]),
        (&2.into(), &"It leaves a hole".into())
    );
    assert_eq!(
        note["played"]["cells"],
        serde_json::json!([[3, 2], [4, 2], [5, 2], [6, 2]])
    );
    assert_refused(
        &review(&folder_with(DROP)),
        2,
        &["blocks wide has no review"],
    );
}

#[test]
fn a_replay_prints_as_a_fumen_that_a_scenario_reads() {
    use afterglow_well::fumen;
    for (game, seats) in [
        ("'blocks'\nmode = 'dig'", 1),
        ("'blocks'\nmode = 'retro'", 1),
        ("'cellblock'", 2),
    ] {
        let players = "[[players]]\ncpu = 9\n".repeat(seats);
        let folder = folder_with(format!("game = {game}\nticks = 1500\n{players}"));
        let seat = |said: Said| said.out.parse::<Value>().unwrap()["players"][0].clone();
        let end = seat(afterglow(
            &folder,
            &["run", "s.toml", "--record", "r.replay"],
        ));
        let start = seat(afterglow(
            &folder,
            &["replay", "r.replay", "--json", "--at", "0"],
        ));
        let code = afterglow(&folder, &["replay", "r.replay", "--fumen"]).out;
        let pages = fumen::read(&code).unwrap();
        assert_eq!(pages.len(), end["pieces"]);
        for page in &pages {
            let piece = page.piece.unwrap();
            let field = page.board.field();
            assert!(field.fits(piece) && field.drop_distance(piece) == 0);
            let quiz = page.quiz.as_ref().unwrap();
            assert!(quiz.queue[..2].contains(&piece.piece) || quiz.held == Some(piece.piece));
        }
        let scenario = format!(
            "game = 'cellblock'\n[[players]]\nfumen = ' https://example.org/?{} '",
            code.trim()
        );
        fs::write(folder.path().join("s.toml"), scenario).unwrap();
        assert_eq!(
            seat(afterglow(&folder, &["run", "s.toml"]))["board"],
            start["board"]
        );
    }
}

#[test]
fn what_a_fumen_cannot_hold_or_say_is_refused() {
    for (game, cause) in [
        ("blocks", "10 cells wide"),
        ("breakout", "only falling blocks"),
    ] {
        let folder = folder_with(format!("game = '{game}'\nticks = 10"));
        afterglow(&folder, &["run", "s.toml", "--record", "r.replay"]);
        assert_refused(
            &afterglow(&folder, &["replay", "r.replay", "--fumen"]),
            2,
            &[cause],
        );
    }
    let oversized = format!("fumen = 'v115@{}'", "A".repeat(300_000));
    let cases = [
        ("practice", "fumen = 'v115@vhAA'", "cut off in page 1"),
        ("practice", "fumen = 'vhAAgH'", "starts with v115@"),
        (
            "practice",
            "fumen = 'v115@vhAAgH'\nboard = ['G.........']",
            "not both",
        ),
        ("practice", &oversized, "limit of 200000"),
        ("wide", "fumen = 'v115@vhAAgH'", "the well of wide is 14"),
    ];
    for (mode, seat, cause) in cases {
        let folder = folder_with(format!(
            "game = 'blocks'\nmode = '{mode}'\n[[players]]\n{seat}"
        ));
        assert_refused(
            &afterglow(&folder, &["run", "s.toml"]),
            2,
            &["line 4", "`fumen`", cause],
        );
    }
}
