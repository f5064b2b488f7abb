//! The real program in a real window, with virtual pads and recorded sound.

#![cfg(target_os = "linux")]
#![cfg(target_os = "linux")]

mod couch;
mod example;
mod faults;
mod games;
mod menus;
mod rig;
