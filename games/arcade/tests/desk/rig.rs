//! Runs the real program through a script on a private desktop. `xtask/desk/README.md` has the steps.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_afterglow");

/// Steps that wait for the program to be ready for input.
pub const STARTED: &str = "wait-window; wait-stderr 'first frame'; sleep 0.7";

/// Each way to a window: a back end, and what to run before the program.
pub const PRESENTERS: [(&str, &str); 3] = [
    ("vulkan", ""),
    ("vulkan", "export AFTERGLOW_SWAP_CHAIN=1"),
    ("gl", ""),
];

pub struct Desk {
    folder: TempDir,
    pub pads: usize,
    pub audio: bool,
    pub backend: &'static str,
    /// Shell commands to run before the program, in its own process.
    pub before: &'static str,
    pub data: PathBuf,
    /// Whether it runs beside another desk, rather than wait its turn.
    pub is_guest: bool,
    /// Whether the program is told to open a small window, which is quick to draw.
    pub has_fixed_size: bool,
}

impl Desk {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            data: folder.path().join("data"),
            folder,
            pads: 0,
            audio: false,
            backend: "vulkan",
            before: "",
            is_guest: false,
            has_fixed_size: true,
        }
    }

    pub fn with_pads(pads: usize) -> Self {
        Self {
            pads,
            ..Self::new()
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Plays a script, closes the window, and returns the log.
    #[track_caller]
    pub fn play(&self, arguments: &str, script: &str) -> String {
        self.run(arguments, &format!("{STARTED}; {script}; close; wait-exit"))
    }

    /// Steps may be parted by semicolons as well as by lines.
    #[track_caller]
    pub fn run(&self, arguments: &str, script: &str) -> String {
        // Software rendering takes every core, and two at once would starve each other.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = if self.is_guest {
            None
        } else {
            Some(ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner))
        };

        fs::write(self.path("script"), script.replace(';', "\n")).unwrap();
        let mut desk =
            Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../xtask/desk/desk.py"));
        desk.current_dir(&self.folder)
            // A stray press on HOST must not open a port to the network.
            .env("CELLBLOCK_ADDR", "127.0.0.1:0")
            .env("RUST_LOG", "afterglow=info")
            .env("WGPU_BACKEND", self.backend);
        desk.args(["--pads", &self.pads.to_string(), "--rumble", "rumble.txt"])
            .args(if self.audio {
                &["--audio", "sound.wav"][..]
            } else {
                &[]
            });
        desk.args([
            "script",
            "--",
            "sh",
            "-c",
            &format!("{}\nexec \"$0\" \"$@\"", self.before),
        ]);
        desk.args([PROGRAM, "--data-dir"]).arg(&self.data);
        desk.args(if arguments.contains("--size") || !self.has_fixed_size {
            &[][..]
        } else {
            &["--size", "800x450"]
        })
        .args(arguments.split_whitespace());
        let output = desk
            .output()
            .expect("xtask/desk/desk.py needs python3; `cargo xtask test` installs it");
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "{log}");
        log
    }

    /// The end state of each stored replay, oldest first. Each must verify.
    #[track_caller]
    pub fn replays(&self) -> Vec<Value> {
        let mut files: Vec<_> = fs::read_dir(self.data.join("replays"))
            .unwrap()
            .map(|file| file.unwrap().path())
            .collect();
        files.sort();
        let end_state = |file: &PathBuf| {
            let output = Command::new(PROGRAM)
                .arg("replay")
                .arg(file)
                .arg("--json")
                .output()
                .unwrap();
            assert!(
                output.status.success() && output.stderr.is_empty(),
                "{}",
                String::from_utf8_lossy(&output.stderr)
            );
            serde_json::from_slice(&output.stdout).unwrap()
        };
        files.iter().map(end_state).collect()
    }

    pub fn stored(&self, file: &str) -> String {
        fs::read_to_string(self.data.join(file)).unwrap()
    }

    /// The recorded sound's peak, where 1 is full scale.
    pub fn loudest(&self) -> f32 {
        let samples = hound::WavReader::open(self.path("sound.wav"))
            .unwrap()
            .into_samples::<i16>();
        samples
            .map(|sample| f32::from(sample.unwrap()).abs() / 32768.0)
            .fold(0.0, f32::max)
    }
}

/// Steps that tap a pad's buttons one after another.
pub fn taps(pad: usize, buttons: &str) -> String {
    buttons
        .split_whitespace()
        .map(|button| format!("pad-tap {pad} {button}; sleep 0.12;"))
        .collect()
}

/// Steps that tap keys one after another.
pub fn keys(keys: &str) -> String {
    keys.split_whitespace()
        .map(|key| format!("key {key}; sleep 0.08;"))
        .collect()
}

/// A step that waits until a run of a game has passed its countdown.
pub fn playing(game: &str) -> String {
    format!("wait-stderr '{game} \\w+ is being played';")
}
