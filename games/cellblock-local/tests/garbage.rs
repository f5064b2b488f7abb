//! A scenario for each cell of the garbage table, and for rounds, the handicap and the ladder.

use afterglow_cellblock::Cellblock;
use afterglow_core::conformance::scenario;
use afterglow_core::host::{Run, Scenario};
use afterglow_core::{Cabinet, Json, Progress, json};

const MODES: [&str; 2] = ["yard", "tournament"];
/// An upright I, down the right wall.
const DOWN_THE_SIDE: &str = "cw right*5 hard ";
/// Enough pieces in one place to top out.
const TOP_OUT: &str = "inputs = 'hard*14'";

fn text(mode: &str, options: &str, seats: &[&str]) -> String {
    let seats: String = seats
        .iter()
        .map(|seat| format!("[[players]]\n{seat}\n"))
        .collect();
    format!(
        "game = 'cellblock'\nmode = '{mode}'\noptions = {{ gravity = false, {options} }}\n{seats}"
    )
}

fn play(mode: &str, options: &str, seats: &[&str]) -> Json {
    scenario::<Cellblock>(&text(mode, options, seats))
}

fn seat(board: &str, inputs: &str) -> String {
    format!(
        "board = {:?}\ninputs = '{inputs}'\n",
        board.split_whitespace().collect::<Vec<_>>()
    )
}

/// Rows that are open on the right, under one that keeps the well from emptying.
fn ready(rows: usize) -> String {
    format!("G......... {}", "GGGGGGGGG. ".repeat(rows))
}

/// The lines cleared, and the rows that reach the opponent in each mode.
fn sent(queue: &str, board: &str, inputs: &str) -> (u64, [u64; 2]) {
    let ends = MODES.map(|mode| {
        play(
            mode,
            &format!("queue = '{queue}'"),
            &[&seat(board, inputs), ""],
        )
    });
    let pending = |end: &Json| {
        end["players"][1]["pending"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Json::as_u64)
            .sum()
    };
    (
        ends[0]["players"][0]["lines"].as_u64().unwrap(),
        ends.each_ref().map(pending),
    )
}

#[test]
fn plain_clears() {
    for (lines, rows) in [(1, 0), (2, 1), (3, 2), (4, 4)] {
        assert_eq!(
            sent("I", &ready(lines), DOWN_THE_SIDE),
            (lines as u64, [rows; 2])
        );
    }
}

#[test]
fn t_spins() {
    let spin = "cw soft*25 cw hard";
    assert_eq!(
        sent("T", "...G...... .GG...GGGG GGGG.GGGGG", spin),
        (1, [0, 2])
    );
    assert_eq!(
        sent("T", "...G...... GGG...GGGG GGGG.GGGGG", spin),
        (2, [1, 4])
    );
    let slot = "GG........ G......... G.GGGGGGGG G..GGGGGGG G.GGGGGGGG";
    assert_eq!(sent("T", slot, "soft*25 left*2 cw hard"), (3, [2, 6]));
}

#[test]
fn minis_count_as_plain() {
    assert_eq!(
        sent("T", "GGGGGGGGG.", "right*4 soft*25 ccw hard"),
        (1, [0, 0])
    );
    let slot = "....G..... .......... GGGG...... GGGG..GGGG GGGG.GGGGG";
    assert_eq!(
        sent("T", slot, "flip right*2 soft*16 left*2 ccw hard"),
        (2, [1, 1])
    );
}

#[test]
fn back_to_back_and_the_empty_well() {
    assert_eq!(
        sent(
            "IOI",
            &ready(8),
            &format!("{DOWN_THE_SIDE} hard {DOWN_THE_SIDE}")
        ),
        (8, [8, 9])
    );
    assert_eq!(
        sent("I", &"GGGGGGGGG. ".repeat(4), DOWN_THE_SIDE),
        (4, [4, 14])
    );
}

#[test]
fn each_step_of_a_combo() {
    let steps = [
        [0, 1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4],
        [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5],
    ];
    for clears in 1..=14 {
        let found = sent(
            &"I".repeat(14),
            &"GGG....GGG ".repeat(15),
            &format!("hard*{clears}"),
        );
        assert_eq!(
            found,
            (
                clears as u64,
                steps.map(|steps| steps[..clears].iter().sum())
            )
        );
    }
    let broken = sent("IIOI", &"GGG....GGG ".repeat(4), "hard*2 left*4 hard hard");
    assert_eq!(broken, (3, [1, 0]), "a lock that clears nothing ends it");
}

#[test]
fn when_garbage_rises() {
    let risen = |board: &str, inputs: &str| {
        MODES.map(|mode| {
            play(
                mode,
                "queue = 'II'",
                &[&(seat(board, inputs) + "pending = [5, 6]"), ""],
            )["players"][0]["risen"]
                .clone()
        })
    };
    assert_eq!(risen("", "wait:38 hard"), [11, 0], "too soon");
    assert_eq!(risen("", "wait:39 hard"), [11, 8], "the cap");
    assert_eq!(risen("", "wait:39 hard hard"), [11, 11]);
    assert_eq!(
        risen("G......... GGG....GGG", "wait:39 hard"),
        [11, 0],
        "a lock that clears"
    );
}

#[test]
fn how_high_garbage_may_push() {
    let loss = |mode, tower: usize, rows: u32| {
        let own =
            seat(&"G......... ".repeat(tower), "wait:40 hard") + &format!("pending = [{rows}]");
        play(mode, "queue = 'I'", &[&own, ""])["players"][0]["loss"].clone()
    };
    assert_eq!(
        [loss("yard", 16, 4), loss("yard", 16, 5)],
        [Json::Null, json!("buried")]
    );
    assert_eq!(
        [loss("tournament", 36, 4), loss("tournament", 36, 5)],
        [Json::Null, json!("buried")]
    );
}

