//! The command line's grammar.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use afterglow_engine::{Contender, Options, Quality, Source};
use afterglow_net::protocol::tidy_code;
use afterglow_net::{AddressError, ServerAddress};
use afterglow_server::{Config, listen_address};
use clap::{Args, Parser, Subcommand};

// HOST in the menus honours these, as `serve` does.
const ADDRESS_VARIABLE: &str = "CELLBLOCK_ADDR";
const WEB_DIR_VARIABLE: &str = "CELLBLOCK_WEB_DIR";

/// A neon desktop arcade. With no command, it opens on its front screen.
#[derive(Parser)]
#[command(name = "afterglow", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub anywhere: Anywhere,
}

#[derive(Args)]
#[command(next_help_heading = "Anywhere")]
pub struct Anywhere {
    /// auto, high, medium or low; auto:high names where auto starts
    #[arg(long, global = true)]
    quality: Option<Quality>,
    /// The size of the window or picture, such as 1280x720
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Fill the screen
    #[arg(long, global = true)]
    fullscreen: bool,
    /// Do not wait for the display
    #[arg(long, global = true)]
    no_vsync: bool,
    /// Where settings, scores and replays are kept
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a game with no menus
    Play(Play),
    /// Run a server for Cellblock online
    Serve(Serve),
    /// Play or watch Cellblock on a server
    Join(Join),
    /// Play scenarios with no window, and print each end state as a line of JSON
    Run(Run),
    /// Play two bots against each other at Cellblock with no window, and print the score
    Duel(Duel),
    /// Watch a replay, or check it with no window
    Replay(Replay),
    /// Check level files and LBreakout sets
    Levels(Levels),
    /// Show the adapter, preset, sound device, pads and folders
    Doctor,
    /// Measure frame times
    Bench(Bench),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(hide = true)]
    Man,
}

#[derive(Args)]
pub struct Play {
    /// blocks, cellblock or breakout
    #[arg(required_unless_present = "scenario")]
    pub game: Option<String>,
    /// One of the game's modes
    #[arg(long)]
    pub mode: Option<String>,
    /// The same seed gives the same luck
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set an option of the mode, or of every seat
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting)]
    pub options: Vec<(String, String)>,
    /// Who plays: keys, wasd, arrows, pad, cpu:LEVEL or tbp:COMMAND
    #[arg(long, value_name = "SEAT,SEAT", value_delimiter = ',', value_parser = seat)]
    pub players: Vec<Contender>,
    /// Take over where a scenario ends
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "mode", "seed", "options", "players"])]
    pub scenario: Option<PathBuf>,
}

#[derive(Args)]
pub struct Serve {
    /// Where to listen: HOST:PORT, or :PORT for every address. Port 0 takes a free one
    #[arg(long, env = ADDRESS_VARIABLE, default_value = ":8080", value_parser = listen_address)]
    pub addr: SocketAddr,
    /// Serve the browser client from this folder, in place of any that is built in
    #[arg(long, env = WEB_DIR_VARIABLE, value_name = "DIR")]
    pub web_dir: Option<PathBuf>,
    /// Share rooms and the queue with other nodes through Redis or Valkey: redis://HOST:PORT
    #[arg(long, value_name = "URL")]
    pub redis: Option<String>,
    /// This node's name among the others
    #[arg(long, value_name = "NAME")]
    pub node: Option<String>,
    /// Where players reach this node, if not where it listens
    #[arg(long, value_name = "URL")]
    pub public_url: Option<ServerAddress>,
    /// Let the pages of another site play here: https://HOST
    #[arg(long, value_name = "ORIGIN")]
    pub allow_origin: Vec<ServerAddress>,
    /// Serve Prometheus metrics at this address
    #[arg(long, value_name = "ADDR", value_parser = listen_address)]
    pub metrics_addr: Option<SocketAddr>,
    /// The most players and watchers at once
    #[arg(long, value_name = "N", default_value_t = Config::DEFAULT_MAX_SOCKETS)]
    pub max_sockets: usize,
    /// The most of them from one address
    #[arg(long, value_name = "N", default_value_t = Config::DEFAULT_MAX_SOCKETS_PER_ADDRESS)]
    pub max_sockets_per_address: usize,
    /// Believe X-Forwarded-For from the proxy at this address
    #[arg(long, value_name = "IP")]
    pub trusted_proxy: Vec<IpAddr>,
}

