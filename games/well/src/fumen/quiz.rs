//! A quiz: a comment that names the held piece and the queue, and is used up as pieces lock.

use std::fmt;

use crate::Piece;

/// The pieces of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quiz {
    /// The piece in the hold box.
    pub held: Option<Piece>,
    /// The piece in play, and those that follow it.
    pub queue: Vec<Piece>,
}

impl Quiz {
    /// The quiz that a comment starts with, if it does, and what stands after its `;`.
    pub(super) fn parse(comment: &str) -> Option<(Self, &str)> {
        let (quiz, rest) = comment.split_once(';').unwrap_or((comment, ""));
        let (held, queue) = quiz.strip_prefix("#Q=")?.split_once(']')?;
        let held = Piece::parse_all(held.trim().strip_prefix('[')?).ok()?;
        let (in_play, next) = queue.trim().strip_prefix('(')?.split_once(')')?;
        let queue = Piece::parse_all(&format!("{in_play}{next}")).ok()?;
        let quiz = Self {
            held: held.first().copied(),
            queue,
        };
        (held.len() < 2).then_some((quiz, rest))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.held.is_none() && self.queue.is_empty()
    }

    /// Takes out a piece that has locked. One that could not have been played changes nothing.
    pub(super) fn spend(&mut self, piece: Piece) {
        if self.queue.first() == Some(&piece) {
            self.queue.remove(0);
        } else if self.held == Some(piece) {
            self.held = None;
            if !self.queue.is_empty() {
                self.held = Some(self.queue.remove(0));
            }
        } else if self.held.is_none() && self.queue.get(1) == Some(&piece) {
            self.held = Some(self.queue[0]);
            self.queue.drain(..2);
        }
        if self.queue.is_empty() {
            self.queue.extend(self.held.take());
        }
    }
}

impl fmt::Display for Quiz {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let queue = Piece::spell(self.queue.clone());
        let (in_play, next) = queue.split_at(queue.len().min(1));
        let held = Piece::spell(self.held);
        write!(formatter, "#Q=[{held}]({in_play}){next}")
    }
}
