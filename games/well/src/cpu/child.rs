//! Another program, spoken to in lines of JSON. Nothing here waits for it while it is in play.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use afterglow_core::Json;

/// A longer line is no message of the protocol, and is passed over in pieces.
const LONGEST_LINE: u64 = 1 << 20;

pub(super) struct Child {
    process: process::Child,
    outbox: Sender<Json>,
    inbox: Receiver<Json>,
}

impl Child {
    /// Splits a command into words as a shell would, and starts it without one.
    pub fn start(command: &str) -> Result<Self, String> {
        let words = shell_words::split(command).map_err(|cause| cause.to_string())?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        let started = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut process = started.map_err(|cause| cause.to_string())?;
        let (mut input, output) = process
            .stdin
            .take()
            .zip(process.stdout.take())
            .ok_or("it has no pipes")?;
        let ((outbox, to_write), (read, inbox)) = (mpsc::channel::<Json>(), mpsc::sync_channel(16));
        thread::spawn(move || {
            to_write
                .iter()
                .try_for_each(|message| input.write_all(format!("{message}\n").as_bytes()))
        });
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
            {
                if String::from_utf8_lossy(&line)
                    .parse::<Json>()
                    .is_ok_and(|message| read.send(message).is_err())
                {
                    break;
                }
                line.clear();
            }
        });
        Ok(Self {
            process,
            outbox,
            inbox,
        })
    }

    pub fn send(&self, message: Json) {
        // A program that has gone shows in `receive`.
        self.outbox.send(message).ok();
    }

    pub fn receive(&self) -> Result<Json, TryRecvError> {
        self.inbox.try_recv()
    }

    /// Gives it a moment to end by itself.
    pub fn linger(&mut self) {
        for _ in 0..20 {
            if matches!(self.process.try_wait(), Ok(None)) {
                thread::sleep(Duration::from_millis(5));
            }
        }
    }

    pub fn kill(&mut self) {
        self.process.kill().ok();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
        self.process.wait().ok();
    }
}
