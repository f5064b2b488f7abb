//! The two players of one match. They play nothing, but send what was recorded when it is due.

use std::cell::Cell;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use afterglow_net::protocol::{
    ClientMessage, Destination, Record, ServerMessage, VERSION, decode, encode,
};
use afterglow_server::BUFFER_BYTES;
use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Message};

use crate::recording::Recording;
use crate::server_process::Kind;

/// A WebSocket adds this many bytes to a short message, on its way to a server and from one.
const HEADER_UP: usize = 6;
const HEADER_DOWN: usize = 2;

/// Relay times are counted in steps of this length, and the last step takes all that are longer.
const STEP: Duration = Duration::from_micros(100);
const STEPS: usize = 10_000;

/// What all the players have seen.
pub struct Traffic {
    pub bytes: Cell<usize>,
    /// A histogram of the time from when a message was sent until the rival had it.
    relay_times: Vec<Cell<u32>>,
}

impl Default for Traffic {
    fn default() -> Self {
        Self {
            bytes: Cell::new(0),
            relay_times: vec![Cell::new(0); STEPS],
        }
    }
}

impl Traffic {
    pub fn reset(&self) {
        self.bytes.set(0);
        for count in &self.relay_times {
            count.set(0);
        }
    }

    fn note_relay(&self, time: Duration) {
        let step = time.div_duration_f64(STEP) as usize;
        self.relay_times[step.min(STEPS - 1)].update(|count| count + 1);
    }

    pub fn messages(&self) -> u32 {
        self.relay_times.iter().map(Cell::get).sum()
    }

    /// The milliseconds within which this share of the messages was relayed.
    pub fn percentile(&self, share: f64) -> f64 {
        let wanted = f64::from(self.messages()) * share;
        let mut seen = 0;
        let steps = self.relay_times.iter().take_while(|count| {
            seen += count.get();
            f64::from(seen) < wanted
        });
        (steps.count() + 1) as f64 * STEP.as_secs_f64() * 1000.0
    }
}

struct Player {
    socket: WebSocketStream<TcpStream>,
    traffic: Rc<Traffic>,
    /// When each of the rival's messages that have not come yet was sent.
    awaited: VecDeque<Instant>,
    /// The part of the log that is not yet a whole record.
    log: Vec<u8>,
}

impl Player {
    async fn connect(address: SocketAddr, path: &str, traffic: &Rc<Traffic>) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(BUFFER_BYTES);
        let (socket, _) = tokio_tungstenite::client_async_with_config(
            format!("ws://{address}{path}"),
            stream,
            Some(config),
        )
        .await?;
        Ok(Self {
            socket,
            traffic: traffic.clone(),
            awaited: VecDeque::new(),
            log: Vec::new(),
        })
    }

    async fn send(&mut self, bytes: Vec<u8>) -> Result<()> {
        self.traffic
            .bytes
            .update(|total| total + HEADER_UP + bytes.len());
        Ok(self.socket.send(Message::binary(bytes)).await?)
    }

    async fn receive(&mut self) -> Result<Bytes> {
        let bytes = self
            .socket
            .next()
            .await
            .context("the server has closed a socket")??
            .into_data();
        self.traffic
            .bytes
            .update(|total| total + HEADER_DOWN + bytes.len());
        Ok(bytes)
    }

    async fn enter(&mut self, destination: Destination, recording: &Recording) -> Result<()> {
        let info = crate::GAMES[0].info;
        self.send(encode(&ClientMessage::Hello {
            protocol: VERSION,
            game: info.id.into(),
            rules: info.rules_version,
        }))
        .await?;
        self.send(encode(&ClientMessage::Enter {
            destination,
            mode: String::new(),
            seats: vec![recording.seat.clone()],
        }))
        .await?;
        self.send(encode(&ClientMessage::Ready(true))).await
    }

    /// Answers a ping, and hands back anything else.
    async fn understand(&mut self, bytes: &[u8]) -> Result<Option<ServerMessage>> {
        match decode(bytes).context("the server makes no sense")? {
            ServerMessage::Refused(refusal) => bail!("{refusal}"),
            ServerMessage::Ping { time, .. } => self
                .send(encode(&ClientMessage::Pong(time)))
                .await
                .map(|()| None),
            message => Ok(Some(message)),
        }
    }

    async fn wait_for<T>(&mut self, find: impl Fn(ServerMessage) -> Option<T>) -> Result<T> {
        loop {
            let bytes = self.receive().await?;
            if let Some(found) = self.understand(&bytes).await?.and_then(&find) {
                return Ok(found);
            }
        }
    }

    fn note_arrival(&mut self) {
        if let Some(sent_at) = self.awaited.pop_front() {
            self.traffic.note_relay(sent_at.elapsed());
        }
    }

    /// Returns whether the match has its verdict.
    async fn take_in(&mut self, own_seat: usize, bytes: &[u8]) -> Result<bool> {
        let Some(ServerMessage::Log(piece)) = self.understand(bytes).await? else {
            return Ok(false);
        };
        self.log.extend(piece);
        while let Ok((record, rest)) = postcard::take_from_bytes::<Record>(&self.log) {
            let length = self.log.len() - rest.len();
            self.log.drain(..length);
            match record {
                Record::Played(seat, _) if usize::from(seat) != own_seat => self.note_arrival(),
                Record::Corrected(..) | Record::Void => {
                    bail!("the server did not take a journal as it was recorded")
                }
                Record::Ended(_) => return Ok(true),
                _ => {}
            }
        }
        Ok(false)
    }
}

