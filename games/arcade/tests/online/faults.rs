//! What has gone wrong in other games' network play.

use afterglow::GAMES;
use afterglow_core::host::{Command, Entry};
use afterglow_net::protocol::{ClientMessage, Destination, Record, ServerMessage, Step, encode};
use afterglow_net::testing::Network;
use afterglow_net::{Ending, Link};

use crate::helpers::*;

fn queuer() -> afterglow_net::Wish {
    wish(Destination::QuickMatch, "yard", &[person()])
}

#[test]
fn attacks_that_cross_on_the_wire_cancel_and_both_sides_get_the_rest() {
    let mut network = duel([cpu(9), cpu(9)]);
    for peer in &mut network.peers {
        peer.quality.round_trip = 400;
    }
    let end = verdict(&mut network, &[0, 1]);
    assert!(network.hub.counters().attacks.crossed > 0);
    assert!(
        (0..2).all(|seat| end["players"][seat]["risen"].as_u64() > Some(0)),
        "{end}"
    );
}

#[test]
fn a_player_who_is_out_attacks_no_more() {
    let mut network = Network::new(GAMES, 1);
    for seat in [person(), cpu(2), cpu(2)] {
        network.add(in_room(&[seat]), GOOD);
        network.wait(400);
    }
    for peer in 0..3 {
        ask(&mut network, peer, ClientMessage::Ready(true));
    }
    network.wait(4000);
    // It goes on sending drops after its well has filled.
    tamper(&mut network, 0, |mut message| {
        if let ClientMessage::Play(_, batches) = &mut message {
            batches[0].checksum = None;
        }
        Some(message)
    });
    top_out(&mut network, 0);
    network.wait(1000);
    let when_out = game(&mut network, 1).result().report()["players"][0].clone();
    assert_eq!(when_out["alive"], false);
    let batch = afterglow_net::protocol::Batch {
        seat: 0,
        epoch: 1,
        first: 0,
        steps: [
            Step::Hold(128),
            Step::Ticks(1),
            Step::Hold(0),
            Step::Ticks(1),
        ]
        .repeat(40),
        checksum: None,
    };
    ask(&mut network, 0, ClientMessage::Play(1, vec![batch]));
    let end = verdict(&mut network, &[0, 1, 2]);
    for key in ["pieces", "attack", "board"] {
        assert_eq!(end["players"][0][key], when_out[key]);
    }
}

#[test]
fn after_lag_a_replay_shows_no_garbage_before_its_cause() {
    let mut network = duel([cpu(8), cpu(8)]);
    network.peers[0].quality.stall_every = 10_000;
    // This one's clock is behind, so it hears of attacks that are in its future.
    network.peers[1].speed = 98;
    verdict(&mut network, &[0, 1]);
    let replay = game(&mut network, 0).replay();
    let mut playback = replay.clone().play(GAMES).unwrap();
    let mut tick = 0;
    let mut taken_from = [0; 2];
    for entry in replay.entries() {
        match entry {
            Entry::Ticks(count) => tick += count,
            Entry::Command(Command::Receive { from, size, .. }) => {
                playback.play_to(tick).unwrap();
                let from = usize::from(from);
                taken_from[from] += u64::from(size);
                assert!(
                    playback.run.report()["players"][from]["sent"].as_u64()
                        >= Some(taken_from[from])
                );
            }
            _ => {}
        }
    }
    assert!(taken_from.iter().all(|rows| *rows > 0));
}

#[test]
fn a_program_that_stands_still_does_not_freeze_a_losing_board() {
    let mut network = duel([person(), cpu(10)]);
    network.wait(6000);
    network.peers[0].frozen_until = network.now + 14_000;
    network.wait(13_900);
    let board = &game(&mut network, 1).result().report()["players"][0];
    assert!(
        board["risen"].as_u64() > Some(0) || board["pending"][0].is_u64(),
        "{board}"
    );
    assert!(game(&mut network, 1).result().tick() > 15 * 120);
    assert_eq!(verdict(&mut network, &[0, 1])["winner"], 1);
}

