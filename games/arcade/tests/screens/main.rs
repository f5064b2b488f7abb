//! Every screen of the arcade, played in this process with the real games.

mod bad_disk;
mod browser;
mod check_in;
mod continuing;
mod controls;
mod evening;
mod example;
mod helpers;
mod keyboards;
mod layout;
mod menus;
mod monkey;
mod online;
mod packs;
mod pads;
mod phone;
mod play;
mod profiles;
mod replay_list;
mod replays;
mod results;
mod review;
mod settings;
mod shelf;
mod steering;
