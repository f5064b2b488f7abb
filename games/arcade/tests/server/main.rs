//! `afterglow serve` and `afterglow join` as real processes, on the loopback address.

#![cfg(target_os = "linux")]

mod commands;
mod guards;
mod nodes;
mod rig;
