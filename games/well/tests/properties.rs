//! What must hold in every rule set, whatever is pressed.

use afterglow_core::conformance::random_inputs;
use afterglow_core::{Action, Input, Seat, Setup, TICK_RATE};
use afterglow_well::actions::{ALL, CCW, CW, FLIP, HARD, HOLD, LEFT, RIGHT, SOFT};
use afterglow_well::{Event, MODERN, Piece, RETRO, Rules, Speed, WIDE, Well};

const RULES: [&Rules; 3] = [&WIDE, &RETRO, &MODERN];

fn start(rules: &'static Rules, seed: u64) -> Well {
    let mut well = Well::new(
        rules,
        Speed::Rising,
        &Setup {
            seed,
            seats: vec![Seat::default()],
            ..Setup::default()
        },
        0,
    )
    .unwrap();
    well.spawn(&mut |_| {});
    well
}

fn tick(well: &mut Well, input: Input, mut emit: impl FnMut(Event)) {
    if well.tick(input, &mut emit).is_some() {
        well.spawn(&mut emit);
    }
}

fn filled(well: &Well) -> u32 {
    well.field()
        .columns()
        .iter()
        .map(|column| column.count_ones())
        .sum()
}

#[test]
fn a_piece_never_overlaps_the_stack_and_cells_are_conserved() {
    let mut lines_seen = 0;
    let mut dropped_seen = 0;
    for (rules, seed) in RULES
        .into_iter()
        .flat_map(|rules| (0..150).map(move |seed| (rules, seed)))
    {
        let mut well = start(rules, seed);
        let mut dropped = 0;
        // Rows with one gap let random play clear lines.
        for row in 0..6 {
            well.raise(1, 3 + row % 4, &mut |_| {});
        }
        let at_start = filled(&well);
        for inputs in random_inputs(ALL, seed, 6000) {
            tick(&mut well, inputs[0], |event| {
                if let Event::Locked(pose) = event {
                    dropped += rules
                        .cells(pose)
                        .iter()
                        .filter(|(_, y)| *y >= rules.height as i8)
                        .count() as u32;
                }
            });
            for (x, y) in well.piece().into_iter().flat_map(|pose| rules.cells(pose)) {
                assert!(!well.field().is_solid(x, y), "seed {seed}");
            }
            assert_eq!(
                at_start + 4 * well.stats.pieces,
                filled(&well) + well.stats.lines * u32::from(rules.width) + dropped,
                "seed {seed}"
            );
        }
        lines_seen += well.stats.lines;
        dropped_seen += dropped;
    }
    assert!(
        lines_seen > 20 && dropped_seen > 0,
        "{lines_seen} lines and {dropped_seen} dropped cells test too little"
    );
}

#[test]
fn each_bag_deals_all_seven_and_retro_has_no_bags() {
    for (rules, seed) in RULES
        .into_iter()
        .flat_map(|rules| (0..20).map(move |seed| (rules, seed)))
    {
        let mut well = start(rules, seed);
        let dealt: Vec<_> = (0..140)
            .map(|_| (well.piece().unwrap().piece, well.spawn(&mut |_| {})).0)
            .collect();
        let bagged = dealt
            .chunks(7)
            .all(|bag| Piece::ALL.iter().all(|piece| bag.contains(piece)));
        assert_eq!(bagged, rules.hold, "seed {seed}");
    }
}

#[test]
fn no_input_keeps_a_piece_alive_for_ever() {
    // Twenty rows at a second each, and fifteen restarts of the lock timer on every one.
    const LONGEST: u32 = 20 * (TICK_RATE + 16 * 60);
    let stalling: Vec<_> = ALL
        .iter()
        .copied()
        .filter(|action| ![HARD, SOFT].contains(action))
        .collect();
    let patterns: [&[Action]; 6] = [
        &[CW],
        &[CCW],
        &[FLIP],
        &[LEFT, RIGHT],
        &[CW, CCW],
        &[CW, HOLD, LEFT, FLIP, RIGHT],
    ];
    for (rules, seed) in RULES
        .into_iter()
        .flat_map(|rules| (0..42).map(move |seed| (rules, seed)))
    {
        let pattern = patterns[seed as usize % 6];
        let gap = [2, 7, 59][seed as usize / 6 % 3];
        let drummed = (0..).map(|tick: usize| {
            Input::default()
                .with(
                    pattern[tick / gap % pattern.len()],
                    tick.is_multiple_of(gap),
                )
                .after(Input::default())
        });
        let mashed = random_inputs(&stalling, seed, 50_000)
            .into_iter()
            .map(|inputs| inputs[0]);
        for inputs in [drummed.take(50_000).collect::<Vec<_>>(), mashed.collect()] {
            let mut well = start(rules, seed);
            let mut age = 0;
            for input in inputs {
                age += u32::from(well.loss().is_none());
                tick(&mut well, input, |event| {
                    age *= u32::from(!matches!(event, Event::Locked(_)))
                });
                assert!(age < LONGEST, "seed {seed}");
            }
        }
    }
}
