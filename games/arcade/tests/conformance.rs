//! Every game against the shared conformance suite, and what earlier builds stored against this one.

use std::fs;
use std::path::Path;

use afterglow::GAMES;
use afterglow_core::conformance::check;
use afterglow_engine::read_replay;

#[test]
fn blocks_conforms() {
    check::<afterglow_blocks::Blocks>();
}

#[test]
fn cellblock_conforms() {
    check::<afterglow_cellblock::Cellblock>();
}

#[test]
fn breakout_conforms() {
    check::<afterglow_breakout::Breakout>();
}

#[test]
fn every_mode_has_a_committed_replay_and_all_of_them_verify() {
    let mut covered = Vec::new();
    for file in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples/replays")).unwrap()
    {
        let path = file.unwrap().path();
        let replay = read_replay(&path).unwrap();
        covered.push((
            replay.header.game.clone(),
            replay.header.rules_version,
            replay.header.setup.mode.clone(),
        ));
        let mut playback = replay.play(GAMES).unwrap();
        assert_eq!(playback.play_to(u32::MAX), Ok(()), "{}", path.display());
        assert!(
            playback.run.tick() >= 600,
            "{} is too short to show much",
            path.display()
        );
    }
    for info in GAMES.iter().map(|game| game.info) {
        for mode in info.modes {
            let wanted = (info.id.into(), info.rules_version, mode.id.into());
            assert!(
                covered.contains(&wanted),
                "no replay of {wanted:?}: docs/formats.md says how to make one"
            );
        }
    }
}

#[test]
fn seeking_anywhere_gives_the_state_that_playing_straight_through_does() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples/replays/cellblock-yard-1.replay");
    let start = || read_replay(&path).unwrap().play(GAMES).unwrap();
    let mut seeker = start();
    for tick in [2000, 0, 601, 600, 599, 1800, 1799, u32::MAX, 7] {
        let mut straight = start();
        straight.play_to(tick).unwrap();
        seeker.seek(tick).unwrap();
        assert_eq!(seeker.run.report(), straight.run.report(), "tick {tick}");

        let mut cut = seeker.so_far().play(GAMES).unwrap();
        cut.play_to(u32::MAX).unwrap();
        assert_eq!(
            cut.run.report(),
            straight.run.report(),
            "cut at tick {tick}"
        );
    }
}