/// Plays a match to its verdict. Our server picks the recording, by the seed that it deals.
pub async fn play(
    kind: Kind,
    address: SocketAddr,
    number: usize,
    recordings: Rc<[Recording]>,
    traffic: Rc<Traffic>,
) -> Result<()> {
    let path = if kind == Kind::Relay {
        format!("/{number}")
    } else {
        "/ws".into()
    };
    let mut first = Player::connect(address, &path, &traffic).await?;
    let mut second = Player::connect(address, &path, &traffic).await?;
    let mut recording = &recordings[number % recordings.len()];
    if kind == Kind::Afterglow {
        first.enter(Destination::NewRoom, recording).await?;
        let code = first
            .wait_for(|message| {
                if let ServerMessage::Room(room) = message {
                    room.code
                } else {
                    None
                }
            })
            .await?;
        second.enter(Destination::Room(code), recording).await?;
        let seed = first
            .wait_for(|message| {
                if let ServerMessage::Match { setup, .. } = message {
                    Some(setup.seed)
                } else {
                    None
                }
            })
            .await?;
        recording = recordings
            .iter()
            .find(|recording| recording.seed == seed)
            .context("no recording has that seed")?;
    }

    let began = Instant::now();
    let mut messages = recording
        .messages
        .iter()
        .filter(|sent| kind == Kind::Relay || !sent.is_pong)
        .peekable();
    let mut players = [first, second];
    let mut timer = std::pin::pin!(sleep_until(began));
    loop {
        let [first, second] = &mut players;
        let (seat, bytes) = tokio::select! {
            biased;
            bytes = first.receive() => (0, bytes?),
            bytes = second.receive() => (1, bytes?),
            () = &mut timer, if messages.peek().is_some() => {
                while let Some(sent) = messages.next_if(|sent| began + sent.time <= Instant::now()) {
                    players[1 - sent.seat].awaited.push_back(Instant::now());
                    players[sent.seat].send(sent.bytes.clone()).await?;
                }
                if let Some(next) = messages.peek() {
                    timer.as_mut().reset(began + next.time);
                }
                continue;
            }
        };
        if kind == Kind::Relay {
            players[seat].note_arrival();
        } else if players[seat].take_in(seat, &bytes).await? {
            break;
        }
    }
    for player in &mut players {
        player.send(encode(&ClientMessage::Leave)).await?;
    }
    Ok(())
}
