//! Outside bots as child processes, spoken to in lines of JSON.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use afterglow_core::{BotLink, Json, Launcher, Received};

use super::quirks;

/// A longer line is no message of a bot's, and is passed over in pieces.
const LONGEST_LINE: u64 = 1 << 20;
/// A bot that floods us has to wait once this many messages are unread.
const MOST_UNREAD: usize = 16;
/// How long a bot has to end by itself.
const GRACE: Duration = Duration::from_millis(100);

/// Splits a command into words as a shell would, and starts it without one.
pub struct ProcessLauncher;

impl Launcher for ProcessLauncher {
    fn launch(&self, command: &str) -> Result<Box<dyn BotLink>, String> {
        let words = split_command(command, std::path::MAIN_SEPARATOR)?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        let mut process = quirks::without_console(&mut Command::new(program))
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|cause| cause.to_string())?;
        let stdin = process.stdin.take().ok_or("it has no input")?;
        let stdout = process.stdout.take().ok_or("it has no output")?;

        // A pipe can block, so each has a thread.
        let (outbox, unsent) = mpsc::channel();
        let (received, inbox) = mpsc::sync_channel(MOST_UNREAD);
        thread::spawn(move || write_messages(stdin, &unsent));
        thread::spawn(move || read_messages(stdout, &received));
        Ok(Box::new(ProcessLink {
            process,
            outbox,
            inbox,
        }))
    }
}

/// Where a backslash parts the folders of a path, it escapes nothing.
fn split_command(command: &str, path_separator: char) -> Result<Vec<String>, String> {
    // No command can hold a zero, so that stands in for the separator meanwhile.
    let words = shell_words::split(&command.replace(path_separator, "\0"))
        .map_err(|cause| cause.to_string())?;
    Ok(words
        .iter()
        .map(|word| word.replace('\0', &path_separator.to_string()))
        .collect())
}

fn write_messages(mut stdin: ChildStdin, messages: &Receiver<Json>) {
    for message in messages {
        if stdin.write_all(format!("{message}\n").as_bytes()).is_err() {
            return;
        }
    }
}

fn read_messages(stdout: ChildStdout, messages: &SyncSender<Json>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let read = stdout
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line);
        if !read.is_ok_and(|length| length > 0) {
            return;
        }
        if let Ok(message) = String::from_utf8_lossy(&line).parse()
            && messages.send(message).is_err()
        {
            return;
        }
    }
}

struct ProcessLink {
    process: Child,
    outbox: Sender<Json>,
    inbox: Receiver<Json>,
}

impl BotLink for ProcessLink {
    fn send(&mut self, message: Json) {
        // A program that has gone shows in `receive`.
        self.outbox.send(message).ok();
    }

    fn receive(&mut self) -> Received {
        match self.inbox.try_recv() {
            Ok(message) => Received::Message(message),
            Err(TryRecvError::Empty) => Received::Nothing,
            Err(TryRecvError::Disconnected) => Received::Closed,
        }
    }

    fn close(&mut self) {
        self.process.kill().ok();
    }
}

impl Drop for ProcessLink {
    fn drop(&mut self) {
        let deadline = Instant::now() + GRACE;
        while matches!(self.process.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
        self.close();
        self.process.wait().ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes_in_any_quotes_or_none() {
        let words = split_command(r#"C:\bots\x.exe "C:\My bots\" '\\host\book'"#, '\\').unwrap();
        assert_eq!(words, [r"C:\bots\x.exe", r"C:\My bots\", r"\\host\book"]);
        assert_eq!(
            split_command(r"./my\ bot -v", '/').unwrap(),
            ["./my bot", "-v"]
        );
    }
}
