//! A player that another program steers, through the Tetris Bot Protocol.

use afterglow_core::{BotLink, Input, Json, Received, TICK_RATE, json, ticks};

use super::executor::MoveExecutor;
use super::pace::Pace;
use super::position::Choice;
use super::skill::Skill;
use super::tbp::{self, FromBot, Randomizer, ToBot};
use crate::score::Spin;
use crate::{Field, Piece, Well};

/// Seconds of play that a bot may take to get ready, and then to come up with each move.
const SECONDS_TO_START: u32 = 10;
const SECONDS_PER_MOVE: u32 = 5;
/// The wait between a new position and the question, and between questions.
const THINKING: u32 = ticks(100);

/// What a bot's next move depends on, apart from the queue.
#[derive(Clone, Copy, PartialEq)]
struct Position {
    pieces: u32,
    field: Field,
}

#[derive(Clone, Copy, PartialEq)]
enum Talk {
    Greeting,
    Ready,
    /// An answer is due. It is no use if the position has changed since the question.
    Asked {
        stale: bool,
    },
    Over,
}

/// An outside bot in a well's seat.
pub struct OutsideBot {
    link: Box<dyn BotLink>,
    talk: Talk,
    executor: MoveExecutor,
    /// Whether the bot has been started and not stopped since, and so is searching.
    is_searching: bool,
    /// The position being played. Without one, the bot is to be started again.
    position: Option<Position>,
    /// The position whose time the executor is keeping.
    timed: Option<Position>,
    choice: Option<Choice>,
    /// What the bot believes that its move leads to, and what it then holds.
    expected: Option<(Position, Option<Piece>)>,
    /// How many pieces the bot has been told of.
    revealed: u32,
    /// Ticks until the next question, and since the last move that could be played.
    wait: u32,
    silence: u32,
    complaint: &'static str,
}

impl OutsideBot {
    /// A bot whose program has just been started.
    pub fn new(link: Box<dyn BotLink>) -> Self {
        Self {
            link,
            talk: Talk::Greeting,
            executor: MoveExecutor::new(Pace::steady(Skill::of_level(10).pace)),
            is_searching: false,
            position: None,
            timed: None,
            choice: None,
            expected: None,
            revealed: 0,
            wait: 0,
            silence: 0,
            complaint: "it never said that it was ready",
        }
    }

    /// Has its pieces placed at another pace than that of level 10.
    pub fn set_pace(&mut self, pace: Pace) {
        self.executor = MoveExecutor::new(pace);
    }

