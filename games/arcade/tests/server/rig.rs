//! Processes that end with their test, and clients for a test to steer.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use afterglow::GAMES;
use afterglow_core::host::find_game;
use afterglow_core::{Input, Json, Seat};
use afterglow_engine::ThreadDialer;
use afterglow_net::protocol::{
    ClientMessage, Destination, Refusal, ServerMessage, VERSION, decode, encode,
};
use afterglow_net::{Connection, Wish};
use tempfile::{TempDir, tempdir};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const PROGRAM: &str = env!("CARGO_BIN_EXE_afterglow");
/// Nothing that a test waits for takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(240);

#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_done() {
        assert!(Instant::now() < deadline, "it did not happen");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

pub struct Process(pub Child);

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let name = command.get_program().display().to_string();
        Self(command.spawn().unwrap_or_else(|cause| {
            panic!("cannot start {name}, which `cargo xtask test` installs: {cause}")
        }))
    }

    pub fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.0.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn kill(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }

    pub fn is_running(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> i32 {
        wait_until(|| !self.is_running());
        self.0.wait().unwrap().code().expect("it was killed")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn afterglow(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split_whitespace());
    for variable in [
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "CELLBLOCK_WEB_DIR",
        "RUST_LOG",
    ] {
        command.env_remove(variable);
    }
    command.env("CELLBLOCK_ADDR", "127.0.0.1:0");
    command
}

pub struct Server {
    pub process: Process,
    /// `HOST:PORT`.
    pub address: String,
    metrics: String,
}

impl Server {
    #[track_caller]
    pub fn start(arguments: &str) -> Self {
        let mut command = afterglow(&format!("serve --metrics-addr 127.0.0.1:0 {arguments}"));
        let mut process = Process::start(command.env("RUST_LOG", "error").stdout(Stdio::piped()));
        let mut lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        let mut next = |start: &str| {
            lines
                .next()
                .unwrap()
                .unwrap()
                .strip_prefix(start)
                .unwrap()
                .to_owned()
        };
        Self {
            address: next("listening on http://"),
            metrics: next("metrics on http://").replace("/metrics", ""),
            process,
        }
    }

    #[track_caller]
    pub fn metric(&self, name: &str) -> u64 {
        let (_, page) = get(&self.metrics, "/metrics");
        let value = page
            .lines()
            .find_map(|line| line.strip_prefix(&format!("afterglow_{name} ")));
        value
            .unwrap_or_else(|| panic!("no {name} in {page}"))
            .parse()
            .unwrap()
    }

    #[track_caller]
    pub fn wait_for(&self, metric: &str, value: u64) {
        wait_until(|| self.metric(metric) == value);
    }

    pub fn peak_memory_in_kib(&self) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).unwrap();
        let line = status
            .lines()
            .find(|line| line.starts_with("VmHWM"))
            .unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }
}

/// The status and the body. The path is sent exactly as it is written.
pub fn get(address: &str, path: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\nHost: {address}\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    (
        response[9..12].parse().unwrap(),
        response.split_once("\r\n\r\n").unwrap().1.into(),
    )
}

/// `afterglow join --json`, with a data folder of its own.
pub struct Join {
    pub process: Process,
    pub folder: TempDir,
}

pub struct Said {
    pub status: i32,
    pub end: Json,
    pub complaint: String,
}

impl Join {
    pub fn start(arguments: &str) -> Self {
        Self::with(arguments, |_| {})
    }

    pub fn with(arguments: &str, adjust: impl FnOnce(&mut Command)) -> Self {
        let folder = tempdir().unwrap();
        let mut command = afterglow(&format!("join --json --data-dir data {arguments}"));
        let file = |name| std::fs::File::create(folder.path().join(name)).unwrap();
        command
            .current_dir(&folder)
            .stdout(file("out"))
            .stderr(file("err"));
        adjust(&mut command);
        Self {
            process: Process::start(&mut command),
            folder,
        }
    }

    fn read(&self, file: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.folder.path().join(file)).unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_for_play(&mut self) {
        wait_until(|| {
            assert!(self.process.is_running(), "{}", self.read("err"));
            self.read("data/afterglow.log").contains("is being played")
        });
    }

    #[track_caller]
    pub fn finish(&mut self) -> Said {
        Said {
            status: self.process.exit_status(),
            end: self.read("out").parse().unwrap_or_default(),
            complaint: self.read("err"),
        }
    }

