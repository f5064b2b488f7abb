//! Scenarios for each line of the score table, each way to lose, each handling setting and each goal.

use afterglow_blocks::Blocks;
use afterglow_core::conformance::scenario;
use afterglow_core::{Json, json};

/// The end of a scenario. The rows of a board are parted by spaces, and `seat` is more keys of the player.
#[track_caller]
fn play(mode: &str, options: &str, board: &str, seat: &str, inputs: &str) -> Json {
    let board: Vec<_> = board.split_whitespace().collect();
    let mut end = scenario::<Blocks>(&format!(
        "game = 'blocks'\nmode = '{mode}'\noptions = {{ {options} }}\n[[players]]\nboard = {board:?}\n{seat}\ninputs = '{inputs}'"
    ));
    let player = end["players"][0].take();
    end.as_object_mut()
        .unwrap()
        .extend(player.as_object().unwrap().clone());
    end
}

/// The score of a Modern puzzle with no gravity.
#[track_caller]
fn score(queue: &str, board: &str, inputs: &str) -> Json {
    play(
        "marathon",
        &format!("queue = '{queue}', gravity = false"),
        board,
        "",
        inputs,
    )["score"]
        .take()
}

const OPEN: &str = "GGGGGGGGG. ";
/// An upright I down the right wall: 17 rows of hard drop to the floor.
const DOWN_THE_SIDE: &str = "cw right*4 hard ";

#[test]
fn plain_clears() {
    for (lines, points) in [(1, 100), (2, 300), (3, 500), (4, 800)] {
        assert_eq!(
            score(
                "I",
                &format!("G......... {}", OPEN.repeat(lines)),
                DOWN_THE_SIDE
            ),
            34 + points
        );
    }
}

#[test]
fn t_spins() {
    let spin = "cw soft*18 cw hard";
    assert_eq!(
        score("T", "GGGG...... GGG...GGG. GGGG.GGGG.", spin),
        18 + 400
    );
    assert_eq!(
        score("T", "GGGG...... GGG...GGG. GGGG.GGGGG", spin),
        18 + 800
    );
    assert_eq!(
        score("T", "GGGG...... GGG...GGGG GGGG.GGGGG", spin),
        18 + 1200
    );
    assert_eq!(
        score(
            "T",
            "GG........ G......... G.GGGGGGGG G..GGGGGGG G.GGGGGGGG",
            "soft*16 left*2 cw hard"
        ),
        16 + 1600
    );
    // Dropped in without a turn, the same T is only a single.
    assert_eq!(
        score("T", "GGGG...... GGG...GGG. GGGG.GGGGG", "cw hard"),
        36 + 100
    );
}

#[test]
fn minis() {
    assert_eq!(score("T", ".GGGGGGGG.", "left*3 soft*18 cw hard"), 18 + 100);
    assert_eq!(score("T", ".GGGGGGGGG", "left*3 soft*18 cw hard"), 18 + 200);
    assert_eq!(
        score(
            "T",
            "....G..... .......... GGGG...... GGGG..GGGG GGGG.GGGGG",
            "flip right*2 soft*16 left*2 ccw hard"
        ),
        16 + 400
    );
}

#[test]
fn an_empty_well() {
    assert_eq!(score("I", "GGG....GGG", "hard"), 38 + 100 + 800);
    assert_eq!(score("O", "GGGG..GGGG GGGG..GGGG", "hard"), 38 + 300 + 1200);
    assert_eq!(
        score("J", "GGGG..GGGG GGGG.GGGGG GGGG.GGGGG", "cw hard"),
        36 + 500 + 1800
    );
    assert_eq!(score("I", &OPEN.repeat(4), DOWN_THE_SIDE), 34 + 800 + 2000);
    assert_eq!(
        score("II", &OPEN.repeat(8), &DOWN_THE_SIDE.repeat(2)),
        34 + 800 + 34 + 1200 + 50 + 3200
    );
}

#[test]
fn only_a_plain_clear_breaks_back_to_back_and_the_level_multiplies_all() {
    let quads = format!("G......... {}", OPEN.repeat(8));
    let aside = "left*4 hard ";
    assert_eq!(
        score(
            "IOI",
            &quads,
            &[DOWN_THE_SIDE, aside, DOWN_THE_SIDE].concat()
        ),
        34 + 800 + 28 + 34 + 1200
    );
    let with_a_single = format!("GGG....GGG {}", OPEN.repeat(4));
    let broken = play(
        "marathon",
        "queue = 'II', gravity = false, level = 3",
        &with_a_single,
        "",
        &["hard ", DOWN_THE_SIDE].concat(),
    );
    assert_eq!(broken["score"], 30 + 3 * 100 + 34 + 3 * (800 + 50 + 2000));
}