#[test]
fn a_tie_goes_to_the_lowest_seat_or_is_played_again() {
    let [yard, tournament] = MODES.map(|mode| {
        play(
            mode,
            "queue = 'OOOOOOOOOOOO'",
            &["inputs = 'hard*14 wait:600'", TOP_OUT],
        )
    });
    assert_eq!([&yard["over"], &yard["winner"]], [&json!(true), &json!(0)]);
    let first = &tournament["players"][0];
    assert_eq!(
        json!([
            tournament["over"],
            tournament["rounds"],
            first["height"],
            first["wins"]
        ]),
        json!([false, 1, 0, 0])
    );
}

#[test]
fn a_match_goes_on_until_someone_has_the_rounds() {
    let lose = |rounds| format!("inputs = '{}'", "hard*16 wait:560 ".repeat(rounds));
    let [early, end] = [2, 3].map(|rounds| play("tournament", "rounds = 3", &[&lose(rounds), ""]));
    assert_eq!(
        json!([early["over"], early["winner"], early["players"][1]["wins"]]),
        json!([false, null, 2])
    );
    assert_eq!(
        json!([end["over"], end["winner"], end["rounds"]]),
        json!([true, 1, 3])
    );
}

#[test]
fn volleys_go_round_the_living_and_queue_from_the_target_on() {
    let quads = |count: usize| {
        seat(
            &ready(4 * count),
            &format!("wait:40 {}", DOWN_THE_SIDE.repeat(count)),
        )
    };
    let pending = |end: Json| json!([0, 1, 2, 3].map(|seat| &end["players"][seat]["pending"]));
    let queue = "queue = 'IIIIIIIIIIIIIIIIIIIIIIII'";
    assert_eq!(
        pending(play("yard", queue, &["", &quads(4), "", ""])),
        json!([[6], [], [4, 7], [5]])
    );
    assert_eq!(
        pending(play(
            "yard",
            queue,
            &["", &quads(3), &seat(&"....G..... ".repeat(22), ""), ""]
        )),
        json!([[5], [], [], [4, 6]])
    );

    // On one tick, seat 3 sends its first volley and seat 2 its second, and both go to seat 0.
    let second = seat(
        "G......... GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. GGGGGGGGG.",
        &DOWN_THE_SIDE.repeat(2),
    );
    let first = seat(&ready(4), &format!("wait:14 {DOWN_THE_SIDE}")) + "handicap = 200";
    assert_eq!(
        play("yard", queue, &["", "", &second, &first])["players"][0]["pending"],
        json!([2, 4])
    );
}

#[test]
fn the_handicap_carries_fractions_over() {
    let attack = |percent, doubles: usize| {
        let own = seat(
            &"GGGG..GGGG ".repeat(9),
            &"hard left*4 hard ".repeat(doubles),
        ) + &format!("handicap = {percent}");
        play("yard", "queue = 'OOOOOOOO'", &[&own, ""])["players"][0]["attack"].clone()
    };
    assert_eq!(
        [
            attack(25, 3),
            attack(25, 4),
            attack(150, 1),
            attack(150, 2),
            attack(200, 2)
        ],
        [0, 1, 1, 3, 4]
    );
}

fn finished(text: &str) -> Run {
    let scenario = Scenario::parse(text, &[Cabinet::of::<Cellblock>()]).unwrap();
    let mut run = scenario.start();
    scenario.finish(&mut run);
    run
}

#[test]
fn auto_balance_shifts_toward_the_loser_for_the_rematch() {
    for (balance, expected) in [(true, [125, 80]), (false, [100, 100])] {
        let run = finished(&text(
            "yard",
            &format!("balance = {balance}"),
            &[TOP_OUT, ""],
        ));
        let mut next = run.setup().clone();
        run.game().rematch(&mut next);
        let report = Run::new(run.cabinet(), &next).unwrap().report();
        assert_eq!(
            [0, 1].map(|seat| &report["players"][seat]["handicap"]),
            expected
        );
    }
}

#[test]
fn the_ladder_seats_the_next_rival_and_counts_only_a_win_on_it() {
    let lost = finished(&text("ladder", "rules = 'yard'", &[TOP_OUT]));
    assert_eq!(
        (lost.outcome().unwrap().winner, lost.game().progress()),
        (Some(1), None)
    );
    for (beaten, level) in [(0, 1), (3, 4), (10, 10), (u32::MAX, 10)] {
        let progress = Progress::from([
            ("PLAYER 1, yard".into(), beaten),
            ("PLAYER 1, tournament".into(), 7),
        ]);
        assert_eq!(
            Run::load(
                lost.cabinet(),
                lost.setup(),
                &progress,
                &afterglow_core::MemoryFiles::default()
            )
            .unwrap()
            .setup()
            .seats[1]
                .cpu,
            Some(level)
        );
    }
    let burying =
        seat(&ready(16), &format!("{} wait:900", DOWN_THE_SIDE.repeat(4))) + "name = 'ANN'";
    let won = |rival| {
        finished(&text(
            "ladder",
            &format!("queue = 'IIII', rival = '{rival}'"),
            &[&burying],
        ))
    };
    assert_eq!(won("next").game().progress(), Some(("ANN, yard", 1)));
    assert_eq!(
        (
            won("1").outcome().unwrap().winner,
            won("1").game().progress()
        ),
        (Some(0), None)
    );
}
