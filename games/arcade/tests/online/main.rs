//! Cellblock over seeded fake links: a server and its clients in one process, with no sockets.

mod cheats;
mod faults;
mod fuzz;
mod helpers;
mod lobby;
mod matches;
mod reloads;