#[derive(Args)]
pub struct Join {
    /// The address that `serve` printed, a room's link, or HOST:PORT
    pub url: ServerAddress,
    /// What the first seat is called
    #[arg(long, value_name = "HANDLE")]
    pub name: Option<String>,
    /// yard or tournament: the mode to queue for, or that a new room starts with
    #[arg(long)]
    pub mode: Option<String>,
    /// Join or make this room, and do not queue
    #[arg(long, value_name = "CODE", value_parser = room_code)]
    pub room: Option<String>,
    /// Get ready once the room has this many seats
    #[arg(long, value_name = "SEATS", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=4))]
    pub wait: u8,
    /// Who plays here: keys, wasd, arrows, pad, cpu:LEVEL or tbp:COMMAND
    #[arg(long, value_name = "SEAT,SEAT", value_delimiter = ',', value_parser = seat)]
    pub players: Vec<Contender>,
    /// Take no seat
    #[arg(long, conflicts_with = "players")]
    pub watch: bool,
    /// Open no window: play one match, and print its end state
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Run {
    /// Scenario files
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Save a picture of the last scenario's end
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// Save the last scenario as a replay
    #[arg(long, value_name = "REPLAY")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct Duel {
    /// cpu:LEVEL or tbp:COMMAND
    #[arg(required = true, num_args = 2, action = clap::ArgAction::Set, value_name = "SEAT", value_parser = bot_seat)]
    pub seats: Vec<Contender>,
    /// The rules to play by
    #[arg(long, default_value = "tournament", value_parser = ["tournament", "yard"], ignore_case = true)]
    pub mode: String,
    /// Set an option of the mode, or of both seats
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting)]
    pub options: Vec<(String, String)>,
    /// The rounds to play. Each is undecided after five minutes of play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub rounds: u32,
    /// The seed of the first round. Each later one has the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The milliseconds that an outside bot has for each move
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = clap::value_parser!(u32).range(0..=60_000))]
    pub think: u32,
}

#[derive(Args)]
pub struct Replay {
    /// A replay file
    pub file: PathBuf,
    /// Check it, and print its end state
    #[arg(long)]
    pub json: bool,
    /// Judge each move, and print each player's accuracy and notes as JSON
    #[arg(long, conflicts_with_all = ["json", "at", "screenshot", "gif"])]
    pub review: bool,
    /// Print the first seat's game as a fumen, a page for each piece
    #[arg(long, conflicts_with_all = ["json", "review", "screenshot", "gif"])]
    pub fumen: bool,
    /// Stop at this tick; there are 120 in a second
    #[arg(long, value_name = "TICK")]
    pub at: Option<u32>,
    /// Save a picture
    #[arg(long, value_name = "PNG")]
    pub screenshot: Option<PathBuf>,
    /// Save an animation of up to two minutes
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Begin the animation at this tick
    #[arg(long, value_name = "TICK", requires = "gif")]
    pub from: Option<u32>,
}

#[derive(Args)]
pub struct Levels {
    /// Files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Print a line of JSON for each set
    #[arg(long)]
    pub json: bool,
    /// Have the CPU player clear each level
    #[arg(long)]
    pub play_through: bool,
}

#[derive(Args)]
pub struct Bench {
    /// empty, sprites:N, GAME or GAME:replayed; all of them if none is named
    #[arg(value_name = "WORKLOAD")]
    pub workloads: Vec<String>,
    /// Print a line of JSON for each
    #[arg(long)]
    pub json: bool,
    /// Frames to measure in each
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,
    /// Draw with no window
    #[arg(long)]
    pub offscreen: bool,
}

impl Anywhere {
    pub fn options(self) -> Options {
        let mut options = Options::default();
        options.quality = self.quality;
        options.size = self.size;
        options.fullscreen = self.fullscreen;
        options.no_vsync = self.no_vsync;
        options.data_dir = self.data_dir;
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        options.host_address = variable(ADDRESS_VARIABLE).map(|text| text.to_string_lossy().into());
        options.web_dir = variable(WEB_DIR_VARIABLE).map(PathBuf::from);
        options
    }
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=8192).contains(side));
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected a width and a height from 1 to 8192, such as 1280x720")
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.trim().into(), value.into()))
        .ok_or("expected KEY=VALUE")
}

fn room_code(text: &str) -> Result<String, AddressError> {
    tidy_code(text).ok_or(AddressError::Code)
}

fn seat(text: &str) -> Result<Contender, &'static str> {
    let (kind, rest) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
    match (kind.to_lowercase().as_str(), rest, rest.parse()) {
        ("keys", "", _) => Ok(Contender::Person(Source::Keys)),
        ("wasd", "", _) => Ok(Contender::Person(Source::Wasd)),
        ("arrows", "", _) => Ok(Contender::Person(Source::Arrows)),
        ("pad", "", _) => Ok(Contender::Person(Source::NextPad)),
        ("cpu", _, Ok(level @ 1..=11)) => Ok(Contender::Cpu(level)),
        ("tbp", command, _) if !command.is_empty() => Ok(Contender::Outside(command.into())),
        _ => Err(
            "expected keys, wasd, arrows, pad, tbp:COMMAND, or cpu:LEVEL with a level from 1 to 10, or 11 in Cellblock",
        ),
    }
}

fn bot_seat(text: &str) -> Result<Contender, &'static str> {
    match seat(text) {
        Ok(Contender::Person(_)) | Err(_) => {
            Err("expected cpu:LEVEL or tbp:COMMAND, with a level from 1 to 11")
        }
        bot => bot,
    }
}
