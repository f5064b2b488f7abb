//! What a try comes to, and what follows it.

use std::collections::BTreeSet;

use afterglow_core::Game;
use afterglow_well::actions::{CCW, CW, HARD, HOLD, LEFT, RIGHT, SOFT};

use super::{Table, setup};
use crate::drill::Drill;
use crate::options::{PERFECT, PIECES};
use crate::practice::UNDO;
use crate::training::{Miss, Verdict};

fn own_drill(text: &str) -> Table {
    let drill = Drill::parse(format!("title = 'Own'\n{text}").as_bytes(), false).unwrap();
    Table::named("", 0).with_drill(drill).unwrap()
}

fn missed(miss: Miss) -> Option<Verdict> {
    Some(Verdict::Missed(miss))
}

#[test]
fn a_success_deals_anew_and_a_miss_deals_the_same_and_ends_the_streak() {
    let mut table = Table::named("tki", 1);
    let first = table.trainer().deal.pieces.clone();
    for _ in 0..2 {
        assert_eq!(table.follow_the_way(), Some(Verdict::Made));
        table.wait_for_the_next_try();
    }
    let third = table.trainer().deal.pieces.clone();
    assert_ne!(first, third);
    assert_eq!(table.game.report()["streak"], 2);

    table.tap(&[CW, HARD]);
    assert_eq!(table.trainer().verdict(), missed(Miss::WrongPlace));
    table.wait_for_the_next_try();
    assert_eq!(table.trainer().deal.pieces, third);
    assert_eq!(table.game.well.field().height(), 0);
    assert_eq!(table.game.report()["streak"], 0);
    assert_eq!(table.game.progress(), Some(("TKI", 2)));
}

#[test]
fn each_kind_of_miss_is_named() {
    let slot = "steps = '...ZZ..... GTTTZZGGGG GGTGGGGGGG'";
    let mut table = own_drill(&format!("queue = 'ZT'\n{slot}"));
    table.tap(&[HOLD]);
    assert_eq!(table.trainer().verdict(), missed(Miss::WrongHold));

    let mut table = own_drill(&format!("queue = 'TZ'\n{slot}"));
    table.tap(&[CW, CW, LEFT, LEFT, HARD]);
    assert_eq!(table.trainer().verdict(), missed(Miss::NoSpin));

    // The I would seal the O's place.
    let mut table = own_drill("queue = 'IO'\nsteps = '...IIII... GGGGOOGGG. GGGGOOGGG.'");
    table.tap(&[HARD]);
    assert_eq!(table.trainer().verdict(), missed(Miss::DeadEnd));

    let mut table = Table::named("t-spin-1", 0);
    table.tap(&[HARD]);
    assert_eq!(table.trainer().verdict(), missed(Miss::OutOfPieces));

    let mut table = Table::new(setup(PERFECT, 1));
    while table.trainer().verdict().is_none() {
        table.tap(&[HARD]);
    }
    assert_eq!(table.trainer().verdict(), missed(Miss::TooHigh));
}

#[test]
fn undo_takes_back_a_miss_or_a_hold() {
    let mut table = Table::named("t-spin-5", 0);
    table.tap(&[HOLD, UNDO]);
    assert_eq!(table.game.well.held(), None);
    table.tap(&[HARD, HARD]);
    assert_eq!(table.trainer().verdict(), missed(Miss::OutOfPieces));
    table.tap(&[UNDO]);
    assert_eq!(table.game.well.stats.pieces, 1);
    table.tap(&[UNDO]);
    assert_eq!(table.follow_the_way(), Some(Verdict::Made));
}

#[test]
fn a_puzzle_may_be_solved_another_way_than_its_steps() {
    let steps = "steps = '......OO.. ......OO.. GGGGTTTGGG GGGGGTGGGG'";
    let mut table = own_drill(&format!("kind = 'puzzle'\nqueue = 'OT'\n{steps}"));
    table.tap(&[LEFT, HARD, CCW, RIGHT, RIGHT, LEFT, CW, CW, SOFT, CW, HARD]);
    assert_eq!(table.trainer().attempt.stage, None);
    assert_eq!(table.trainer().verdict(), Some(Verdict::Made));
}

#[test]
fn the_held_piece_is_the_last_and_no_other_comes() {
    let mut table = Table::named("t-spin-6", 0);
    table.tap(&[HOLD, HARD]);
    let report = &table.game.report()["players"][0];
    assert_eq!(
        (&report["piece"], &report["next"]),
        (&"T".into(), &"".into())
    );
    assert!(table.game.well.held().is_none() && !table.game.well.can_hold());
}

#[test]
fn the_finesse_drill_repeats_a_piece_until_it_is_clean() {
    let mut table = Table::named("finesse", 3);
    let place = table.trainer().deal.place;
    for _ in 0..2 {
        table.tap(&[LEFT, RIGHT]);
        assert_eq!(table.follow_the_way(), missed(Miss::TooManyKeys));
        table.wait_for_the_next_try();
        assert_eq!(table.trainer().deal.place, place);
    }
    assert_eq!(table.follow_the_way(), Some(Verdict::Made));
    table.wait_for_the_next_try();
    assert_ne!(table.trainer().deal.place, place);
}

#[test]
fn every_perfect_clear_that_is_dealt_is_made_by_following_the_way() {
    for pieces in 2..=10 {
        let mut setup = setup(PERFECT, pieces.into());
        setup.options.set_number(PIECES, pieces);
        let mut table = Table::new(setup);
        let mut deals = BTreeSet::new();
        let mut longest_wait = 0;
        for _ in 0..30 {
            let deal = &table.trainer().deal;
            assert_eq!(deal.pieces.len() as u32, pieces + 1);
            deals.insert((deal.board.lines(), deal.pieces.clone()));
            assert_eq!(table.follow_the_way(), Some(Verdict::Made), "{pieces}");
            let made_at = table.game.tick;
            table.wait_for_the_next_try();
            longest_wait = longest_wait.max(table.game.tick - made_at);
        }
        assert!(deals.len() >= 28 && longest_wait < 240, "{longest_wait}");
    }
}
