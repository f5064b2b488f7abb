//! What a review finds. `docs/review.md` has the figures that the long tests print.

use afterglow::GAMES;
use afterglow_core::host::{Inputs, Replay, ReviewError, ReviewJob, Run, Scenario};
use afterglow_core::review::{NoteKind, SeatReview};
use afterglow_core::{Action, Input, Json, Random, TICK_RATE};

fn start(text: &str) -> (Scenario, Run) {
    let scenario = Scenario::parse(text, GAMES).unwrap();
    let mut run = scenario.start().recorded();
    run.set_watched(false);
    (scenario, run)
}

fn review_run(run: &mut Run) -> Vec<SeatReview> {
    let job = ReviewJob::new(Replay::of(run), GAMES).unwrap();
    job.complete(|_| {}).unwrap().seats().to_vec()
}

fn review(text: &str) -> Vec<SeatReview> {
    let (scenario, mut run) = start(text);
    scenario.finish(&mut run);
    review_run(&mut run)
}

fn puzzle(mode: &str, queue: &str, seat: &str) -> Vec<(NoteKind, String)> {
    let game = if mode == "tournament" {
        "cellblock"
    } else {
        "blocks"
    };
    let text =
        format!("game = '{game}'\nmode = '{mode}'\noptions.queue = '{queue}'\n[[players]]\n{seat}");
    let notes = review(&text).remove(0).notes;
    notes
        .into_iter()
        .map(|note| (note.kind, note.reason))
        .collect()
}

fn versus(mode: &str, level: u8, seed: u64, seconds: u32) -> String {
    let seats = format!("[[players]]\ncpu = {level}\n").repeat(2);
    format!(
        "game = 'cellblock'\nmode = '{mode}'\nseed = {seed}\nticks = {}\n{seats}",
        seconds * TICK_RATE
    )
}

const SLOT: &str = "board = ['GGGG......', 'GGG...GGGG', 'GGGG.GGGGG']";

#[test]
fn a_missed_t_spin_is_marked_and_one_that_is_made_is_not() {
    let missed = puzzle(
        "marathon",
        "TOSZLOIJ",
        &format!("{SLOT}\ninputs = 'right hard'"),
    );
    assert_eq!(missed[0].0, NoteKind::MissedTSpin);
    let made = puzzle(
        "marathon",
        "TOSZLOIJ",
        &format!("{SLOT}\ninputs = 'cw +soft wait:130 -soft cw hard'"),
    );
    assert_eq!(made, []);
}

#[test]
fn a_missed_perfect_clear_is_marked_but_not_in_a_race() {
    let seat = "board = ['GGGGGG....', 'GGGGGG....']\ninputs = 'hard'";
    let reason = "2 pieces could empty the well".to_string();
    assert_eq!(
        puzzle("ultra", "OOSZSZSZ", seat),
        [(NoteKind::MissedPerfectClear, reason)]
    );
    assert!(
        puzzle("sprint", "OOSZSZSZ", seat)
            .iter()
            .all(|(kind, _)| *kind != NoteKind::MissedPerfectClear)
    );
}

#[test]
fn a_plain_first_piece_is_no_mistake() {
    for seed in 0..6 {
        let text = format!(
            "game = 'blocks'\nmode = 'marathon'\nseed = {seed}\noptions.queue = 'L'\n\
             [[players]]\ninputs = '+left wait:60 -left hard'"
        );
        let notes = &review(&text)[0].notes;
        assert!(
            notes
                .iter()
                .all(|note| note.kind == NoteKind::MissedPerfectClear),
            "{notes:?}"
        );
    }
}

#[test]
fn a_t_spin_that_is_put_off_for_a_piece_is_not_missed() {
    let inputs = "+right wait:60 -right hard cw +soft wait:130 -soft cw hard";
    assert_eq!(
        puzzle(
            "marathon",
            "OTSZLOIJ",
            &format!("{SLOT}\ninputs = '{inputs}'")
        ),
        []
    );
}

