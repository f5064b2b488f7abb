//! Outside bots, as real child processes.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use afterglow_cellblock::Cellblock;
use afterglow_core::host::{Replay, Run, Scenario};
use afterglow_core::{Cabinet, Json};
use afterglow_engine::ProcessLauncher;

const CABINET: Cabinet = Cabinet::of::<Cellblock>();

struct Ending {
    report: Json,
    notices: Vec<String>,
    /// Every message that the bot was sent.
    heard: Vec<Json>,
}

impl Ending {
    fn count(&self, kind: &str) -> usize {
        self.heard
            .iter()
            .filter(|message| message["type"] == kind)
            .count()
    }
}

fn start(rest: &str) -> Run {
    let text = format!("game = 'cellblock'\nmode = 'tournament'\nseed = 3\n{rest}");
    Scenario::parse(&text, &[CABINET])
        .unwrap()
        .start()
        .recorded()
}

/// Plays the bot in the first seat. The match must replay without it, and it must be gone afterwards.
fn play(manner: &str, rest: &str, pieces: u64) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bot.py");
    let log = folder.path().join("a log");
    let mut run = start(rest);
    let command = format!(
        "python3 '{}' {manner} '{}'",
        script.display(),
        log.display()
    );
    run.connect_bot(0, &command, &ProcessLauncher).unwrap();
    let mut notices = Vec::new();
    while run.outcome().is_none() && run.report()["players"][0]["pieces"].as_u64() < Some(pieces) {
        run.step(Default::default());
        notices.extend(run.take_notice());
        std::thread::sleep(Duration::from_millis(3));
    }
    let report = run.report();
    let replay = Replay::of(&mut run);
    drop(run);

    let mut playback = replay.play(&[CABINET]).unwrap();
    playback.play_to(u32::MAX).unwrap();
    assert_eq!(playback.run.report(), report);
    let mut heard: Vec<Json> = std::fs::read_to_string(log)
        .unwrap()
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    let probe = Command::new("sh")
        .args(["-c", &format!("kill -0 {}", heard.remove(0)["pid"])])
        .output()
        .unwrap();
    assert!(!probe.status.success(), "the bot is still running");
    Ending {
        report,
        notices,
        heard,
    }
}

#[test]
fn a_bot_is_followed_move_for_move() {
    let end = play("legal", "[[players]]\ncpu = 10", 50);
    let player = &end.report["players"][0];
    assert!(
        player["lines"].as_u64() >= Some(12)
            && player["hold"].is_string()
            && end.notices.is_empty(),
        "{player}"
    );
    // Had any piece landed other than where the bot believes, it would have been started again.
    assert_eq!(["rules", "start"].map(|kind| end.count(kind)), [1, 1]);
    assert!(end.count("new_piece") >= 49);

    let start = &end.heard[1];
    let [queue, bag] =
        [&start["queue"], &start["randomizer"]["bag_state"]].map(|list| list.as_array().unwrap());
    assert!(
        queue.len() == 6 && bag.len() == 1 && !queue.contains(&bag[0]),
        "{start}"
    );
    assert_eq!(
        [
            start["board"].as_array().unwrap().len(),
            start["board"][39].as_array().unwrap().len()
        ],
        [40, 10]
    );
}

#[test]
fn a_bot_is_started_again_after_garbage_rises() {
    let end = play(
        "legal",
        "[[players]]\ncpu = 10\npending = [3]\n[[players]]\ncpu = 2",
        12,
    );
    let second = end
        .heard
        .iter()
        .rposition(|message| message["type"] == "start")
        .unwrap();
    assert_eq!(
        (end.count("start"), &end.heard[second - 1]["type"]),
        (2, &"stop".into())
    );
    assert_eq!(
        end.heard[second]["board"][0]
            .as_array()
            .unwrap()
            .iter()
            .filter(|cell| *cell == "G")
            .count(),
        9
    );
}

#[test]
fn a_bot_that_misbehaves_forfeits_every_round_with_one_message() {
    let causes = [
        ("nothing", "it suggests no move"),
        ("rubbish", "it never said that it was ready"),
        ("impossible", "its moves cannot be played"),
        ("hang", "it has stopped answering"),
        ("die", "its program has ended"),
    ];
    std::thread::scope(|scope| {
        for (manner, cause) in causes {
            scope.spawn(move || {
                let end = play(
                    manner,
                    "options.rounds = 2\n[[players]]\ncpu = 10\n[[players]]\ncpu = 3",
                    100,
                );
                assert_eq!(
                    end.notices,
                    [format!("The bot in seat 1 forfeits: {cause}")]
                );
                assert!(
                    end.report["winner"] == 1 && end.report["players"][0]["loss"] == "forfeit",
                    "{}",
                    end.report
                );
                assert!(
                    manner != "nothing" || end.count("suggest") > 5,
                    "it should be asked again"
                );
            });
        }
    });
}

#[test]
fn a_command_that_cannot_start_is_named() {
    for command in ["no-such-bot --fast", "'unclosed", "  "] {
        let error = start("[[players]]\ncpu = 10")
            .connect_bot(0, command, &ProcessLauncher)
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with(&format!("cannot start the bot `{command}`: ")),
            "{error}"
        );
    }
}
