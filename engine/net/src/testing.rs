//! A server and its clients on seeded fake links, with a clock that a test moves.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr};

use afterglow_core::host::Inputs;
use afterglow_core::{Cabinet, Random};

use crate::protocol::Token;
use crate::{Client, ConnectionId, Entropy, Hub, Millis, Wish};

/// Each call of [`Network::step`] is a frame of this length at every client.
pub const FRAME: Millis = 16;

/// Luck that is the same in each run of a test.
pub struct SeededEntropy(pub Random);

impl Entropy for SeededEntropy {
    fn token(&mut self) -> Token {
        (0..8).fold(0, |token, _| {
            token << 16 | Token::from(self.0.below(1 << 16))
        })
    }
}

/// How bad a link is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quality {
    /// The least time there and back.
    pub round_trip: Millis,
    /// Each message takes up to this much longer.
    pub jitter: Millis,
    /// It stalls for a second, about once in this long. With 0 it never does.
    pub stall_every: Millis,
}

/// Changes or drops what a client sends, as a changed client would.
pub type Tamper = Box<dyn FnMut(Vec<u8>) -> Option<Vec<u8>>>;

/// One direction of a socket. Like TCP it delays messages, but never loses or reorders them.
#[derive(Default)]
struct Pipe(VecDeque<(Millis, Vec<u8>)>);

impl Pipe {
    fn push(&mut self, due: Millis, message: Vec<u8>) {
        let due = self.0.back().map_or(due, |(last, _)| due.max(*last));
        self.0.push_back((due, message));
    }

    fn pop(&mut self, now: Millis) -> Option<Vec<u8>> {
        Some(self.0.pop_front_if(|(due, _)| *due <= now)?.1)
    }
}

struct Socket {
    id: ConnectionId,
    opens_at: Option<Millis>,
    up: Pipe,
    down: Pipe,
}

/// A client, its link, and its player.
pub struct Peer {
    /// The client itself.
    pub client: Client,
    /// Its link.
    pub quality: Quality,
    /// What its people hold.
    pub inputs: Inputs,
    /// Until this time nothing gets through, and nothing is lost.
    pub stalled_until: Millis,
    /// Until this time its program does not run.
    pub frozen_until: Millis,
    /// See [`Tamper`].
    pub tamper: Option<Tamper>,
    /// The same for what it is sent, as a changed server would.
    pub server_tamper: Option<Tamper>,
    /// How fast its clock runs, in percent.
    pub speed: Millis,
    /// Whether it takes what the server sends.
    pub reads: bool,
    /// The bytes that it has sent and received.
    pub traffic: usize,
    clock: Millis,
    cut_until: Millis,
    socket: Option<Socket>,
}

impl Peer {
    /// The time on its own clock.
    pub fn now(&self) -> Millis {
        self.clock / 100
    }
}

/// A server and its clients.
pub struct Network {
    /// The server.
    pub hub: Hub,
    /// In the order that they were added.
    pub peers: Vec<Peer>,
    /// The server's clock.
    pub now: Millis,
    /// Until this time the server does not run.
    pub server_frozen_until: Millis,
    random: Random,
    sockets_opened: ConnectionId,
}

impl Network {
    /// A server that nobody has come to yet.
    pub fn new(games: &'static [Cabinet], seed: u64) -> Self {
        let entropy = SeededEntropy(Random::new(seed, 0));
        Self {
            hub: Hub::new(games, Box::new(entropy)),
            peers: Vec::new(),
            now: 0,
            server_frozen_until: 0,
            random: Random::new(seed, 1),
            sockets_opened: 0,
        }
    }

    /// Adds a client, whose clock has nothing to do with the server's. It returns its index.
    pub fn add(&mut self, wish: Wish, quality: Quality) -> usize {
        let now = Millis::from(self.random.below(1_000_000));
        self.peers.push(Peer {
            client: Client::new(wish, now),
            quality,
            inputs: Inputs::default(),
            stalled_until: 0,
            frozen_until: 0,
            tamper: None,
            server_tamper: None,
            speed: 100,
            reads: true,
            traffic: 0,
            clock: now * 100,
            cut_until: 0,
            socket: None,
        });
        self.peers.len() - 1
    }

