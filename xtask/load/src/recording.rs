//! Matches that are played once on a fake network, so that what the clients sent can be sent again.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use afterglow_core::host::prelude::*;
use afterglow_core::{Cabinet, Input, Seat};
use afterglow_net::Wish;
use afterglow_net::protocol::{ClientMessage, Destination, decode};
use afterglow_net::testing::{FRAME, Network, Quality};

/// How many different matches there are of each kind.
const VARIETY: usize = 8;
/// On this link an answer comes well after its cause, so the order holds when it is sent blind.
const LINK: Quality = Quality {
    round_trip: 160,
    jitter: 0,
    stall_every: 0,
};

pub struct Sent {
    /// Since the server began the match.
    pub time: Duration,
    pub seat: usize,
    /// Our server's own pings are answered afresh. The relay carries these in their place.
    pub is_pong: bool,
    pub bytes: Vec<u8>,
}

pub struct Recording {
    pub seed: u64,
    /// Both players have this seat.
    pub seat: Seat,
    pub messages: Vec<Sent>,
}

/// Two strong CPUs, for longer than this.
pub fn long_matches(games: &'static [Cabinet], least: Duration) -> Rc<[Recording]> {
    let recordings =
        (0..).filter_map(|seed| record(games, seed, Seat::cpu(7), least + Duration::from_secs(5)));
    let is_long = |recording: &Recording| {
        recording
            .messages
            .last()
            .is_some_and(|sent| sent.time > least + Duration::from_secs(4))
    };
    recordings.filter(is_long).take(VARIETY).collect()
}

/// One player drops each piece at once, and has lost within two seconds.
pub fn short_matches(games: &'static [Cabinet]) -> Rc<[Recording]> {
    (0..)
        .filter_map(|seed| record(games, seed, Seat::default(), Duration::MAX))
        .take(VARIETY)
        .collect()
}

/// There is none if attacks crossed, since what the server makes of those depends on their timing.
fn record(
    games: &'static [Cabinet],
    network_seed: u64,
    seat: Seat,
    longest: Duration,
) -> Option<Recording> {
    let mut network = Network::new(games, network_seed);
    let outbox = Rc::new(RefCell::new(Vec::new()));
    for index in 0..2 {
        let wish = Wish {
            cabinet: games[0],
            destination: Destination::QuickMatch,
            mode: String::new(),
            seats: vec![seat.clone()],
        };
        network.add(wish, LINK);
        let outbox = outbox.clone();
        network.peers[index].tamper = Some(Box::new(move |bytes| {
            match decode(&bytes) {
                Some(ClientMessage::Play(..)) => {
                    outbox.borrow_mut().push((index, false, bytes.clone()))
                }
                Some(ClientMessage::Pong(_)) => {
                    outbox.borrow_mut().push((index, true, bytes.clone()))
                }
                _ => {}
            }
            Some(bytes)
        }));
    }
    while network.hub.counters().matches_in_play == 0 {
        network.step();
    }

    let hard_drop = *games[0]
        .info
        .actions
        .iter()
        .find(|action| action.name == "hard")?;
    let mut messages = Vec::new();
    let mut time = Duration::ZERO;
    while network.hub.counters().matches_in_play > 0 && time < longest {
        network.peers[0].inputs = [Input::default().with(hard_drop, network.now % 96 < 48); 4];
        network.step();
        time += Duration::from_millis(FRAME);
        messages.extend(
            outbox
                .take()
                .into_iter()
                .map(|(seat, is_pong, bytes)| Sent {
                    time,
                    seat,
                    is_pong,
                    bytes,
                }),
        );
    }
    let seed = network.peers[0].client.latest()?.run.setup().seed;
    network.peers[0].client.leave();
    network.wait(2000);
    let counters = network.hub.counters();
    (counters.attacks.crossed == 0 && counters.matches_ended == 1).then_some(Recording {
        seed,
        seat,
        messages,
    })
}
