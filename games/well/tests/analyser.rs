//! What the analyser knows, and what it keeps.

use afterglow_well::cpu::{
    Analyser, Choice, Effort, Forecast, Garbage, Judge, Lock, Network, Position, Situation, Versus,
};
use afterglow_well::{Board, MODERN, Piece, Spin, VersusRules};

const TOURNAMENT: Versus = Versus {
    rules: &VersusRules::TOURNAMENT,
    pressure: 100,
};

fn situation(rows: &[&str], queue: &str) -> Situation {
    let lines: Vec<_> = rows.iter().map(|row| row.to_string()).collect();
    let position = Position::new(*Board::parse(&MODERN, &lines).unwrap().field());
    let forecast = Forecast::new(queue.chars().filter_map(Piece::from_letter), []);
    Situation::new(position, forecast, Some(TOURNAMENT))
}

fn analyser(width: usize) -> Analyser {
    let network = Network::for_rules(TOURNAMENT.rules);
    Analyser::new(Judge::Network(network), Effort::of_width(width), 0)
}

/// What each move of the best line does.
fn best_line(situation: &Situation) -> Vec<Lock> {
    let mut analyser = analyser(60);
    analyser.begin(situation.clone());
    analyser.think(u32::MAX);
    let line = analyser.line(analyser.best().unwrap().choice);
    let mut position = situation.position;
    let play = |choice: Choice| situation.play(&mut position, choice).unwrap();
    line.into_iter().map(play).collect()
}

#[test]
fn it_ranks_every_move_once_and_the_best_first() {
    let mut analyser = analyser(20);
    analyser.begin(situation(&[], "OISZLJ"));
    analyser.think(u32::MAX);
    let moves = analyser.moves();
    assert_eq!(moves.len(), 9 + 17);
    assert!(moves.is_sorted_by_key(|one| std::cmp::Reverse((one.depth, one.value))));
    assert_eq!(moves[0].depth, 5);
}

#[test]
fn it_sees_a_t_spin_triple() {
    let rows = [
        "GG........",
        "G.........",
        "G.GGGGGGGG",
        "G..GGGGGGG",
        "G.GGGGGGGG",
    ];
    let locks = best_line(&situation(&rows, "OTLJOI"));
    assert!(
        locks
            .iter()
            .any(|lock| (lock.clear.spin, lock.sent) == (Spin::Full, 6))
    );
}

#[test]
fn it_finds_a_perfect_clear() {
    let locks = best_line(&situation(&["GGGG......", "GGGG......"], "OIISZS"));
    assert!(locks[2].clear.perfect_clear);
}

#[test]
fn it_clears_a_line_to_hold_off_garbage_that_would_bury_it() {
    let mut rows = vec!["..GGGGGGGG"];
    rows.extend(["G.GGGGGGGG"; 14]);
    let mut situation = situation(&rows, "OILJSZ");
    situation.position.garbage = Garbage {
        pending: 8,
        ripe: 8,
        unseen: 0,
    };
    assert!(best_line(&situation)[0].clear.lines > 0);
}

#[test]
fn a_kept_tree_needs_less_thought_for_as_deep_an_answer() {
    let mut first = situation(&["GGG.GGGGGG"], "LJOSZI");
    first.position.held = Some(Piece::T);
    let mut kept = analyser(40);
    kept.begin(first.clone());
    kept.think(u32::MAX);
    let choice = kept.best().unwrap().choice;
    kept.advance(choice);
    kept.think(u32::MAX);

    let mut next = situation(&[], "JOSZIT");
    next.position = first.position;
    first.play(&mut next.position, choice).unwrap();
    next.position.used = 0;
    kept.resume(next.clone());
    let mut fresh = analyser(40);
    fresh.resume(next.clone());
    assert!(kept.think(u32::MAX) * 3 < fresh.think(u32::MAX));
    let [kept_best, fresh_best] = [&kept, &fresh].map(|analyser| analyser.best().unwrap());
    assert_eq!(kept_best.depth, 6);
    assert!((kept_best.value - fresh_best.value).abs() < 256);

    // Garbage that it did not foresee makes it start again.
    next.position.garbage.pending = 4;
    kept.resume(next);
    assert_eq!(kept.best(), None);
}
