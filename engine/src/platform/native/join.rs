//! One online match with no window.

use std::time::Duration;

use afterglow_core::Cabinet;
use afterglow_shell::{HeadlessJoin, JoinRequest, JoinResult};

use crate::error::Error;
use crate::options::Options;
use crate::platform::native::app::open_arcade;
use crate::platform::native::system;

/// Half a tick, so that an outside bot's answer waits no longer than in a window.
const UPDATE_EVERY: Duration = Duration::from_millis(4);

/// Plays or watches one match in real time, and stores its replay.
pub fn join(
    games: &'static [Cabinet],
    options: &Options,
    request: &JoinRequest,
) -> Result<JoinResult, Error> {
    system::survive_file_size_limit();
    system::start_log(&options.data_folder());
    let mut arcade = open_arcade(games, options);
    let mut visit = HeadlessJoin::start(&mut arcade, request)?;
    let result = loop {
        match visit.update().transpose() {
            Some(result) => break result,
            None => std::thread::sleep(UPDATE_EVERY),
        }
    };
    drop(visit);
    if let Some(failure) = arcade.shut_down() {
        eprintln!("afterglow: not saved: {failure}");
    }
    Ok(result?)
}
