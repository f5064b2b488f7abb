//! The queue and the rooms.

use std::net::Ipv4Addr;

use afterglow::GAMES;
use afterglow_core::host::Value;
use afterglow_net::Link;
use afterglow_net::protocol::{ClientMessage, Destination, Presence, Refusal, RoomView};
use afterglow_net::testing::Network;

use crate::helpers::*;

fn room(network: &Network, peer: usize) -> &RoomView {
    network.peers[peer].client.room().unwrap()
}

fn add(network: &mut Network, wish: afterglow_net::Wish) -> usize {
    let peer = network.add(wish, GOOD);
    network.wait(500);
    peer
}

fn set(key: &str, value: &str) -> ClientMessage {
    ClientMessage::SetOption {
        seat: None,
        key: key.into(),
        value: Value::Text(value.into()),
    }
}

#[test]
fn the_first_two_to_ask_for_a_mode_are_paired_and_the_earlier_is_player_1() {
    let mut network = Network::new(GAMES, 1);
    for mode in ["yard", "tournament", "yard"] {
        add(
            &mut network,
            wish(Destination::QuickMatch, mode, &[person()]),
        );
    }
    assert_eq!(
        [0, 2].map(|peer| game(&mut network, peer).own_seats()),
        [[0], [1]]
    );
    assert!(network.peers[1].client.latest_match().is_none());
}

#[test]
fn a_rematch_takes_everyone_and_the_standings_last_as_long_as_the_room() {
    let mut network = duel([person(), person()]);
    top_out(&mut network, 0);
    verdict(&mut network, &[0, 1]);
    ask(&mut network, 0, ClientMessage::Ready(true));
    network.wait(1000);
    assert_eq!(game(&mut network, 0).number(), 1);
    ask(&mut network, 1, ClientMessage::Ready(true));
    network.wait(4000);
    top_out(&mut network, 0);
    verdict(&mut network, &[0, 1]);
    network.wait(200);
    assert_eq!(
        Vec::from_iter(room(&network, 0).seats.iter().map(|seat| seat.tally.streak)),
        [0, 2]
    );
}

#[test]
fn a_new_room_has_a_code_of_six_that_works_in_any_letter_case() {
    let mut network = Network::new(GAMES, 1);
    add(
        &mut network,
        wish(Destination::NewRoom, "yard", &[person()]),
    );
    let code = room(&network, 0).code.clone().unwrap();
    add(
        &mut network,
        wish(
            Destination::Room(format!(" {} ", code.to_lowercase())),
            "",
            &[person(), person()],
        ),
    );
    assert_eq!((code.len(), room(&network, 0).seats.len()), (6, 3));
    let late = add(
        &mut network,
        wish(Destination::Room(code), "", &[person(), person()]),
    );
    assert_eq!(link(&network, late), Link::Refused(Refusal::RoomFull));
}

#[test]
fn an_unknown_code_is_refused_and_guessing_is_slowed() {
    let mut network = Network::new(GAMES, 1);
    for guess in 0..25 {
        network.add(
            wish(Destination::Room(format!("GUESS{guess}")), "", &[]),
            GOOD,
        );
    }
    network.wait(500);
    assert_eq!(link(&network, 19), Link::Refused(Refusal::NoSuchRoom));
    assert_eq!(link(&network, 20), Link::Refused(Refusal::TooManyGuesses));
    network.wait(60_000);
    let later = add(&mut network, in_room(&[person()]));
    assert_eq!(link(&network, later), Link::Open);
}

