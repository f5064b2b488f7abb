//! Every screen of the arcade, played in this process with the real games.

mod check_in;
mod continuing;
mod example;
mod helpers;
mod layout;
mod menus;
mod monkey;
mod packs;
mod play;
mod replays;
mod settings;
mod shelf;
