//! The real program in a real window, with virtual pads and recorded sound.

#![cfg(target_os = "linux")]

mod couch;
mod faults;
mod games;
mod online;
mod pads;
mod release_1;
mod rig;
mod training;
mod window;
