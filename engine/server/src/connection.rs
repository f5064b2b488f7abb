//! The task that carries one WebSocket's messages to the hub, and sees the socket to its end.

use std::future::poll_fn;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use afterglow_net::protocol::Refusal;
use axum::extract::ws::Message;
use futures_util::{SinkExt, StreamExt};
use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::time::{sleep, timeout};

use crate::cluster::Cluster;
use crate::limits::Permit;
use crate::routes::Arrival;
use crate::switchboard::{Line, Switchboard};

const MESSAGES_A_SECOND: NonZeroU32 = NonZeroU32::new(60).unwrap();
const BURST: NonZeroU32 = NonZeroU32::new(200).unwrap();
/// A client that has to be read slowly for this long is sent away.
const LONGEST_FLOOD: Duration = Duration::from_secs(5);
/// A flood is over once no message has had to wait for this long.
const CALM: Duration = Duration::from_secs(1);
/// A client that takes nothing for this long loses its socket.
const SEND_WITHIN: Duration = Duration::from_secs(5);
/// The time that a client gets to read the last message.
const LINGER: Duration = Duration::from_secs(1);

/// Paces the reading of one socket.
struct Throttle {
    limiter: DefaultDirectRateLimiter,
    /// When the present flood began, and when a message of it last had to wait.
    flood: Option<(Instant, Instant)>,
}

impl Throttle {
    fn new() -> Self {
        Self {
            limiter: RateLimiter::direct(Quota::per_second(MESSAGES_A_SECOND).allow_burst(BURST)),
            flood: None,
        }
    }

    /// Waits for the next message's turn. It returns false if the flood has gone on for too long.
    async fn wait_for_turn(&mut self) -> bool {
        while let Err(too_early) = self.limiter.check() {
            let now = Instant::now();
            let began = match self.flood {
                Some((began, last)) if now - last < CALM => began,
                _ => now,
            };
            if now - began > LONGEST_FLOOD {
                return false;
            }
            self.flood = Some((began, now));
            sleep(too_early.wait_time_from(self.limiter.clock().now())).await;
        }
        true
    }
}

struct Connection {
    line: Rc<Line>,
    board: Rc<Switchboard>,
    cluster: Option<Rc<Cluster>>,
}

/// Without a permit, the client is only told that the server is full.
pub(crate) async fn serve(
    arrival: Arrival,
    permit: Option<Permit>,
    board: Rc<Switchboard>,
    cluster: Option<Rc<Cluster>>,
) {
    let connection = Connection {
        line: board.connect(arrival.socket, arrival.address),
        board,
        cluster,
    };
    if permit.is_none() {
        connection.refuse(Refusal::ServerFull);
    }
    let is_open = tokio::select! {
        biased;
        is_open = connection.write_until_closing() => is_open,
        () = connection.read_messages() => false,
    };
    if is_open {
        timeout(LINGER, connection.close()).await.ok();
    }
}

impl Connection {
    fn refuse(&self, refusal: Refusal) {
        self.board
            .with_hub(|hub, now| hub.refuse(self.line.id, refusal, now));
    }

    /// It returns once the hub has no more to say, or with false if the socket has failed.
    async fn write_until_closing(&self) -> bool {
        loop {
            self.line.wait_for_trouble().await;
            let sent = timeout(SEND_WITHIN, self.board.send_all(&self.line)).await;
            if !matches!(sent, Ok(Ok(()))) {
                return false;
            }
            if self.board.with_hub(|hub, _| hub.is_closing(self.line.id)) {
                return true;
            }
        }
    }

    /// It returns once the socket has closed.
    async fn read_messages(&self) {
        let mut throttle = Throttle::new();
        // Until the client has entered, another node may be the place for it.
        let mut cluster = self.cluster.as_ref();
        while let Some(message) = self.read().await {
            if !throttle.wait_for_turn().await {
                self.refuse(Refusal::Invalid("it sent too many messages".into()));
                return std::future::pending().await;
            }
            match (message, cluster) {
                (Message::Binary(bytes), None) => self
                    .board
                    .with_hub(|hub, now| hub.receive(self.line.id, &bytes, now)),
                (Message::Binary(bytes), Some(others)) => {
                    // The box keeps a wait for Redis out of every socket's memory.
                    if Box::pin(others.take_in(&self.board, self.line.id, &bytes)).await {
                        cluster = None;
                    }
                }
                (Message::Text(_), _) => {
                    self.refuse(Refusal::Invalid("a message made no sense".into()))
                }
                (Message::Ping(_) | Message::Pong(_) | Message::Close(_), _) => {}
            }
        }
    }

    async fn read(&self) -> Option<Message> {
        poll_fn(|context| self.line.socket.borrow_mut().poll_next_unpin(context))
            .await?
            .ok()
    }

    /// Closing with input unread resets the connection, and the client may lose the last message.
    async fn close(&self) {
        poll_fn(|context| self.line.socket.borrow_mut().poll_close_unpin(context))
            .await
            .ok();
        for _ in 0..BURST.get() {
            if self.read().await.is_none() {
                return;
            }
        }
        // It is still flooding. It gets its time to read, but is read no more.
        sleep(LINGER).await;
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.board.disconnect(self.line.id);
    }
}