#[test]
fn each_way_to_lose() {
    let loss = |mode, queue: &str, board: &str, inputs| {
        play(mode, &format!("queue = '{queue}'"), board, "", inputs)["loss"].take()
    };
    let tower = |rows| "....GG.... ".repeat(rows);
    assert_eq!(loss("sprint", "OO", &tower(19), "hard"), "blocked-out");
    assert_eq!(
        loss("sprint", "OO", &"GGGGGG.... ".repeat(20), "left*4 hard"),
        "locked-out"
    );
    assert_eq!(
        loss("sprint", "OO", &"GGGGGG.... ".repeat(19), "left*4 hard"),
        Json::Null
    );
    assert_eq!(
        loss("wide", "OO", &"......GG...... ".repeat(21), "hard"),
        "blocked-out"
    );
    assert_eq!(
        loss("retro", "OO", &OPEN.repeat(18).replace("G.", ".G"), "hard"),
        "locked-out"
    );
    assert_eq!(
        loss("retro", "O", &"G.G.G.G.G. ".repeat(19), ""),
        "blocked-out"
    );
    assert_eq!(
        play("practice", "queue = 'OO'", &tower(19), "", "hard")["over"],
        false
    );
}

/// The left column of an O that starts in column 4.
#[track_caller]
fn column(handling: &str, inputs: &str) -> Json {
    play(
        "sprint",
        "queue = 'OO', gravity = false",
        "",
        handling,
        inputs,
    )["cells"][0][0]
        .take()
}

#[test]
fn das_and_arr() {
    assert_eq!(
        [12, 13].map(|ticks| column("das = 100", &format!("+left wait:{ticks}"))),
        [3, 2]
    );
    assert_eq!(
        [18, 19].map(|ticks| column("das = 100\narr = 50", &format!("+left wait:{ticks}"))),
        [2, 1]
    );
    assert_eq!(column("das = 100\narr = 0", "+left wait:13"), 0);
}

#[test]
fn dcd_holds_a_charged_slide_after_a_spawn() {
    let after_spawn = |dcd, ticks| {
        column(
            &format!("arr = 0\ndcd = {dcd}"),
            &format!("+left wait:30 hard wait:{ticks}"),
        )
    };
    assert_eq!(
        [after_spawn(0, 0), after_spawn(100, 9), after_spawn(100, 13)],
        [0, 4, 0]
    );
}

#[test]
fn resume_says_whether_the_older_direction_keeps_its_charge() {
    assert_eq!(
        ["keep", "reset"].map(|resume| column(
            &format!("arr = 0\nresume = '{resume}'"),
            "+left wait:30 right wait:4"
        )),
        [0, 1]
    );
}

#[test]
fn sdf_multiplies_the_fall() {
    let row = |sdf: &str| {
        play(
            "sprint",
            "queue = 'O'",
            "",
            &format!("sdf = {sdf}"),
            "+soft wait:25",
        )["cells"][0][1]
            .take()
    };
    assert_eq!(["5", "20", "40", "'instant'"].map(row), [17, 14, 10, 0]);
}

#[test]
fn a_hard_drop_meant_for_a_piece_that_just_locked_spares_the_next() {
    let pieces = |guard, late| {
        play(
            "sprint",
            "",
            "",
            &format!("sdf = 'instant'\ndrop_guard = {guard}"),
            &format!("soft wait:{} hard", 60 + late),
        )["pieces"]
            .take()
    };
    assert_eq!(
        [
            pieces(100, 2),
            pieces(100, 14),
            pieces(0, 2),
            pieces(200, 14)
        ],
        [1, 2, 2, 1]
    );
}

#[test]
fn a_tap_of_the_opposite_direction_does_not_kill_a_held_shift() {
    assert_eq!(column("", "+left wait:4 right*2 wait:60"), 0);
}

#[test]
fn a_single_tap_never_slides() {
    assert_eq!(column("das = 17\narr = 0", "left wait:30"), 3);
    assert_eq!(
        column("arr = 0", "+right wait:40 -right hard +left wait:1"),
        3
    );
}

#[test]
fn gravity_left_over_from_before_a_turn_does_not_undo_an_upward_kick() {
    // The I hangs a row over the stack, nearly due to fall. Standing it up takes a kick of two rows.
    let row_after = |ticks| {
        let inputs = format!("soft*16 wait:116 cw wait:{ticks}");
        play("sprint", "queue = 'I'", &OPEN.repeat(2), "", &inputs)["cells"][0][1].take()
    };
    assert_eq!([0, 100, 130].map(row_after), [3, 3, 2]);
}

#[test]
fn each_goal_ends_its_run() {
    let by_cpu = |mode: &str, options: &str| {
        scenario::<Blocks>(&format!(
            "game = 'blocks'\nmode = '{mode}'\nticks = 100000\noptions = {{ {options} }}\n[[players]]\ncpu = 9\n[expect]\nover = true\nwon = true"
        ))
    };
    let lines = |end: Json| end["players"][0]["lines"].as_u64().unwrap();
    assert!((40..44).contains(&lines(by_cpu("sprint", ""))));
    assert!((150..154).contains(&lines(by_cpu("marathon", ""))));
    assert_eq!(by_cpu("ultra", "")["tick"], 120 * 120);
    for rows in ["10", "18", "100"] {
        let end = by_cpu("dig", &format!("rows = {rows}"));
        assert!(
            !end["players"][0]["board"].to_string().contains('G')
                && lines(end) >= rows.parse().unwrap()
        );
    }
}

