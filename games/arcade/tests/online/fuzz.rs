//! Damaged messages, in both directions. With `AFTERGLOW_FUZZ_SECONDS` set, each goes on for that long.

use std::time::{Duration, Instant};

use afterglow::GAMES;
use afterglow_core::Random;
use afterglow_core::host::{DrawParams, prelude::*};
use afterglow_net::protocol::ClientMessage;
use afterglow_net::testing::{Network, Tamper};

use crate::helpers::*;

/// Spoils about one message in so many: with a wrong byte, a huge number, or its end cut off.
fn spoiler(seed: u64, one_in: u32) -> Tamper {
    let mut random = Random::new(seed, 3);
    Box::new(move |mut bytes| {
        if random.below(one_in) == 0 {
            let place = random.below(bytes.len() as u32) as usize;
            match random.below(5) {
                0 => bytes.truncate(place),
                1 => drop(bytes.splice(place..=place, [0xff, 0xff, 0x03])),
                2 => drop(bytes.splice(place..=place, [0xff, 0xff, 0xff, 0xff, 0x0f])),
                3 => bytes[place] = random.below(6) as u8,
                _ => bytes[place] ^= 1 << random.below(8),
            }
        }
        Some(bytes)
    })
}

fn fuzz(spoil: impl Fn(&mut Network, u64)) {
    let seconds = std::env::var("AFTERGLOW_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let mut canvas = afterglow_core::Canvas::blank();
    let mut seed = 0;
    let mut noticed = 0;
    while seed < 150 || Instant::now() < deadline {
        let mut network = Network::new(GAMES, seed);
        network.add(in_room(&[cpu(5), cpu(2)]), GOOD);
        network.add(in_room(&[cpu(5)]), GOOD);
        spoil(&mut network, seed);
        let held = allocation_counter::measure(|| {
            for _ in 0..6 {
                network.wait(1500);
                for peer in 0..2 {
                    ask(&mut network, peer, ClientMessage::Ready(true));
                }
            }
        });
        assert!(held.bytes_max < 8 << 20, "seed {seed}: {held:?}");
        let mut has_noticed =
            network.hub.counters().refusals > 0 || link(&network, 0) != afterglow_net::Link::Open;
        if let Some(game) = network.peers[0].client.latest_match() {
            canvas.begin_frame(afterglow_core::vec2(640.0, 360.0), false);
            game.run.draw(&mut canvas, &DrawParams::default());
            has_noticed |= game.ending().is_some() || game.corrections() > 0;
        }
        noticed += u64::from(has_noticed);
        seed += 1;
    }
    println!("{seed} sessions, of which {noticed} noticed the damage");
    assert!(noticed > seed / 4);
}

#[test]
fn no_message_makes_the_server_panic_or_grow() {
    fuzz(|network, seed| network.peers[0].tamper = Some(spoiler(seed, [4, 40][seed as usize % 2])));
}

#[test]
fn no_message_makes_a_client_panic_or_grow() {
    fuzz(|network, seed| {
        network.peers[0].server_tamper = Some(spoiler(seed, [4, 40][seed as usize % 2]))
    });
}
