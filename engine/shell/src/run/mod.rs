//! A run that people are playing: who sits where, their controls, its replay and its score.

mod config;
mod controls;
#[cfg(test)]
mod controls_tests;
mod local_play;
mod online;
mod race;
mod recording;
mod score_keeper;
mod session;
mod trial;

pub(crate) use config::{RunConfig, RunKind};
pub(crate) use online::{BegunReplay, LocalPlayers, OnlineConfig, OnlineSession};
pub(crate) use race::Lead;
pub(crate) use recording::Claim;
pub(crate) use score_keeper::Placing;
pub(crate) use session::Session;
pub(crate) use trial::Trial;
