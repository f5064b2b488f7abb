//! A scenario for every test of every row of the kick table, built from a second copy of the table.

use afterglow_blocks::Blocks;
use afterglow_core::conformance::scenario;

/// The turn, then the tests after (0,0) for J L S T Z and for I.
const TABLE: &str = "
    0R | -1,0 -1,1 0,-2 -1,-2 | -2,0 1,0 -2,-1 1,2
    R0 | 1,0 1,-1 0,2 1,2 | 2,0 -1,0 2,1 -1,-2
    R2 | 1,0 1,-1 0,2 1,2 | -1,0 2,0 -1,2 2,-1
    2R | -1,0 -1,1 0,-2 -1,-2 | 1,0 -2,0 1,-2 -2,1
    2L | 1,0 1,1 0,-2 1,-2 | 2,0 -1,0 2,1 -1,-2
    L2 | -1,0 -1,-1 0,2 -1,2 | -2,0 1,0 -2,-1 1,2
    L0 | -1,0 -1,-1 0,2 -1,2 | 1,0 -2,0 1,-2 -2,1
    0L | 1,0 1,1 0,-2 1,-2 | -1,0 2,0 -1,2 2,-1
    02 | 0,1 1,1 -1,1 1,0 -1,0 | 0,1
    20 | 0,-1 -1,-1 1,-1 -1,0 1,0 | 0,-1
    RL | 1,0 1,2 1,1 0,2 0,1 | 1,0
    LR | -1,0 -1,2 -1,1 0,2 0,1 | -1,0";

const SHAPES: [(char, &str); 6] = [
    ('I', ".... #### .... ...."),
    ('J', "#.. ### ..."),
    ('L', "..# ### ..."),
    ('S', ".## ##. ..."),
    ('Z', "##. .## ..."),
    ('T', ".#. ### ..."),
];
const TURNS: [&str; 4] = ["", "cw", "flip", "ccw"];
/// Rows that the piece is lowered by, to be well clear of where it spawned.
const DEPTH: i32 = 10;

type Cell = [i32; 2];

/// A piece's cells after some turns, moved from where it spawns.
fn cells(shape: &str, turns: usize, [right, up]: Cell) -> Vec<Cell> {
    let last = shape.split(' ').count() as i32 - 1;
    let filled = shape.split(' ').zip(0..).flat_map(|(row, y)| {
        row.chars()
            .zip(0..)
            .filter(|(cell, _)| *cell == '#')
            .map(move |(_, x)| [x, y])
    });
    let turned = filled.map(|cell| (0..turns).fold(cell, |[x, y], _| [last - y, x]));
    let mut cells: Vec<_> = turned.map(|[x, y]| [3 + x + right, 20 - y + up]).collect();
    cells.sort_unstable();
    cells
}

/// A scenario in which all of `tests` but the last are blocked, if this way down leaves room for that.
fn blocked_until(
    letter: char,
    shape: &str,
    [from, to]: [usize; 2],
    tests: &[Cell],
    (aside, falling_as): (i32, usize),
) -> Option<String> {
    let way_down = (0..=DEPTH)
        .map(|down| [aside, -down])
        .chain((aside.min(0)..=aside.max(0)).map(|x| [x, -DEPTH]));
    let kicked = |[right, up]: Cell| cells(shape, to, [right, up - DEPTH]);
    let (goal, failing) = tests.split_last()?;
    let clear: Vec<_> = way_down
        .flat_map(|place| cells(shape, falling_as, place))
        .chain(cells(shape, from, [0, -DEPTH]))
        .chain(kicked(*goal))
        .collect();
    let blocks: Vec<_> = failing
        .iter()
        .map(|test| kicked(*test).into_iter().find(|cell| !clear.contains(cell)))
        .collect::<Option<_>>()?;
    let row = |y| {
        (0..10)
            .map(|x| if blocks.contains(&[x, y]) { 'G' } else { '.' })
            .collect::<String>()
    };
    let [out, back] = if aside < 0 {
        ["left", "right"]
    } else {
        ["right", "left"]
    };
    Some(format!(
        "game = 'blocks'\nmode = 'sprint'\noptions = {{ queue = '{letter}', gravity = false }}\n[[players]]\nboard = {:?}
         inputs = '{} {out}*{steps} soft*{DEPTH} {back}*{steps} {} {}'\n[[expect.players]]\ncells = {:?}",
        (0..16).rev().map(row).collect::<Vec<_>>(),
        TURNS[falling_as], TURNS[(from + 4 - falling_as) % 4],
        TURNS[(to + 4 - from) % 4],
        kicked(*goal),
        steps = aside.abs(),
    ))
}

#[test]
fn every_kick_is_tried_in_its_order() {
    let mut unreached = Vec::new();
    for line in TABLE.trim().lines() {
        let columns: Vec<_> = line.split('|').map(str::trim).collect();
        let states = [0, 1].map(|end| "0R2L".find(&columns[0][end..=end]).unwrap());
        for (column, shapes) in [(columns[1], &SHAPES[1..]), (columns[2], &SHAPES[..1])] {
            let parse = |test: &str| {
                test.split_once(',')
                    .map(|(x, y)| [x, y].map(|part| part.parse().unwrap()))
                    .unwrap()
            };
            let tests: Vec<Cell> = ["0,0"]
                .into_iter()
                .chain(column.split(' '))
                .map(parse)
                .collect();
            for count in 1..=tests.len() {
                let ways = (-3..=3).flat_map(|aside| (0..4).map(move |state| (aside, state)));
                let ways = ways.flat_map(|way| shapes.iter().map(move |shape| (shape, way)));
                let scenarios = ways.filter_map(|(&(letter, shape), way)| {
                    blocked_until(letter, shape, states, &tests[..count], way)
                });
                if scenarios
                    .inspect(|text| _ = scenario::<Blocks>(text))
                    .count()
                    == 0
                {
                    unreached.push(format!("{} {} {count}", columns[0], shapes[0].0));
                }
            }
        }
    }
    assert_eq!(unreached, [""; 0], "no way down was found to these");
}

#[test]
fn wide_kicks_only_sideways_and_retro_not_at_all() {
    let turned_at_the_wall = |mode| {
        let text = format!(
            "game = 'blocks'\nmode = '{mode}'\noptions = {{ queue = 'I', gravity = false }}\n[[players]]\ninputs = 'soft*5 cw right*12 cw'"
        );
        scenario::<Blocks>(&text)["players"][0]["cells"].to_string()
    };
    assert_eq!(
        turned_at_the_wall("wide"),
        "[[10,17],[11,17],[12,17],[13,17]]"
    );
    assert_eq!(turned_at_the_wall("retro"), "[[9,11],[9,12],[9,13],[9,14]]");
}
