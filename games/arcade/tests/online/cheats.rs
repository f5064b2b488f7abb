//! Clients that break the rules are refused or bounded, and the match beside them does not notice.

use afterglow::GAMES;
use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;
use afterglow_net::Link;
use afterglow_net::protocol::{ClientMessage, Refusal, Step, decode};
use afterglow_net::testing::Network;

use crate::helpers::*;

/// Plays an honest match, with peers 0 and 1, beside one whose peer 2 cheats.
fn beside_an_honest_match(cheat: impl FnOnce(&mut Network)) {
    let start = || {
        let mut network = duel([cpu(6), cpu(4)]);
        add_duel(&mut network, [cpu(3), cpu(5)]);
        network
    };
    let mut network = start();
    cheat(&mut network);
    assert_eq!(
        verdict(&mut network, &[0, 1]),
        verdict(&mut start(), &[0, 1])
    );
    assert_eq!(
        [0, 1, 3].map(|peer| game(&mut network, peer).corrections()),
        [0; 3]
    );
}

#[track_caller]
fn assert_refused_and_beaten(network: &mut Network) {
    assert_eq!(verdict(network, &[3])["players"][0]["loss"], "forfeit");
    assert!(matches!(
        link(network, 2),
        Link::Refused(Refusal::Invalid(_))
    ));
}

#[test]
fn playing_another_seat_is_refused() {
    beside_an_honest_match(|network| {
        tamper(network, 2, |mut message| {
            if let ClientMessage::Play(_, batches) = &mut message {
                batches[0].seat = 1;
            }
            Some(message)
        });
        assert_refused_and_beaten(network);
    });
}

#[test]
fn junk_and_huge_messages_are_refused() {
    for size in [9, 100 << 20] {
        beside_an_honest_match(|network| {
            let mut junk = Some(vec![0xff; size]);
            network.peers[2].tamper = Some(Box::new(move |_| junk.take()));
            assert_refused_and_beaten(network);
        });
    }
}

#[test]
fn a_fast_clock_gains_no_more_than_a_tenth_of_a_second() {
    beside_an_honest_match(|network| {
        tamper(network, 2, |mut message| {
            if let ClientMessage::Play(_, batches) = &mut message {
                batches[0].steps.push(Step::Ticks(60));
            }
            Some(message)
        });
        network.wait(3000);
        assert!(game(network, 2).corrections() > 5);
        let [cheat, honest] =
            [0, 1].map(|seat| game(network, 3).run.report()["players"][seat]["pieces"].as_u64());
        assert!(cheat <= honest);
    });
}

#[test]
fn slow_motion_stops_paying_once_the_bank_is_empty() {
    beside_an_honest_match(|network| {
        // It keeps answering pings, and holds its steps back for two seconds.
        let mut held_back = std::collections::VecDeque::new();
        tamper(network, 2, move |message| {
            if !matches!(message, ClientMessage::Play(..)) {
                return Some(message);
            }
            held_back.push_back(message);
            if held_back.len() > 30 {
                held_back.pop_front()
            } else {
                None
            }
        });
        network.wait(9000);
        assert_eq!(game(network, 2).corrections(), 0);
        network.wait(4000);
        assert!(game(network, 2).corrections() > 0);
    });
}

#[test]
fn garbage_that_is_sat_on_comes_anyway() {
    beside_an_honest_match(|network| {
        tamper(network, 2, |mut message| {
            if let ClientMessage::Play(_, batches) = &mut message {
                batches[0].checksum = None;
                for step in batches[0].steps.iter_mut() {
                    if let Step::Stamp { size, .. } = step {
                        *size = 0;
                    }
                }
            }
            Some(message)
        });
        let end = verdict(network, &[2, 3]);
        assert!(
            end["players"][0]["risen"].as_u64() > Some(0) && game(network, 2).corrections() > 0
        );
    });
}

#[test]
fn a_client_that_never_reads_is_played_for_and_loses() {
    beside_an_honest_match(|network| {
        network.peers[2].reads = false;
        assert_eq!(verdict(network, &[3])["winner"], 1);
    });
}

#[test]
fn no_puzzle_reaches_a_match_and_a_handle_is_tidied() {
    let mut network = Network::new(GAMES, 1);
    let mut seat = person();
    seat.name = " A\u{1b}[2J\n<b>\u{202e}ANNABELLA".into();
    let known = cellblock().info.seat_options;
    seat.options
        .set(known, "board", &Value::Text("GGGGGGGGG.".into()))
        .unwrap();
    seat.options
        .set(known, "handicap", &Value::Number(200))
        .unwrap();
    seat.options.set(known, "das", &Value::Number(50)).unwrap();
    add_duel(&mut network, [seat, person()]);
    let run = &game(&mut network, 1).run;
    assert_eq!(run.setup().seats[0].name, "A[2J<b>ANNAB");
    assert_eq!(
        (
            &run.report()["players"][0]["height"],
            &run.report()["players"][0]["handicap"]
        ),
        (&0.into(), &100.into())
    );
    assert_eq!(
        run.setup().seats[0].options.get(known[0]),
        Value::Number(50)
    );
    assert!(decode::<ClientMessage>(&[]).is_none());
}