    /// The end state, without the keys that are this client's own. Its replay has to give the same.
    #[track_caller]
    pub fn verdict(&mut self, seats: &[usize]) -> Json {
        let mut said = self.finish();
        assert_eq!(said.status, 0, "{}", said.complaint);
        let end = said.end.as_object_mut().unwrap();
        assert_eq!(end.shift_remove("seats"), Some(seats.into()));
        assert_eq!(end.shift_remove("corrections"), Some(0.into()));
        assert_eq!(end.shift_remove("reconnects"), Some(0.into()));
        assert_eq!(self.replayed(), said.end);
        said.end
    }

    #[track_caller]
    pub fn replayed(&self) -> Json {
        let replays = std::fs::read_dir(self.folder.path().join("data/replays")).unwrap();
        let [replay] = &Vec::from_iter(replays.map(|file| file.unwrap().path()))[..] else {
            panic!("one match leaves one replay");
        };
        let output = afterglow("replay --json").arg(replay).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

/// A person, whose buttons a test presses.
pub struct Player {
    pub connection: Connection,
    ticks: u32,
    /// Whether they drop every piece at once, and so soon lose.
    pub is_reckless: bool,
}

impl Player {
    pub fn new(address: &str, destination: Destination) -> Self {
        let wish = Wish {
            cabinet: find_game(GAMES, "cellblock").unwrap(),
            destination,
            mode: String::new(),
            seats: vec![Seat::default()],
        };
        let mut connection = Connection::new(
            Rc::new(ThreadDialer::default()),
            address.parse().unwrap(),
            wish,
        );
        connection.client.get_ready_at(2);
        Self {
            connection,
            ticks: 0,
            is_reckless: false,
        }
    }

    #[track_caller]
    pub fn play_until(&mut self, mut is_done: impl FnMut(&Connection) -> bool) {
        let actions = find_game(GAMES, "cellblock").unwrap().info.actions;
        let hard_drop = *actions.iter().find(|action| action.name == "hard").unwrap();
        wait_until(|| {
            self.connection.update(&mut || {
                self.ticks += 1;
                [Input::default().with(hard_drop, self.is_reckless && self.ticks % 12 < 6); 4]
            });
            is_done(&self.connection)
        });
    }

    /// Returns the checksum of the match.
    #[track_caller]
    pub fn lose(&mut self) -> Json {
        self.is_reckless = true;
        self.play_until(|connection| {
            connection
                .client
                .latest()
                .is_some_and(|game| game.ending().is_some())
        });
        let game = self.connection.client.latest().unwrap();
        assert_eq!(game.ending(), Some(&afterglow_net::Ending::Verdict));
        game.result().report()["checksum"].clone()
    }
}

/// A bare WebSocket.
pub struct Raw(pub WebSocket<TcpStream>);

impl Raw {
    /// It fails with the HTTP status.
    pub fn open(address: &str, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{address}/ws").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().append(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(other) => panic!("{other}"),
        }
    }

    /// Opens a socket and makes a room, or fails with why it may not.
    pub fn enter(address: &str, headers: &[(&'static str, &str)]) -> Result<Self, Refusal> {
        let mut raw = Self::open(address, headers).unwrap();
        let rules = find_game(GAMES, "cellblock").unwrap().info.rules_version;
        raw.send(&ClientMessage::Hello {
            protocol: VERSION,
            game: "cellblock".into(),
            rules,
        });
        raw.send(&ClientMessage::Enter {
            destination: Destination::NewRoom,
            mode: String::new(),
            seats: Vec::new(),
        });
        match raw.read() {
            Some(ServerMessage::Welcome(_)) => Ok(raw),
            Some(ServerMessage::Refused(refusal)) => Err(refusal),
            other => panic!("{other:?}"),
        }
    }

    /// Returns whether the socket took it.
    pub fn send(&mut self, message: &ClientMessage) -> bool {
        self.0.send(Message::binary(encode(message))).is_ok()
    }

    pub fn read(&mut self) -> Option<ServerMessage> {
        decode(&self.0.read().ok()?.into_data())
    }

    /// Reads to the end of the connection, and returns why the server said that it ended.
    pub fn refusal(&mut self) -> Option<Refusal> {
        loop {
            if let ServerMessage::Refused(refusal) = self.read()? {
                return Some(refusal);
            }
        }
    }
}