#[test]
fn no_key_sticks_after_a_hitch() {
    let mut network = duel([person(), person()]);
    hold(&mut network, 0, "soft");
    network.wait(100);
    network.peers[0].frozen_until = network.now + 4000;
    hold(&mut network, 0, "");
    network.wait(6000);
    assert_eq!(
        game(&mut network, 1).result().report()["players"][0]["pieces"],
        0
    );
    assert_eq!(game(&mut network, 0).corrections(), 1);
}

#[test]
fn a_drop_in_the_queue_is_no_loss_and_queues_again() {
    let mut network = Network::new(GAMES, 1);
    network.add(queuer(), GOOD);
    network.wait(1000);
    network.cut(0, 2000);
    network.add(queuer(), GOOD);
    network.wait(1500);
    assert_eq!(network.hub.counters().rooms, 0);
    network.wait(6000);
    assert_eq!(game(&mut network, 0).own_seats(), [1]);
    assert_eq!(network.hub.counters().matches_void, 0);
}

#[test]
fn the_result_comes_though_the_loser_drops_just_after_the_knockout() {
    let mut network = duel([person(), person()]);
    top_out(&mut network, 0);
    network.wait(64);
    network.cut(0, 60_000);
    network.wait(300);
    assert_eq!(game(&mut network, 1).ending(), Some(&Ending::Verdict));
    assert_ne!(
        game(&mut network, 1).result().report()["players"][0]["loss"],
        "forfeit"
    );
}

#[test]
fn a_cancelled_queue_blocks_nothing() {
    let mut network = Network::new(GAMES, 1);
    network.add(queuer(), GOOD);
    network.wait(1000);
    network.peers[0].client.leave();
    network.wait(200);
    let first = add_duel(&mut network, [person(), person()]);
    assert_eq!(game(&mut network, first).own_seats(), [0]);
    assert_eq!(
        (link(&network, 0), network.hub.counters().queued),
        (Link::Left, 0)
    );
}

#[test]
fn mashing_the_button_makes_one_ticket() {
    let mut network = Network::new(GAMES, 1);
    network.add(queuer(), GOOD);
    network.wait(1000);
    for _ in 0..5 {
        ask(
            &mut network,
            0,
            ClientMessage::Enter {
                destination: Destination::QuickMatch,
                mode: "yard".into(),
                seats: vec![person()],
            },
        );
    }
    network.wait(1000);
    let counters = network.hub.counters();
    assert_eq!((counters.queued, counters.rooms), (1, 0));
}

#[test]
fn a_disagreement_is_named_and_is_no_draw() {
    let mut network = duel([person(), person()]);
    let peer = &mut network.peers[0];
    peer.client.receive(
        &encode(&ServerMessage::Log(encode(&Record::Ended(7)))),
        peer.now(),
    );
    assert!(
        matches!(game(&mut network, 0).ending(), Some(Ending::Void(reason)) if reason.contains("do not agree"))
    );
}

#[test]
fn leaving_before_the_count_ends_voids_the_match() {
    let mut network = Network::new(GAMES, 1);
    for _ in 0..2 {
        network.add(queuer(), GOOD);
    }
    network.wait(2000);
    network.peers[0].client.leave();
    network.wait(500);
    assert!(matches!(
        game(&mut network, 1).ending(),
        Some(Ending::Void(_))
    ));
    assert_eq!(network.hub.counters().matches_ended, 0);
}

#[test]
fn a_program_that_slept_for_long_is_told_that_it_forfeited() {
    let mut network = duel([person(), person()]);
    network.peers[1].frozen_until = network.now + 25_000;
    network.wait(27_000);
    assert_eq!(
        link(&network, 1),
        afterglow_net::Link::Refused(afterglow_net::protocol::Refusal::Expired)
    );
    assert_eq!(verdict(&mut network, &[0])["winner"], 0);
}

#[test]
fn a_server_that_stood_still_holds_it_against_nobody() {
    let mut network = duel([cpu(6), cpu(3)]);
    network.server_frozen_until = network.now + 16_000;
    network.wait(20_000);
    for peer in 0..2 {
        assert_eq!(link(&network, peer), afterglow_net::Link::Open);
        assert_eq!(game(&mut network, peer).corrections(), 0);
    }
    verdict(&mut network, &[0, 1]);
}
