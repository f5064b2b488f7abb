//! Every deal of every drill that comes with the game can be played.
//!
//! A step leaves the same stack and the same choice of pieces, whatever order it was dealt in. So
//! each order of each step is played once, with the other steps in one order.

use std::collections::BTreeSet;

use afterglow_well::Piece;

use super::Table;
use crate::drill::{BUILT_IN, Drill, Kind, can_build};
use crate::training::{Course, Trainer, Verdict};

fn shipped(is_mirrored: bool) -> impl Iterator<Item = Drill> {
    BUILT_IN.iter().map(move |(name, text)| {
        Drill::parse(text.as_bytes(), is_mirrored).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    })
}

fn is_opener(drill: &Drill) -> bool {
    matches!(drill.kind, Kind::Build | Kind::PerfectClear)
}

/// Every way to take some of these pieces one after another.
fn orders(pieces: &[Piece], count: usize) -> Vec<Vec<Piece>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for index in 0..pieces.len() {
        let mut others = pieces.to_vec();
        let last = others.remove(index);
        all.extend(
            orders(&others, count - 1)
                .into_iter()
                .map(|order| [order, vec![last]].concat()),
        );
    }
    all
}

/// For each step of an opener, the orders that it may be dealt in. Its finish comes last.
fn bags_of(drill: &Drill, table: &Table) -> Vec<Vec<Vec<Piece>>> {
    let mut bags = Vec::new();
    for step in &drill.steps {
        let pieces = Vec::from_iter(step.pieces().chain(drill.keep));
        let mut orders = orders(&pieces, pieces.len());
        orders.retain(|order| can_build(std::slice::from_ref(step), order));
        bags.push(orders);
    }
    if drill.kind == Kind::PerfectClear {
        let mut finishes = orders(&Piece::ALL, drill.finish().unwrap().1);
        finishes.retain(|finish| deal(drill, table, [&bags[0][0][..], finish].concat()).is_some());
        bags.push(finishes);
    }
    bags
}

fn deal(drill: &Drill, table: &Table, queue: Vec<Piece>) -> Option<Table> {
    table.with_drill(Drill {
        queue: Some(queue),
        ..drill.clone()
    })
}

fn play_every_order(is_mirrored: bool) {
    let table = Table::named("", 0);
    for drill in shipped(is_mirrored).filter(is_opener) {
        let bags = bags_of(&drill, &table);
        for (index, orders) in bags.iter().enumerate() {
            for order in orders {
                let mut queue = Vec::from_iter(bags.iter().map(|orders| orders[0].clone()));
                queue[index].clone_from(order);
                let queue = queue.concat();
                let verdict = deal(&drill, &table, queue.clone())
                    .unwrap()
                    .follow_the_way();
                assert_eq!(verdict, Some(Verdict::Made), "{}: {queue:?}", drill.title);
            }
        }
        println!(
            "{}: {:?}",
            drill.title,
            Vec::from_iter(bags.iter().map(Vec::len))
        );

        // The dealer keeps to those orders, and uses many of them.
        let mut dealt = BTreeSet::new();
        for seed in 0..300 {
            let course = Course::Drill(drill.clone().into());
            let trainer = Trainer::new(course, seed, &mut table.game.well.clone()).unwrap();
            let mut rest = &trainer.deal.pieces[..];
            dealt.insert(rest[..7].to_vec());
            for orders in &bags {
                let (bag, later) = rest.split_at(orders[0].len());
                assert!(orders.iter().any(|order| order == bag), "{}", drill.title);
                rest = later;
            }
            assert!(rest.is_empty());
        }
        assert!(dealt.len() >= 100, "{}: {}", drill.title, dealt.len());
    }
}

#[test]
fn every_order_of_every_opener_is_built_by_real_presses() {
    play_every_order(false);
}

#[test]
fn every_order_of_every_mirrored_opener_is_built_by_real_presses() {
    play_every_order(true);
}

#[test]
fn every_puzzle_is_solved_by_real_presses_either_way_round() {
    let table = Table::named("", 0);
    let mut count = 0;
    for drill in shipped(false).chain(shipped(true)) {
        if drill.kind == Kind::Puzzle {
            let verdict = table.with_drill(drill.clone()).unwrap().follow_the_way();
            assert_eq!(verdict, Some(Verdict::Made), "{}", drill.title);
            assert!(drill.queue.is_some());
            count += 1;
        }
    }
    assert!(count >= 2 * 20);
    assert!(shipped(false).filter(is_opener).count() >= 6);
}

#[test]
fn each_opener_makes_the_spins_that_it_is_known_for() {
    let spins = |drill: Drill| Vec::from_iter(drill.spins().map(|target| target.lines));
    for is_mirrored in [false, true] {
        let all = Vec::from_iter(shipped(is_mirrored).filter(is_opener).map(spins));
        let known: [&[u32]; 8] = [&[2], &[2, 3], &[], &[2], &[2], &[2], &[1, 3], &[1]];
        assert_eq!(all, known);
    }
}

#[test]
fn the_finesse_drill_deals_every_place_on_the_floor_and_each_can_be_clean() {
    let mut table = Table::named("finesse", 1);
    let mut places = BTreeSet::new();
    for _ in 0..2500 {
        places.insert(table.trainer().deal.place);
        assert_eq!(table.follow_the_way(), Some(Verdict::Made));
        table.wait_for_the_next_try();
    }
    assert_eq!(places.len(), 9 + 3 * 17 + 3 * 34);
}
