//! A link to an outside bot that holds up the game while the bot thinks.

use std::thread::sleep;
use std::time::{Duration, Instant};

use afterglow_core::{BotLink, Json, Launcher, Received};
use afterglow_engine::ProcessLauncher;

/// A bot that has not answered by then is waited for no more, and soon forfeits.
const PATIENCE: Duration = Duration::from_secs(10);
const POLL_EVERY: Duration = Duration::from_micros(100);

/// Starts bots that each have this long for a move.
pub struct WaitingLauncher(pub Duration);

struct WaitingLink {
    link: Box<dyn BotLink>,
    think: Duration,
    /// While an answer is due, when the wait for it ends.
    deadline: Option<Instant>,
}

impl Launcher for WaitingLauncher {
    fn launch(&self, command: &str) -> Result<Box<dyn BotLink>, String> {
        Ok(Box::new(WaitingLink {
            link: ProcessLauncher.launch(command)?,
            think: self.0,
            // A bot begins by saying what it is.
            deadline: Some(Instant::now() + PATIENCE),
        }))
    }
}

impl BotLink for WaitingLink {
    fn send(&mut self, message: Json) {
        if message["type"] == "suggest" {
            sleep(self.think);
        }
        if matches!(message["type"].as_str(), Some("rules" | "suggest")) {
            self.deadline = Some(Instant::now() + PATIENCE);
        }
        self.link.send(message);
    }

    fn receive(&mut self) -> Received {
        let Some(deadline) = self.deadline.take() else {
            return self.link.receive();
        };
        while Instant::now() < deadline {
            match self.link.receive() {
                Received::Nothing => sleep(POLL_EVERY),
                Received::Message(message) if !is_an_answer(&message) => {}
                answer => return answer,
            }
        }
        Received::Nothing
    }

    fn is_waited_for(&self) -> bool {
        true
    }

    fn close(&mut self) {
        self.link.close();
    }
}

/// The protocol has both sides ignore every other message.
fn is_an_answer(message: &Json) -> bool {
    matches!(
        message["type"].as_str(),
        Some("info" | "ready" | "error" | "suggestion")
    )
}