#[test]
fn faults_past_the_last_mark_are_still_counted() {
    let inputs = "left right left*3 hard right left right*3 hard ".repeat(9);
    let seats = review(&format!(
        "game = 'blocks'\nmode = 'practice'\n[[players]]\ninputs = '{inputs}'"
    ));
    let faults = seats[0]
        .faults
        .iter()
        .filter(|kind| **kind == NoteKind::Finesse);
    assert!(faults.count() > 12 && seats[0].notes.len() <= 18);
}

#[test]
fn a_finesse_fault_is_marked() {
    let notes = puzzle("sprint", "OIJLOTIJ", "inputs = 'left*4 hard'");
    assert_eq!(notes, [(NoteKind::Finesse, "One press would do".into())]);
}

#[test]
fn a_move_that_lets_fatal_garbage_in_is_a_blunder() {
    let board = format!("board = [{}]", "'GGGGGGGGG.',".repeat(16));
    let seat = format!("{board}\npending = [8]\ninputs = 'wait:60 hard'");
    assert_eq!(
        puzzle("tournament", "ISZSZSZO", &seat),
        [(NoteKind::Blunder, "It tops out".into())]
    );
}

#[test]
fn every_round_is_reviewed_and_so_is_a_run_with_undo_or_no_piece() {
    let drops = "[[players]]\ninputs = 'hard*14 wait:700 hard*14'\n[[players]]";
    let seats = review(&format!(
        "game = 'cellblock'\nmode = 'tournament'\noptions.rounds = 2\n{drops}"
    ));
    assert!(seats[0].pieces > 18 && seats[0].accuracy < 500);
    assert_eq!((seats[1].pieces, seats[1].accuracy), (0, 1000));

    let seat = "[[players]]\ninputs = 'hard hold undo hold hard undo redo hard*30'";
    assert_eq!(
        review(&format!("game = 'blocks'\nmode = 'practice'\n{seat}"))[0].pieces,
        32
    );
}

#[test]
fn over_an_hour_is_refused() {
    let ticks = 3600 * TICK_RATE + 1;
    let text = format!(
        "game = 'blocks'\nmode = 'practice'\nticks = {ticks}\noptions.gravity = false\n[[players]]"
    );
    let (scenario, mut run) = start(&text);
    scenario.finish(&mut run);
    assert!(matches!(
        ReviewJob::new(Replay::of(&mut run), GAMES),
        Err(ReviewError::TooLong)
    ));
}

/// The mean accuracy of CPU levels 2, 5, 8 and 11, each in matches against itself.
fn accuracies(mode: &str, seeds: u64, seconds: u32) -> [u32; 4] {
    [2, 5, 8, 11].map(|level| {
        // Each level places about as many pieces.
        let seconds = seconds
            * match level {
                2 => 4,
                5 => 2,
                _ => 1,
            };
        let seats: Vec<_> = (0..seeds)
            .flat_map(|seed| review(&versus(mode, level, seed, seconds)))
            .collect();
        let [pieces, marks] = count_marks(&seats);
        let accuracy = seats.iter().map(|seat| seat.accuracy).sum::<u32>() / seats.len() as u32;
        println!(
            "{mode}, level {level}: {:.1}%, {marks} marks in {pieces} pieces",
            f64::from(accuracy) / 10.0
        );
        assert!(level < 11 || marks * 50 < pieces);
        accuracy
    })
}

fn count_marks(seats: &[SeatReview]) -> [usize; 2] {
    let pieces = seats.iter().map(|seat| seat.pieces as usize).sum();
    [pieces, seats.iter().map(|seat| seat.notes.len()).sum()]
}

#[test]
fn accuracy_rises_with_the_level() {
    assert!(accuracies("tournament", 2, 30).is_sorted());
}

#[test]
#[ignore = "it reviews 40 matches"]
fn accuracy_rises_with_the_level_in_both_modes() {
    for mode in ["tournament", "yard"] {
        assert!(accuracies(mode, 5, 60).is_sorted_by(|lower, higher| lower < higher));
    }
}

/// A piece that was slipped a column aside as it was dropped.
struct Misdrop {
    leaves_a_hole: bool,
    is_marked: bool,
}