#[test]
fn the_owner_sets_the_room_up_and_the_earliest_arrival_takes_over() {
    let mut network = Network::new(GAMES, 1);
    for _ in 0..3 {
        add(&mut network, in_room(&[person()]));
    }
    for request in [
        set("hold", "off"),
        ClientMessage::RemoveSeat(0),
        ClientMessage::AddSeat(cpu(3)),
    ] {
        ask(&mut network, 1, request);
        network.wait(200);
        assert!(
            network.peers[1]
                .client
                .take_declined()
                .unwrap()
                .contains("owner")
        );
    }
    for request in [
        set("queue", "IIII"),
        set("gravity", "off"),
        ClientMessage::SetMode("ladder".into()),
    ] {
        ask(&mut network, 0, request);
        network.wait(200);
        assert!(network.peers[0].client.take_declined().is_some());
    }
    ask(&mut network, 0, ClientMessage::RemoveSeat(2));
    network.wait(200);
    assert_eq!(link(&network, 2), Link::Refused(Refusal::Removed));

    network.peers[0].client.leave();
    network.wait(200);
    for request in [
        set("balance", "on"),
        ClientMessage::AddSeat(cpu(3)),
        ClientMessage::Ready(true),
    ] {
        ask(&mut network, 1, request);
    }
    network.wait(4000);
    top_out(&mut network, 1);
    let end = verdict(&mut network, &[1]);
    assert_eq!(
        (
            &end["players"][0]["handicap"],
            &end["players"][0]["garbage"]
        ),
        (&125.into(), &85.into())
    );
    assert!(end["players"][1]["alive"] == true && game(&mut network, 1).own_seats() == [0, 1]);
}

#[test]
fn a_room_has_sixteen_watchers() {
    let mut network = Network::new(GAMES, 1);
    for _ in 0..17 {
        network.add(in_room(&[]), GOOD);
    }
    network.wait(500);
    assert_eq!(
        (room(&network, 0).watchers, link(&network, 16)),
        (16, Link::Refused(Refusal::RoomFull))
    );
}

#[test]
fn each_seat_shows_its_ping_or_that_it_lags_or_is_away() {
    let mut network = duel([person(), person()]);
    assert!(matches!(
        network.peers[0].client.presence()[1],
        Presence::Here(100..=140)
    ));
    network.peers[1].stalled_until = network.now + 4000;
    network.wait(3500);
    assert_eq!(
        (network.peers[0].client.presence()[1], link(&network, 1)),
        (Presence::Lagging, Link::Lagging)
    );
    network.cut(1, 5000);
    network.wait(1500);
    assert_eq!(network.peers[0].client.presence()[1], Presence::Away);
}

#[test]
fn another_version_gets_a_plain_message() {
    let mut network = Network::new(GAMES, 1);
    network.add(in_room(&[person()]), GOOD);
    tamper(&mut network, 0, |mut message| {
        if let ClientMessage::Hello { rules, .. } = &mut message {
            *rules += 1;
        }
        Some(message)
    });
    network.wait(1000);
    assert!(
        matches!(link(&network, 0), Link::Refused(refusal) if refusal.to_string().contains("another version"))
    );
}

#[test]
fn a_socket_that_says_nothing_is_closed_after_five_seconds() {
    let mut network = Network::new(GAMES, 1);
    network.hub.connect(99, Ipv4Addr::LOCALHOST.into(), 0);
    network.wait(4900);
    assert!(!network.hub.is_closing(99));
    network.wait(200);
    assert!(network.hub.is_closing(99));
}

#[test]
fn a_draining_server_lets_a_match_finish_and_then_holds_nothing() {
    let mut network = duel([cpu(6), cpu(1)]);
    network.hub.drain(network.now);
    let late = add(&mut network, in_room(&[person()]));
    assert_eq!(link(&network, late), Link::Refused(Refusal::Closing));
    verdict(&mut network, &[0, 1]);
    network.wait(1000);
    let counters = network.hub.counters();
    assert_eq!(
        (counters.connections, counters.rooms, counters.matches_ended),
        (0, 0, 1)
    );
}

#[test]
fn a_seat_is_renamed_only_by_its_own_client() {
    let mut network = Network::new(GAMES, 1);
    for _ in 0..2 {
        add(&mut network, in_room(&[person()]));
    }
    for (peer, handle) in [(1, " ANN\n"), (0, "FOOL")] {
        ask(
            &mut network,
            peer,
            ClientMessage::RenameSeat(1, handle.into()),
        );
        network.wait(200);
    }
    let owner = &mut network.peers[0].client;
    assert_eq!(owner.room().unwrap().seats[1].seat.name, "ANN");
    assert!(owner.take_declined().unwrap().contains("somebody else's"));
}
