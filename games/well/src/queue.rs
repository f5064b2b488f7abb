//! The order of the pieces.

use std::sync::Arc;

use afterglow_core::Random;
use serde::Serialize;

use crate::Piece;

const LOOKAHEAD: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct PieceQueue {
    /// The pieces that the set-up puts first.
    #[serde(skip)]
    given: Arc<[Piece]>,
    /// Whether nothing comes after those.
    #[serde(skip)]
    is_finite: bool,
    drawn: u32,
    bags: bool,
    bag: [Piece; 7],
    random: Random,
    upcoming: [Piece; LOOKAHEAD],
}

impl PieceQueue {
    pub fn new(given: &[Piece], bags: bool, random: Random) -> Self {
        let mut queue = Self {
            given: given.into(),
            is_finite: false,
            drawn: 0,
            bags,
            bag: Piece::ALL,
            random,
            upcoming: [Piece::I; LOOKAHEAD],
        };
        queue.upcoming = [(); LOOKAHEAD].map(|()| queue.draw());
        queue
    }

    /// A queue of these pieces and no more.
    pub fn finite(pieces: &[Piece]) -> Self {
        Self {
            is_finite: true,
            ..Self::new(pieces, true, Random::new(0, 0))
        }
    }

    /// The pieces that a finite queue has yet to deal.
    pub fn rest(&self) -> Option<&[Piece]> {
        if !self.is_finite {
            return None;
        }
        self.given.get(self.drawn as usize - LOOKAHEAD..)
    }

    pub fn upcoming(&self) -> &[Piece] {
        let count = self.rest().map_or(LOOKAHEAD, <[Piece]>::len);
        &self.upcoming[..count.min(LOOKAHEAD)]
    }

    /// How many pieces have come into view so far.
    pub fn revealed(&self) -> u32 {
        self.drawn
    }

    /// What the piece after the previews may be, in an order that gives nothing away.
    pub fn left_in_bag(&self) -> impl Iterator<Item = Piece> {
        let place = (self.drawn as usize).saturating_sub(self.given.len()) % 7;
        Piece::ALL
            .into_iter()
            .filter(move |piece| self.bag[place..].contains(piece))
    }

    /// The pieces that will be dealt, for a few bags and up to the end of one.
    pub fn next_bags(&self) -> Vec<Piece> {
        if let Some(rest) = self.rest() {
            return rest.to_vec();
        }
        let mut queue = self.clone();
        let dealt = self.drawn as usize - LOOKAHEAD;
        let from_bags = (dealt + 21).saturating_sub(self.given.len());
        let end = self.given.len() + from_bags.next_multiple_of(7);
        (dealt..end).map(|_| queue.deal()).collect()
    }

    pub fn deal(&mut self) -> Piece {
        let piece = self.upcoming[0];
        let last = self.draw();
        self.upcoming.rotate_left(1);
        self.upcoming[LOOKAHEAD - 1] = last;
        piece
    }

    fn draw(&mut self) -> Piece {
        let index = self.drawn as usize;
        self.drawn += 1;
        if let Some(&piece) = self.given.get(index) {
            return piece;
        }
        if !self.bags {
            return Piece::ALL[self.random.below(7) as usize];
        }
        let place = (index - self.given.len()) % 7;
        if place == 0 {
            self.random.shuffle(&mut self.bag);
        }
        self.bag[place]
    }
}
