//! The time from a key event to changed pixels, as the X server sees both.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, KEY_PRESS_EVENT, KEY_RELEASE_EVENT};
use x11rb::protocol::xtest::ConnectionExt as _;

use super::probe::{SETTLING, Started};

const PRESSES: usize = 100;
/// The key codes of the left and right arrows.
const ARROWS: [u8; 2] = [113, 114];
/// In a window of 1280 by 720, this row of pixels crosses what the arrows move.
const ROW: i16 = 88;
const LEFT: i16 = 440;
const WIDTH: u16 = 400;
/// A smaller change of a channel may be only a twinkle.
const VISIBLE_CHANGE: u8 = 64;
const POLL_PERIOD: Duration = Duration::from_micros(250);
const PATIENCE: Duration = Duration::from_secs(1);

/// Presses left and right in turn, and prints the median and the 95th percentile in milliseconds.
pub fn measure(command: &[String]) -> Result<()> {
    let _program = Started::new(command)?;
    sleep(SETTLING);
    let (server, _) = x11rb::connect(None)?;
    let window = server.get_input_focus()?.reply()?.focus;
    let read_row = || -> Result<Vec<u8>> {
        let image = server.get_image(ImageFormat::Z_PIXMAP, window, LEFT, ROW, WIDTH, 1, !0)?;
        Ok(image.reply()?.data)
    };
    let send = |event, key| -> Result<()> {
        server.xtest_fake_input(event, key, 0, x11rb::NONE, 0, 0, 0)?;
        Ok(server.flush()?)
    };

    let mut times = Vec::new();
    for press in 0..PRESSES {
        let key = ARROWS[press % 2];
        let before = read_row()?;
        let start = Instant::now();
        send(KEY_PRESS_EVENT, key)?;
        while !differs(&before, &read_row()?) {
            ensure!(start.elapsed() < PATIENCE, "press {press} changed nothing");
            sleep(POLL_PERIOD);
        }
        times.push(start.elapsed().as_secs_f64() * 1000.0);
        send(KEY_RELEASE_EVENT, key)?;
        // The pauses differ by a frame in all, so that presses fall evenly between two frames.
        sleep(
            Duration::from_millis(70) + Duration::from_secs(1) / 60 * press as u32 / PRESSES as u32,
        );
    }
    times.sort_by(f64::total_cmp);
    let figures = json!({ "median": times[PRESSES / 2], "p95": times[PRESSES * 95 / 100] });
    println!("{figures}");
    Ok(())
}

fn differs(before: &[u8], now: &[u8]) -> bool {
    // The fourth byte of a pixel means nothing.
    let pairs = before.iter().zip(now).enumerate();
    let mut channels = pairs.filter(|(index, _)| index % 4 != 3);
    channels.any(|(_, (before, now))| before.abs_diff(*now) >= VISIBLE_CHANGE)
}