    /// Closes a client's socket with whatever is in it, and lets no other open for a while.
    pub fn cut(&mut self, index: usize, duration: Millis) {
        let peer = &mut self.peers[index];
        peer.cut_until = self.now + duration;
        if let Some(socket) = peer.socket.take() {
            peer.client.closed(peer.now());
            self.hub.disconnect(socket.id, self.now);
        }
    }

    /// Moves on by this long.
    pub fn wait(&mut self, duration: Millis) {
        for _ in 0..duration.div_ceil(FRAME) {
            self.step();
        }
    }

    /// Moves on by a frame.
    pub fn step(&mut self) {
        self.now += FRAME;
        for index in 0..self.peers.len() {
            self.step_client(index);
        }
        if self.now < self.server_frozen_until {
            return;
        }
        for peer in &mut self.peers {
            while self.now >= peer.stalled_until
                && let Some(socket) = &mut peer.socket
                && let Some(message) = socket.up.pop(self.now)
            {
                self.hub.receive(socket.id, &message, self.now);
            }
        }
        self.hub.poll(self.now);
        let woken = Vec::from_iter(std::iter::from_fn(|| self.hub.next_woken()));
        for peer in self.peers.iter_mut().filter(|peer| peer.reads) {
            let Some(socket) = peer
                .socket
                .as_mut()
                .filter(|socket| woken.contains(&socket.id))
            else {
                continue;
            };
            while let Some(message) = self.hub.next_message(socket.id, self.now) {
                peer.traffic += message.len();
                socket
                    .down
                    .push(self.now + one_way(peer.quality, &mut self.random), message);
            }
        }
    }

    fn step_client(&mut self, index: usize) {
        let peer = &mut self.peers[index];
        peer.clock += FRAME * peer.speed;
        let stall_every = peer.quality.stall_every;
        if stall_every > 0
            && self.now > peer.stalled_until + stall_every / 2
            && self.random.below((stall_every / 2 / FRAME) as u32) == 0
        {
            peer.stalled_until = self.now + 1000;
        }
        if self.now < peer.frozen_until {
            return;
        }
        self.connect(index);

        let peer = &mut self.peers[index];
        let local = peer.now();
        while self.now >= peer.stalled_until
            && let Some(message) = peer
                .socket
                .as_mut()
                .and_then(|socket| socket.down.pop(self.now))
        {
            if let Some(message) = tampered(&mut peer.server_tamper, message) {
                peer.client.receive(&message, local);
            }
        }
        if let Some(socket) = peer.socket.take_if(|socket| {
            self.hub.is_closing(socket.id)
                && socket.down.0.is_empty()
                && self.now >= peer.stalled_until
        }) {
            self.hub.disconnect(socket.id, self.now);
            peer.client.closed(local);
        }
        peer.client.advance(local, &mut || peer.inputs);
        while let Some(socket) = &mut peer.socket
            && let Some(message) = peer.client.next_message(local)
        {
            if let Some(message) = tampered(&mut peer.tamper, message) {
                peer.traffic += message.len();
                socket
                    .up
                    .push(self.now + one_way(peer.quality, &mut self.random), message);
            }
        }
    }

    fn connect(&mut self, index: usize) {
        let peer = &mut self.peers[index];
        let local = peer.now();
        if peer.client.take_connect_request(local) {
            if let Some(old) = peer.socket.take() {
                self.hub.disconnect(old.id, self.now);
            }
            if self.now < peer.cut_until {
                return peer.client.closed(local);
            }
            self.sockets_opened += 1;
            self.hub.connect(
                self.sockets_opened,
                IpAddr::V4(Ipv4Addr::LOCALHOST),
                self.now,
            );
            // TCP and the WebSocket each take a round trip to open.
            let opens_at = Some(self.now + 2 * peer.quality.round_trip);
            peer.socket = Some(Socket {
                id: self.sockets_opened,
                opens_at,
                up: Pipe::default(),
                down: Pipe::default(),
            });
        }
        if let Some(socket) = &mut peer.socket
            && socket.opens_at.take_if(|time| *time <= self.now).is_some()
        {
            peer.client.opened(local);
        }
    }
}

fn tampered(tamper: &mut Option<Tamper>, message: Vec<u8>) -> Option<Vec<u8>> {
    match tamper {
        Some(tamper) => tamper(message),
        None => Some(message),
    }
}

fn one_way(quality: Quality, random: &mut Random) -> Millis {
    quality.round_trip / 2 + Millis::from(random.below(quality.jitter as u32 + 1))
}
