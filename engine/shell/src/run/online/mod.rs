//! A stay on a server: the connection, who plays here, and what is kept of each match.

mod local_players;
mod match_play;
mod session;

pub(crate) use local_players::LocalPlayers;
pub(crate) use match_play::BegunReplay;
pub(crate) use session::{OnlineConfig, OnlineSession};
