//! Whole matches on bad links.

use afterglow::GAMES;
use afterglow_core::Random;
use afterglow_core::host::{Command, Entry, Replay, Value};
use afterglow_net::protocol::{ClientMessage, Destination};
use afterglow_net::testing::{Network, Quality};
use afterglow_net::{Ledger, Link};

use crate::helpers::*;

fn option(seat: Option<u8>, key: &str, value: &str) -> ClientMessage {
    ClientMessage::SetOption {
        seat,
        key: key.into(),
        value: Value::Text(value.into()),
    }
}

/// Two to four CPUs at one to four clients, and a watcher who comes late. It returns the ledger.
fn play_one(seed: u64) -> Ledger {
    let mut random = Random::new(seed, 2);
    let mut network = Network::new(GAMES, seed);
    let bad_link = |random: &mut Random| Quality {
        round_trip: random.below(401).into(),
        jitter: random.below(40).into(),
        stall_every: 20_000,
    };
    let seats = 2 + seed as usize % 3;
    let mode = ["yard", "tournament"][seed as usize / 3 % 2];
    let mut seated = 0;
    while seated < seats {
        let count = if random.below(4) == 0 {
            2.min(seats - seated)
        } else {
            1
        };
        let cpus = Vec::from_iter((0..count).map(|_| cpu(3 + random.below(5) as u8)));
        let peer = network.add(
            wish(Destination::RoomOrNew("TEST".into()), mode, &cpus),
            bad_link(&mut random),
        );
        wait_until(&mut network, 5000, |network| {
            network.peers[peer].client.room().is_some()
        });
        seated += count;
    }
    if mode == "tournament" && random.below(3) == 0 {
        ask(&mut network, 0, option(None, "rounds", "2"));
    }
    if seats > 2 && random.below(2) == 0 {
        ask(&mut network, 0, option(Some(0), "team", "a"));
        ask(&mut network, 0, option(Some(2), "team", "a"));
        ask(&mut network, 0, option(Some(1), "target", "highest"));
    }
    network.wait(2000);
    for peer in 0..network.peers.len() {
        ask(&mut network, peer, ClientMessage::Ready(true));
    }
    network.wait(6000);
    network.add(in_room(&[]), bad_link(&mut random));

    let peers = Vec::from_iter(0..network.peers.len());
    let end = verdict(&mut network, &peers);
    let counters = network.hub.counters();
    assert_eq!(
        (counters.corrections, counters.matches_ended),
        (0, 1),
        "seed {seed}"
    );
    assert!(end["winner"].is_u64(), "seed {seed}");
    let ledger = counters.attacks;
    assert_eq!(
        ledger.sent,
        ledger.crossed + ledger.stamped + ledger.lost,
        "seed {seed}"
    );

    let replay = Replay::decode(
        &game(&mut network, seed as usize % peers.len())
            .replay()
            .encode(),
    )
    .unwrap();
    let mut playback = replay.clone().play(GAMES).unwrap();
    playback.play_to(u32::MAX).unwrap();
    assert_eq!(playback.run.report(), end, "seed {seed}");
    assert_each_well_accounts_for_its_rows(&replay, &end);
    ledger
}

/// In the last round, what a well took in was cancelled by its attacks, has risen or is pending.
fn assert_each_well_accounts_for_its_rows(replay: &Replay, end: &afterglow_core::Json) {
    let mut taken_in = [0; 4];
    for entry in replay.entries() {
        match entry {
            Entry::Command(Command::Referee(_)) => taken_in = [0; 4],
            Entry::Command(Command::Receive { seat, size, .. }) => {
                taken_in[usize::from(seat)] += u64::from(size)
            }
            _ => {}
        }
    }
    for (player, taken_in) in end["players"].as_array().unwrap().iter().zip(taken_in) {
        let [attack, sent, risen] =
            ["attack", "sent", "risen"].map(|key| player[key].as_u64().unwrap());
        let pending: u64 = player["pending"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|rows| rows.as_u64())
            .sum();
        assert_eq!(taken_in, attack - sent + risen + pending, "{player}");
    }
}

fn play_many(seeds: std::ops::Range<u64>) {
    let ledgers = Vec::from_iter(seeds.map(play_one));
    let total = |part: fn(&Ledger) -> u64| ledgers.iter().map(part).sum::<u64>();
    let parts = [
        total(|ledger| ledger.crossed),
        total(|ledger| ledger.stamped),
        total(|ledger| ledger.lost),
    ];
    println!(
        "{} matches: rows crossed, taken in and lost: {parts:?}",
        ledgers.len()
    );
    assert!(parts.iter().all(|rows| *rows > 0));
}