fn action(name: &str) -> Action {
    *GAMES[0]
        .info
        .actions
        .iter()
        .find(|action| action.name == name)
        .unwrap()
}

/// Whether a seat's piece would leave an empty cell under itself if it were dropped now.
fn would_leave_a_hole(player: &Json) -> bool {
    let rows: Vec<_> = player["board"].as_array().unwrap().iter().rev().collect();
    let is_solid = |x: i64, y: i64| {
        y < 0
            || rows
                .get(y as usize)
                .is_some_and(|row| row.as_str().unwrap().as_bytes()[x as usize] != b'.')
    };
    let mut cells: Vec<[i64; 2]> = serde_json::from_value(player["cells"].clone()).unwrap();
    while cells.iter().all(|&[x, y]| !is_solid(x, y - 1)) {
        for cell in &mut cells {
            cell[1] -= 1;
        }
    }
    cells
        .iter()
        .any(|&[x, y]| !is_solid(x, y - 1) && !cells.contains(&[x, y - 1]))
}

/// Has two level-11 CPUs play, and slips about every twelfth piece of each.
fn plant_misdrops(seed: u64, seconds: u32) -> Vec<Misdrop> {
    const SPACING: u32 = 12;
    let (_, mut run) = start(&versus("tournament", 11, seed, seconds));
    let mut random = Random::new(seed, 0);
    let mut planted = Vec::new();
    let mut due = [SPACING; 2];
    // For a seat that has just been slipped, where its piece was before.
    let mut slipped: [Option<Json>; 2] = Default::default();
    while run.outcome().is_none() && run.tick() < seconds * TICK_RATE {
        let mut inputs = Inputs::default();
        for seat in 0..2 {
            let piece = run.game().headway(seat).unwrap().pieces;
            let player = |run: &Run| run.report()["players"][seat].clone();
            if let Some(before) = slipped[seat].take() {
                inputs[seat] = Input::default().with(action("hard"), true);
                // At a wall the slip does nothing, and the next piece has its turn.
                if player(&run)["cells"][0][0] != before[0][0] {
                    planted.push((seat, piece, would_leave_a_hole(&player(&run))));
                    due[seat] = piece + SPACING;
                }
                continue;
            }
            inputs[seat] = run.bot_input(seat).unwrap();
            if piece >= due[seat] && inputs[seat].held(action("hard")) {
                let side = ["left", "right"][random.below(2) as usize];
                inputs[seat] = Input::default().with(action(side), true);
                slipped[seat] = Some(player(&run)["cells"].clone());
            }
        }
        run.step_exactly(inputs);
    }
    let seats = review_run(&mut run);
    let judge = |(seat, piece, leaves_a_hole): (usize, u32, bool)| Misdrop {
        leaves_a_hole,
        is_marked: seats[seat].notes.iter().any(|note| note.piece == piece),
    };
    planted.into_iter().map(judge).collect()
}

fn marked(misdrops: &[&Misdrop]) -> usize {
    misdrops.iter().filter(|misdrop| misdrop.is_marked).count()
}

#[test]
fn most_misdrops_are_marked() {
    let games = [1, 2].map(|seed| plant_misdrops(seed, 20));
    let misdrops = Vec::from_iter(games.iter().flatten());
    assert!(misdrops.len() >= 8 && marked(&misdrops) * 10 >= misdrops.len() * 7);
}

#[test]
#[ignore = "it plays until it has 100 misdrops of each kind"]
fn nine_misdrops_in_ten_are_marked() {
    let mut all = Vec::new();
    for seed in 200.. {
        all.extend(plant_misdrops(seed, 60));
        if all.iter().filter(|misdrop| misdrop.leaves_a_hole).count() >= 100 {
            break;
        }
    }
    let any: Vec<_> = all.iter().take(100).collect();
    let with_holes: Vec<_> = all
        .iter()
        .filter(|misdrop| misdrop.leaves_a_hole)
        .take(100)
        .collect();
    let counts = [marked(&any), marked(&with_holes)];
    println!("marked, of 100 slips and of 100 that leave a hole: {counts:?}");
    assert!(counts.iter().all(|count| *count >= 90));
}
