//! What a player can know of the pieces to come: the previews, and what the bag has left.

use arrayvec::ArrayVec;

use crate::Piece;

/// The piece in play, five previews, and the last of a bag.
pub(super) const MOST_KNOWN: usize = 7;

/// The pieces to come, from the one in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    known: ArrayVec<Piece, MOST_KNOWN>,
    /// What the piece after those may be.
    bag: ArrayVec<Piece, 7>,
}

impl Forecast {
    /// The pieces in view, and the rest of the bag that the last of them came from.
    pub fn new(
        in_view: impl IntoIterator<Item = Piece>,
        bag: impl IntoIterator<Item = Piece>,
    ) -> Self {
        let mut forecast = Self {
            known: in_view.into_iter().take(MOST_KNOWN - 1).collect(),
            bag: bag.into_iter().take(7).collect(),
        };
        if let [last] = forecast.bag[..] {
            forecast.known.push(last);
            forecast.bag.clear();
        }
        if forecast.bag.is_empty() {
            forecast.bag.extend(Piece::ALL);
        }
        forecast
    }

    /// The pieces that are certain, in order.
    pub fn known(&self) -> &[Piece] {
        &self.known
    }

    /// How many pieces come before one of this kind, once some are used. Past the known pieces it
    /// is the mean over the bag's orders.
    pub fn wait_for(&self, piece: Piece, used: u8) -> usize {
        let ahead = self.known.get(used.into()..).unwrap_or_default();
        if let Some(wait) = ahead.iter().position(|known| *known == piece) {
            return wait;
        }
        if self.bag.contains(&piece) {
            return ahead.len() + self.bag.len() / 2;
        }
        ahead.len() + self.bag.len() + Piece::ALL.len() / 2
    }

    pub(super) fn drop_first(&mut self, count: u8) {
        self.known.drain(..self.known.len().min(count.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Piece::*;

    #[test]
    fn the_last_piece_of_a_bag_is_known() {
        let forecast = Forecast::new([I, J, L, O, S, Z], [T]);
        assert_eq!(forecast.known(), [I, J, L, O, S, Z, T]);
    }

    #[test]
    fn a_piece_that_the_bag_has_dealt_is_further_off_than_one_that_it_has_not() {
        let forecast = Forecast::new([S, Z, I, J, L, O], [S, T, Z]);
        assert_eq!(forecast.wait_for(I, 0), 2);
        assert_eq!(forecast.wait_for(T, 3), 4);
        assert_eq!(forecast.wait_for(I, 3), 9);
    }
}