#[test]
fn dig_shows_ten_rows_with_each_hole_in_a_new_column() {
    let board = play("dig", "rows = 100", "", "", "")["board"].take();
    let holes: Vec<_> = board
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row.as_str().unwrap().find('.').unwrap())
        .collect();
    assert!(
        holes.len() == 10 && holes.windows(2).all(|pair| pair[0] != pair[1]),
        "{board}"
    );
}

#[test]
fn retro_pays_by_the_line_and_falls_at_the_chosen_speed() {
    let fallen = |speed| {
        18 - play(
            "retro",
            &format!("queue = 'O', speed = '{speed}'"),
            "",
            "",
            "wait:240",
        )["cells"][0][1]
            .as_i64()
            .unwrap()
    };
    assert_eq!(
        ["slow", "medium", "fast", "rising"].map(fallen),
        [2, 4, 8, 2]
    );
    let end = play(
        "retro",
        "queue = 'O'",
        "..GGGGGGGG ..GGGGGGGG",
        "",
        "hold left*9 hard",
    );
    assert_eq!(
        [&end["score"], &end["hold"], &end["board"]],
        [&json!(200), &Json::Null, &json!([])]
    );
}

#[test]
fn practice_undoes_redoes_and_counts_faults() {
    let after = |inputs| play("practice", "queue = 'OIT', gravity = false", "", "", inputs);
    assert_eq!(after("hard hard undo")["board"], after("hard")["board"]);
    assert_eq!(
        after("hard hard undo*5 redo*5")["board"],
        after("hard hard")["board"]
    );
    assert_eq!(
        after("hard undo left hard redo")["board"],
        json!(["...OO.....", "...OO....."])
    );
    assert_eq!(
        ["left*4 hard", "+left wait:60 hard"].map(|inputs| after(inputs)["faults"].take()),
        [1, 0]
    );
}

fn cpu_clears(lines: u64, mode: &str, options: &str, seed: u64) {
    // It takes two and a half pieces a line, and at most 40 ticks a piece. Wide has longer rows and a flash.
    let ticks = lines * if mode == "wide" { 200 } else { 104 };
    let end = scenario::<Blocks>(&format!(
        "game = 'blocks'\nmode = '{mode}'\nseed = {seed}\nticks = {ticks}\noptions = {{ {options} }}\n[[players]]\ncpu = 10\n[expect]\nover = false"
    ));
    println!("{mode}, seed {seed}: {} lines", end["players"][0]["lines"]);
    assert!(end["players"][0]["lines"].as_u64() >= Some(lines));
}

#[test]
fn the_cpu_plays_wide_and_the_top_speed() {
    cpu_clears(60, "wide", "", 1);
    cpu_clears(150, "marathon", "lines = 'endless', level = 19", 1);
}

#[test]
#[ignore = "it plays twelve hours of marathon"]
fn the_cpu_clears_ten_thousand_lines_on_five_seeds() {
    for seed in 1..=5 {
        cpu_clears(10_000, "marathon", "lines = 'endless'", seed);
    }
}

fn played_by_a_cpu(mode: &str, options: &str, ticks: u32) -> Json {
    let text = format!(
        "game = 'blocks'\nmode = '{mode}'\nticks = {ticks}\n[options]\n{options}\n[[players]]\ncpu = 10"
    );
    scenario::<Blocks>(&text)
}

#[test]
fn a_sprint_ends_at_its_own_number_of_lines() {
    for (option, lines) in [("lines = 20", 20), ("", 40), ("lines = 100", 100)] {
        let end = played_by_a_cpu("sprint", option, 30_000);
        let cleared = end["players"][0]["lines"].as_u64().unwrap();
        assert!(
            end["won"] == true && (lines..lines + 4).contains(&cleared),
            "{end}"
        );
    }
}

#[test]
fn messiness_is_how_often_the_hole_moves() {
    for (messiness, expected) in [(0, 0..=0), (30, 80..=136), (100, 360..=360)] {
        let mut moves = 0;
        for seed in 0..40 {
            let text = format!(
                "game = 'blocks'\nmode = 'dig'\nseed = {seed}\noptions.messiness = {messiness}"
            );
            let start = scenario::<Blocks>(&text);
            let rows = start["players"][0]["board"].as_array().unwrap();
            moves += rows.windows(2).filter(|pair| pair[0] != pair[1]).count();
        }
        assert!(expected.contains(&moves), "{messiness}: {moves}");
    }
}

#[test]
fn an_endless_dig_always_has_ten_rows_of_garbage() {
    let end = played_by_a_cpu("dig", "rows = 'endless'", 20_000);
    let seat = &end["players"][0];
    let rows = seat["board"].as_array().unwrap().iter();
    let garbage = rows
        .filter(|row| row.as_str().unwrap().contains('G'))
        .count();
    assert!(
        end["over"] == false && seat["lines"].as_u64() > Some(100),
        "{end}"
    );
    assert_eq!(garbage, 10);
}