    /// What to hold in the coming tick, or why the bot forfeits.
    pub fn input(&mut self, well: &Well) -> Result<Input, &'static str> {
        self.play(well).inspect_err(|_| {
            self.talk = Talk::Over;
            self.is_searching = false;
            self.link.close();
        })
    }

    /// Tells the bot that the match is over.
    pub fn finish(&mut self) {
        if std::mem::replace(&mut self.talk, Talk::Over) != Talk::Over {
            self.stop();
            self.send(ToBot::Quit);
        }
    }

    /// Stops the bot's search, which would otherwise grow without limit. A move that has been chosen
    /// is still played out.
    pub fn pause(&mut self) {
        self.stop();
        if self.choice.is_none() {
            self.position = None;
        }
    }

    fn send(&mut self, message: ToBot) {
        self.link.send(json!(message));
    }

    fn stop(&mut self) {
        if std::mem::take(&mut self.is_searching) {
            self.send(ToBot::Stop);
        }
    }

    fn play(&mut self, well: &Well) -> Result<Input, &'static str> {
        self.executor.tick();
        self.silence += 1;
        let patience = if self.talk == Talk::Greeting {
            SECONDS_TO_START
        } else {
            SECONDS_PER_MOVE
        };
        if self.silence > patience * TICK_RATE {
            return Err(self.complaint);
        }
        if self.talk != Talk::Greeting {
            self.follow(well);
        }
        // One message a tick, so that a flood cannot hold up a frame.
        match self.link.receive() {
            Received::Message(message) => self.hear(well, &message)?,
            Received::Closed => return Err("its program has ended"),
            _ => {}
        }
        self.wait = self.wait.saturating_sub(1);
        if self.choice.is_some() {
            self.silence = 0;
            return Ok(self.work(well));
        }
        if self.talk == Talk::Ready && self.position.is_some() && self.wait == 0 {
            self.send(ToBot::Suggest);
            self.talk = Talk::Asked { stale: false };
        }
        Ok(Input::default())
    }

    /// The next press of the chosen move, unless gravity has spoilt it.
    fn work(&mut self, well: &Well) -> Input {
        if let Some(input) = self.executor.work(well, self.choice) {
            return input;
        }
        if well.hold_allowed && !well.can_hold() {
            // The protocol cannot say that hold is spent, so the bot might offer only moves that need it.
            self.choice = well.piece().map(|pose| Choice {
                hold: false,
                pose: well.field().landing(pose),
                spin: Spin::None,
            });
        } else {
            self.position = None;
        }
        Input::default()
    }

    /// Tells the bot of a new position: by its new pieces if it foresaw the rest, and otherwise whole.
    fn follow(&mut self, well: &Well) {
        let position = Position {
            pieces: well.stats.pieces,
            field: *well.field(),
        };
        if self.position == Some(position) {
            return;
        }
        let revealed = well.queue().revealed();
        if self.expected.take() == Some((position, well.held())) && self.is_searching {
            let new = revealed.saturating_sub(self.revealed) as usize;
            for piece in well.previews().iter().rev().take(new).rev() {
                self.send(ToBot::NewPiece { piece: *piece });
            }
        } else {
            self.stop();
            self.send(ToBot::start(well));
            self.is_searching = true;
        }
        if let Talk::Asked { stale } = &mut self.talk {
            *stale = true;
        }
        self.position = Some(position);
        self.choice = None;
        self.revealed = revealed;
        self.wait = if self.link.is_waited_for() {
            0
        } else {
            THINKING
        };
        // A piece that has to be asked about again has no more time for that.
        if self.timed.replace(position) != Some(position) {
            self.executor.start_piece();
        }
    }

    fn hear(&mut self, well: &Well, message: &Json) -> Result<(), &'static str> {
        match (FromBot::read(message), self.talk) {
            (FromBot::Info, Talk::Greeting) => self.send(ToBot::Rules {
                randomizer: Randomizer::SevenBag,
            }),
            (FromBot::Error, Talk::Greeting) => return Err("it does not play by these rules"),
            (FromBot::Ready, Talk::Greeting) => {
                self.talk = Talk::Ready;
                self.silence = 0;
                self.complaint = "it has stopped answering";
            }
            (FromBot::Suggestion { moves }, Talk::Asked { stale }) => {
                self.talk = Talk::Ready;
                if !stale {
                    self.consider(well, &moves.unwrap_or_default());
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Plays the first move that can be played. With none, the bot will be asked again.
    fn consider(&mut self, well: &Well, moves: &[Json]) {
        // Each costs a search, and a frame has time for only so many.
        const MAX_MOVES: usize = 16;
        let found = moves
            .iter()
            .take(MAX_MOVES)
            .find_map(|one| Some((one, tbp::playable(well, one)?)));
        let Some((suggested, choice)) = found else {
            self.complaint = if moves.is_empty() {
                "it suggests no move"
            } else {
                "its moves cannot be played"
            };
            self.wait = THINKING;
            return;
        };
        let mut field = *well.field();
        field.place(choice.pose);
        field.clear();
        let held = if choice.hold {
            well.piece().map(|pose| pose.piece)
        } else {
            well.held()
        };
        self.expected = Some((
            Position {
                pieces: well.stats.pieces + 1,
                field,
            },
            held,
        ));
        self.choice = Some(choice);
        self.complaint = "it has stopped answering";
        self.send(ToBot::Play { chosen: suggested });
    }
}

impl Drop for OutsideBot {
    fn drop(&mut self) {
        self.finish();
    }
}
