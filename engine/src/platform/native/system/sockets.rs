//! WebSockets that never make a frame wait: each has a thread of its own.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use afterglow_net::protocol::MAX_MESSAGE_BYTES;
use afterglow_net::{Dialer, Millis, Socket, SocketEvent};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

/// Past this many messages that nobody has taken, a socket is not read.
const MOST_UNREAD: usize = 256;
const SEND_WITHIN: Duration = Duration::from_secs(5);
/// The time that a socket gets to say goodbye, which the end of the program waits for.
const CLOSE_WITHIN: Duration = Duration::from_millis(500);

/// The system's sockets and clock.
pub struct ThreadDialer {
    started: Instant,
    threads: RefCell<Vec<JoinHandle<()>>>,
}

impl Default for ThreadDialer {
    fn default() -> Self {
        Self {
            started: Instant::now(),
            threads: RefCell::default(),
        }
    }
}

impl Dialer for ThreadDialer {
    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    fn dial(&self, url: &str) -> Box<dyn Socket> {
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let (events, incoming) = mpsc::channel(MOST_UNREAD);
        let url = url.to_owned();
        let spawned = std::thread::Builder::new()
            .name("socket".into())
            .spawn(move || {
                let result = match tokio::runtime::Builder::new_current_thread()
                    .enable_all()
                    .build()
                {
                    Ok(runtime) => runtime.block_on(carry_messages(&url, to_send, &events)),
                    Err(cause) => Err(cause.into()),
                };
                let reason = describe(&result.err().unwrap_or(Error::ConnectionClosed));
                events.blocking_send(SocketEvent::Closed(reason)).ok();
            });
        let mut threads = self.threads.borrow_mut();
        threads.retain(|thread| !thread.is_finished());
        threads.extend(spawned.ok());
        Box::new(ThreadSocket { outgoing, incoming })
    }
}

impl Drop for ThreadDialer {
    /// Without its last message, a server would wait a quarter of a minute for the player who quit.
    fn drop(&mut self) {
        let deadline = Instant::now() + CLOSE_WITHIN;
        while Instant::now() < deadline
            && !self.threads.get_mut().iter().all(JoinHandle::is_finished)
        {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

struct ThreadSocket {
    outgoing: mpsc::UnboundedSender<Vec<u8>>,
    incoming: mpsc::Receiver<SocketEvent>,
}

impl Socket for ThreadSocket {
    fn send(&mut self, message: Vec<u8>) {
        self.outgoing.send(message).ok();
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        self.incoming.try_recv().ok()
    }
}

/// It returns when either end has closed.
async fn carry_messages(
    url: &str,
    mut to_send: mpsc::UnboundedReceiver<Vec<u8>>,
    events: &mpsc::Sender<SocketEvent>,
) -> Result<(), Error> {
    let limits = WebSocketConfig::default()
        .read_buffer_size(MAX_MESSAGE_BYTES)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let disable_nagle = true;
    let (mut socket, _) = tokio::select! {
        opened = tokio_tungstenite::connect_async_with_config(url, Some(limits), disable_nagle) => opened?,
        () = events.closed() => return Ok(()),
    };
    events.send(SocketEvent::Opened).await.ok();
    loop {
        tokio::select! {
            biased;
            message = to_send.recv() => {
                let Some(bytes) = message else {
                    break;
                };
                let sent = timeout(SEND_WITHIN, socket.send(Message::binary(bytes))).await;
                sent.map_err(|_| Error::Io(ErrorKind::TimedOut.into()))??;
            }
            message = socket.next() => {
                if let Message::Binary(bytes) = message.ok_or(Error::ConnectionClosed)?? {
                    events.send(SocketEvent::Message(bytes.into())).await.ok();
                }
            }
        }
    }
    // Closing with input unread resets the connection, and the server may lose the last message.
    let closing = async {
        socket.close(None).await.ok();
        while let Some(Ok(_)) = socket.next().await {}
    };
    timeout(CLOSE_WITHIN, closing).await.ok();
    Ok(())
}

fn describe(error: &Error) -> String {
    match error {
        Error::Io(cause) if cause.kind() == ErrorKind::ConnectionRefused => {
            "nothing answers there".into()
        }
        Error::Io(cause) if cause.kind() == ErrorKind::InvalidData => {
            format!("the secure connection failed ({cause})")
        }
        Error::Io(cause) => cause.to_string(),
        Error::Http(response) => format!(
            "it answers {}, and not as an Afterglow server",
            response.status()
        ),
        Error::ConnectionClosed | Error::AlreadyClosed => "it closed the connection".into(),
        Error::Tls(cause) => format!("the secure connection failed ({cause})"),
        _ => "it does not answer as an Afterglow server".into(),
    }
}
