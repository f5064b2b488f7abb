//! Short ways into an online match, and to what it has come to.

use afterglow::GAMES;
use afterglow_core::host::prelude::*;
use afterglow_core::host::{Inputs, find_game};
use afterglow_core::{Cabinet, Input, Json, Seat};
use afterglow_net::protocol::{ClientMessage, Destination, decode, encode};
use afterglow_net::testing::{Network, Quality};
use afterglow_net::{Ending, Link, Match, Millis, Wish};

pub const GOOD: Quality = Quality {
    round_trip: 100,
    jitter: 0,
    stall_every: 0,
};

pub fn cellblock() -> Cabinet {
    find_game(GAMES, "cellblock").unwrap()
}

pub fn person() -> Seat {
    Seat::default()
}

pub fn cpu(level: u8) -> Seat {
    Seat::cpu(level)
}

pub fn wish(destination: Destination, mode: &str, seats: &[Seat]) -> Wish {
    Wish {
        cabinet: cellblock(),
        destination,
        mode: mode.into(),
        seats: seats.to_vec(),
    }
}

pub fn in_room(seats: &[Seat]) -> Wish {
    wish(Destination::RoomOrNew("TEST".into()), "yard", seats)
}

/// Two more clients meet in the queue, and play until the count has ended. It returns the first's index.
pub fn add_duel(network: &mut Network, seats: [Seat; 2]) -> usize {
    let first = network.peers.len();
    for seat in seats {
        network.add(wish(Destination::QuickMatch, "yard", &[seat]), GOOD);
        network.wait(400);
    }
    network.wait(3500);
    first
}

pub fn duel(seats: [Seat; 2]) -> Network {
    let mut network = Network::new(GAMES, 1);
    add_duel(&mut network, seats);
    network
}

#[track_caller]
pub fn game(network: &mut Network, peer: usize) -> &mut Match {
    network.peers[peer]
        .client
        .latest_match()
        .expect("a match has begun")
}

pub fn link(network: &Network, peer: usize) -> Link {
    network.peers[peer].client.link(network.peers[peer].now())
}

pub fn ask(network: &mut Network, peer: usize, message: ClientMessage) {
    network.peers[peer].client.request(message);
}

#[track_caller]
pub fn wait_until(
    network: &mut Network,
    limit: Millis,
    mut is_done: impl FnMut(&mut Network) -> bool,
) {
    let deadline = network.now + limit;
    while !is_done(network) {
        assert!(network.now < deadline, "it did not happen in {limit} ms");
        network.step();
    }
}

/// Plays until all these clients have the verdict, and returns the end state that they share.
#[track_caller]
pub fn verdict(network: &mut Network, peers: &[usize]) -> Json {
    let has_ended = |network: &mut Network, peer: usize| {
        network.peers[peer]
            .client
            .latest_match()
            .is_some_and(|game| game.ending().is_some())
    };
    wait_until(network, 1_800_000, |network| {
        peers.iter().all(|peer| has_ended(network, *peer))
    });
    let end = game(network, peers[0]).result().report();
    for peer in peers {
        assert_eq!(game(network, *peer).ending(), Some(&Ending::Verdict));
        assert_eq!(game(network, *peer).result().report(), end);
    }
    end
}

/// Every seat of a client holds these actions, and no others.
pub fn hold(network: &mut Network, peer: usize, names: &str) {
    let actions = cellblock()
        .info
        .actions
        .iter()
        .filter(|action| names.split(' ').any(|name| name == action.name));
    let input = actions.fold(Input::default(), |input, action| input.with(*action, true));
    network.peers[peer].inputs = Inputs::from([input; 4]);
}

pub fn top_out(network: &mut Network, peer: usize) {
    for names in ["hard", ""].repeat(14) {
        hold(network, peer, names);
        network.step();
    }
}

/// Has a client change each message on its way out. With none returned, it is not sent.
pub fn tamper(
    network: &mut Network,
    peer: usize,
    mut change: impl FnMut(ClientMessage) -> Option<ClientMessage> + 'static,
) {
    network.peers[peer].tamper = Some(Box::new(move |bytes| {
        Some(encode(&change(decode(&bytes)?)?))
    }));
}
