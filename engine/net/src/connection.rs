//! A client joined to whatever sockets and clock its platform has.

use std::rc::Rc;

use afterglow_core::host::Inputs;

use crate::address::ServerAddress;
use crate::client::{Client, Link, Wish};
use crate::time::Millis;

/// One update takes in no more than this, so that a server cannot hold a frame up for ever.
const MOST_EVENTS_AT_ONCE: usize = 256;

/// Something that a WebSocket has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketEvent {
    /// It can be written to.
    Opened,
    /// A binary message has come.
    Message(Vec<u8>),
    /// It has closed, or could not be opened. The reason is in words for a player.
    Closed(String),
}

/// A WebSocket that never blocks. When it is dropped, it sends what it still has and closes.
pub trait Socket {
    /// Queues a binary message.
    fn send(&mut self, message: Vec<u8>);
    /// The next thing that has happened.
    fn poll(&mut self) -> Option<SocketEvent>;
}

/// A platform's sockets, and its clock.
pub trait Dialer {
    /// The time now.
    fn now(&self) -> Millis;
    /// Starts to open a socket.
    fn dial(&self, url: &str) -> Box<dyn Socket>;
}

/// A client that opens its own sockets. It leaves when it is dropped.
pub struct Connection {
    /// The client itself.
    pub client: Client,
    server: ServerAddress,
    dialer: Rc<dyn Dialer>,
    socket: Option<Box<dyn Socket>>,
    /// Why the last socket closed.
    failure: Option<String>,
}

impl Connection {
    /// It dials in its first [`update`](Self::update).
    pub fn new(dialer: Rc<dyn Dialer>, server: ServerAddress, wish: Wish) -> Self {
        Self {
            client: Client::new(wish, dialer.now()),
            server,
            dialer,
            socket: None,
            failure: None,
        }
    }

    /// The time on its clock.
    pub fn now(&self) -> Millis {
        self.dialer.now()
    }

    /// How it stands with its server.
    pub fn link(&self) -> Link {
        self.client.link(self.now())
    }

    /// Why the server is [unreachable](Link::Unreachable).
    pub fn failure(&self) -> &str {
        self.failure.as_deref().unwrap_or("it does not answer")
    }

    /// Takes in what has come, plays the ticks that are due, and sends what there is to send.
    /// `inputs` is asked once for each tick.
    pub fn update(&mut self, inputs: &mut dyn FnMut() -> Inputs) {
        let now = self.now();
        self.receive(now);
        if self.client.take_connect_request(now) {
            self.failure = None;
            self.socket = Some(self.dialer.dial(&self.next_address().socket_url()));
        }
        self.client.advance(now, inputs);
        self.send(now);
    }

    /// A server may send a client to another node, but never out of TLS.
    fn next_address(&self) -> ServerAddress {
        match self.client.node().map(str::parse::<ServerAddress>) {
            Some(Ok(node)) if node.is_secure || !self.server.is_secure => node,
            _ => self.server.clone(),
        }
    }

    fn receive(&mut self, now: Millis) {
        for _ in 0..MOST_EVENTS_AT_ONCE {
            match self.socket.as_mut().and_then(|socket| socket.poll()) {
                Some(SocketEvent::Opened) => self.client.opened(now),
                Some(SocketEvent::Message(bytes)) => self.client.receive(&bytes, now),
                Some(SocketEvent::Closed(reason)) => {
                    log::info!("the socket has closed: {reason}");
                    self.failure = Some(reason);
                    self.socket = None;
                    self.client.closed(now);
                }
                None => break,
            }
        }
    }

    fn send(&mut self, now: Millis) {
        while let Some(socket) = &mut self.socket
            && let Some(message) = self.client.next_message(now)
        {
            socket.send(message);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.client.leave();
        self.send(self.now());
    }
}
