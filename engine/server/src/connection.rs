//! The task that carries one WebSocket's messages to the hub and back.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use afterglow_net::ConnectionId;
use afterglow_net::protocol::Refusal;
use axum::extract::ws::{Message, WebSocket};
use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use crate::cluster::Cluster;
use crate::limits::Permit;
use crate::routes::Arrival;
use crate::switchboard::Switchboard;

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
    id: ConnectionId,
    socket: WebSocket,
    board: Rc<Switchboard>,
    cluster: Option<Rc<Cluster>>,
    has_entered: bool,
}

/// Without a permit, the client is only told that the server is full.
pub(crate) async fn serve(
    arrival: Arrival,
    permit: Option<Permit>,
    board: Rc<Switchboard>,
    cluster: Option<Rc<Cluster>>,
) {
    let (id, waker) = board.connect(arrival.address);
    let mut connection = Connection {
        id,
        socket: arrival.socket,
        board,
        cluster,
        has_entered: false,
    };
    if permit.is_none() {
        connection.refuse(Refusal::ServerFull);
    }
    let is_open = connection.carry_messages(&waker).await.is_some();
    if is_open {
        timeout(LINGER, connection.close()).await.ok();
    }
}

impl Connection {
    fn refuse(&self, refusal: Refusal) {
        self.board
            .with_hub(|hub, now| hub.refuse(self.id, refusal, now));
    }

    /// It returns once the hub has no more to say, or with nothing if the socket has failed.
    async fn carry_messages(&mut self, waker: &Notify) -> Option<()> {
        let mut throttle = Throttle::new();
        loop {
            tokio::select! {
                biased;
                () = waker.notified() => {
                    self.send_all().await?;
                    if self.board.with_hub(|hub, _| hub.is_closing(self.id)) {
                        return Some(());
                    }
                }
                message = self.socket.recv() => {
                    let message = message?.ok()?;
                    if throttle.wait_for_turn().await {
                        self.take_in(message).await;
                    } else {
                        self.refuse(Refusal::Invalid("it sent too many messages".into()));
                    }
                }
            }
        }
    }

    /// A message is made only when the socket can take it, so a slow reader costs no memory.
    async fn send_all(&mut self) -> Option<()> {
        while let Some(bytes) = self
            .board
            .with_hub(|hub, now| hub.next_message(self.id, now))
        {
            timeout(SEND_WITHIN, self.socket.send(Message::binary(bytes)))
                .await
                .ok()?
                .ok()?;
        }
        Some(())
    }

    async fn take_in(&mut self, message: Message) {
        match message {
            Message::Binary(bytes) => match &self.cluster {
                // The box keeps a wait for Redis out of every socket's memory.
                Some(cluster) if !self.has_entered => {
                    self.has_entered =
                        Box::pin(cluster.take_in(&self.board, self.id, &bytes)).await;
                }
                _ => self
                    .board
                    .with_hub(|hub, now| hub.receive(self.id, &bytes, now)),
            },
            Message::Text(_) => self.refuse(Refusal::Invalid("a message made no sense".into())),
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
        }
    }

    /// Closing with input unread resets the connection, and the client may lose the last message.
    async fn close(&mut self) {
        self.socket.send(Message::Close(None)).await.ok();
        for _ in 0..BURST.get() {
            if !matches!(self.socket.recv().await, Some(Ok(_))) {
                return;
            }
        }
        // It is still flooding. It gets its time to read, but is read no more.
        sleep(LINGER).await;
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.board.disconnect(self.id);
    }
}