#[test]
fn matches_on_bad_links_end_with_one_verdict_and_no_correction() {
    play_many(0..24);
}

#[test]
#[ignore = "it plays 1,000 matches"]
fn a_thousand_of_them() {
    play_many(0..1000);
}

#[test]
fn a_press_moves_your_own_piece_in_that_frame_at_any_latency() {
    for round_trip in [0, 400] {
        let mut network = duel([person(), person()]);
        network.peers[0].quality.round_trip = round_trip;
        network.peers[0].stalled_until = network.now + 1000;
        let column = |network: &mut Network| {
            game(network, 0).run.report()["players"][0]["cells"][0][0]
                .as_i64()
                .unwrap()
        };
        let before = column(&mut network);
        hold(&mut network, 0, "left");
        network.step();
        assert_eq!(column(&mut network), before - 1);
    }
}

#[test]
fn a_cut_of_two_seconds_costs_nothing_and_one_of_ten_is_survived() {
    for (duration, is_corrected) in [(2000, false), (10_000, true)] {
        let mut network = duel([cpu(4), cpu(2)]);
        network.wait(2000);
        network.cut(0, duration);
        network.wait(1000);
        assert_eq!(link(&network, 0), Link::Reconnecting);
        network.wait(duration);
        assert_eq!(link(&network, 0), Link::Open);
        let corrections = game(&mut network, 0).corrections();
        assert_eq!(
            (corrections > 0, network.peers[0].client.reconnects()),
            (is_corrected, 1)
        );
        let end = verdict(&mut network, &[0, 1]);
        assert_eq!(
            (&end["winner"], game(&mut network, 0).corrections()),
            (&0.into(), corrections)
        );
    }
}

#[test]
fn a_cut_of_sixteen_seconds_is_a_forfeit_as_quitting_is() {
    let ways: [fn(&mut Network); 2] = [
        |network| network.cut(0, 16_000),
        |network| network.peers[0].client.leave(),
    ];
    for go in ways {
        let mut network = duel([cpu(4), cpu(1)]);
        go(&mut network);
        let end = verdict(&mut network, &[1]);
        assert_eq!(
            (&end["winner"], &end["players"][0]["loss"]),
            (&1.into(), &"forfeit".into())
        );
    }
}

#[test]
fn a_correction_of_one_seat_leaves_its_neighbour_on_the_sofa_alone() {
    let mut network = Network::new(GAMES, 3);
    network.add(in_room(&[cpu(5), cpu(5)]), GOOD);
    network.add(in_room(&[cpu(5)]), GOOD);
    network.wait(1000);
    for peer in 0..2 {
        ask(&mut network, peer, ClientMessage::Ready(true));
    }
    network.wait(20_000);
    let mut is_spoilt = false;
    tamper(&mut network, 0, move |mut message| {
        if let ClientMessage::Play(_, batches) = &mut message
            && !std::mem::replace(&mut is_spoilt, true)
        {
            batches[0].checksum = Some(0);
        }
        Some(message)
    });
    verdict(&mut network, &[0, 1]);
    assert_eq!(network.hub.counters().corrections, 1);
}

#[test]
fn a_rival_is_shown_a_little_behind_and_catches_up_smoothly_after_a_stall() {
    let mut network = duel([person(), cpu(10)]);
    let pieces = |network: &mut Network, peer| {
        game(network, peer).run.report()["players"][1]["pieces"]
            .as_u64()
            .unwrap()
    };
    network.peers[1].stalled_until = network.now + 2000;
    let mut shown = pieces(&mut network, 0);
    for _ in 0..300 {
        network.step();
        let now_shown = pieces(&mut network, 0);
        assert!(now_shown <= shown + 1);
        shown = now_shown;
    }
    assert!(shown > 10 && pieces(&mut network, 1) - shown <= 1);
}

#[test]
fn a_player_costs_under_two_kilobytes_a_second() {
    let mut network = duel([cpu(10), cpu(10)]);
    network.wait(10_000);
    assert!(
        (2000..20_000).contains(&network.peers[0].traffic),
        "{}",
        network.peers[0].traffic
    );
}
