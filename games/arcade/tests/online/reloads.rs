//! A client that has lost all but its pass, as a page does when it is loaded again.

use afterglow::GAMES;
use afterglow_core::host::Value;
use afterglow_net::Client;
use afterglow_net::protocol::ClientMessage;
use afterglow_net::testing::Network;

use crate::helpers::*;

fn reload(network: &mut Network, peer: usize, takes: u64) {
    let pass = network.peers[peer].client.pass().unwrap();
    network.cut(peer, 0);
    let peer = &mut network.peers[peer];
    peer.client = Client::new(in_room(&[]), peer.now());
    peer.client.come_back(pass);
    peer.frozen_until = network.now + takes;
}

/// The first client has these seats, and the second a CPU. The count has ended.
fn tournament(seed: u64, seats: &[afterglow_core::Seat]) -> Network {
    let mut network = Network::new(GAMES, seed);
    for seats in [seats, &[cpu(7)]] {
        network.add(in_room(seats), GOOD);
        network.wait(400);
    }
    ask(&mut network, 0, ClientMessage::SetMode("tournament".into()));
    let rounds = ClientMessage::SetOption {
        seat: None,
        key: "rounds".into(),
        value: Value::Number(3),
    };
    ask(&mut network, 0, rounds);
    network.wait(400);
    for peer in 0..2 {
        ask(&mut network, peer, ClientMessage::Ready(true));
    }
    network.wait(3600);
    network
}

#[test]
fn seats_are_played_on_through_any_number_of_reloads_with_no_correction() {
    for (seed, seats) in [(1, vec![cpu(7)]), (2, vec![cpu(6), cpu(7)])] {
        let mut network = tournament(seed, &seats);
        let mut reloads = 0;
        while game(&mut network, 1).ending().is_none() {
            reload(&mut network, 0, 300);
            reloads += 1;
            network.wait(9_137);
        }
        let end = verdict(&mut network, &[0, 1]);
        assert!(reloads > 5 && end["rounds"].as_u64() > Some(1), "{end}");
        assert!(network.hub.counters().attacks.stamped > 0);
        assert_eq!(network.hub.counters().corrections, 0);
    }
}

#[test]
fn after_a_slow_reload_the_seat_is_corrected_and_then_played_again() {
    let mut network = tournament(3, &[person()]);
    reload(&mut network, 0, 5000);
    network.wait(6000);
    let corrections = game(&mut network, 0).corrections();
    assert!(corrections > 0);
    hold(&mut network, 0, "hard");
    network.wait(1000);
    assert_eq!(
        game(&mut network, 1).result().report()["players"][0]["pieces"],
        1
    );
    assert_eq!(game(&mut network, 0).corrections(), corrections);
}

#[test]
fn a_match_that_has_ended_is_not_sent_again_and_the_room_is_kept() {
    let mut network = tournament(4, &[cpu(1)]);
    verdict(&mut network, &[0, 1]);
    for _ in 0..2 {
        reload(&mut network, 0, 300);
        network.wait(1500);
        let client = &network.peers[0].client;
        assert!(client.latest().is_none());
        assert!(client.room().unwrap().seats[0].is_own);
    }
    for peer in 0..2 {
        ask(&mut network, peer, ClientMessage::Ready(true));
    }
    network.wait(1000);
    assert_eq!(game(&mut network, 0).number(), 2);
}

#[test]
fn a_seat_that_the_server_has_played_to_its_end_can_play_the_next_round() {
    let mut network = tournament(5, &[person()]);
    // It answers pings and sends no play, so the server plays it until the round is lost.
    tamper(&mut network, 0, |message| {
        (!matches!(message, ClientMessage::Play(..))).then_some(message)
    });
    wait_until(&mut network, 600_000, |network| {
        game(network, 1).result().report()["rounds"] == 1
    });
    network.peers[0].tamper = None;
    network.wait(500);
    let corrections = game(&mut network, 0).corrections();
    network.wait(12_000);
    assert_eq!(game(&mut network, 0).corrections(), corrections);
}
