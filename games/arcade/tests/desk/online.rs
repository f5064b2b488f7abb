//! Two windows, one of them the host, with a slow link between.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::rig::{Desk, STARTED, keys, taps};

/// Each way.
const DELAY: Duration = Duration::from_millis(150);

fn forward_late(mut from: TcpStream, mut to: TcpStream) {
    let (sender, receiver) = mpsc::channel::<(Instant, Vec<u8>)>();
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            sender
                .send((Instant::now() + DELAY, buffer[..length].to_vec()))
                .ok();
        }
    });
    thread::spawn(move || {
        for (due, bytes) in receiver {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes).ok();
        }
        to.shutdown(Shutdown::Both).ok();
    });
}

/// It takes one connection, and returns its own address.
fn start_proxy(server: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let (client, _) = listener.accept().unwrap();
        let server = TcpStream::connect(server).unwrap();
        forward_late(client.try_clone().unwrap(), server.try_clone().unwrap());
        forward_late(server, client);
    });
    address
}

/// The rest of the first line of a desk's log that has these words.
fn wait_for_log(desk: &Desk, words: &str) -> String {
    for _ in 0..12_000 {
        let log = std::fs::read_to_string(desk.data.join("afterglow.log")).unwrap_or_default();
        if let Some((line, _)) = log
            .split_once(words)
            .and_then(|(_, rest)| rest.split_once('\n'))
        {
            return line.into();
        }
        thread::sleep(Duration::from_millis(50));
    }
    panic!("the host never logged {words:?}");
}

/// Steps that pick some text on a keyboard on the screen with pad 0.
fn pick(text: &str, letters: &str, columns: usize) -> String {
    let mut buttons = String::new();
    let mut cursor = 0;
    for letter in text.chars() {
        let goal = letters.find(letter).unwrap();
        for (from, to, less, more) in [
            (cursor / columns, goal / columns, "up ", "down "),
            (cursor % columns, goal % columns, "left ", "right "),
        ] {
            buttons += &if to < from { less } else { more }.repeat(to.abs_diff(from));
        }
        buttons += "a ";
        cursor = goal;
    }
    taps(0, &(buttons + "start")) + "sleep 0.5;"
}

#[test]
fn a_pad_alone_joins_a_host_through_a_slow_link_for_a_match_and_a_rematch() {
    let host = Desk::new();
    let mut guest = Desk::with_pads(1);
    guest.is_guest = true;
    let flags = "--quality low --size 640x360";
    // A step waits for a line that is anywhere in the log, so each counts how many there are.
    let nth = |count: usize, words: &str| format!("wait-stderr '(?s)({words}.*){{{count}}}' 120;");
    let playing = |count| nth(count, "is being played");
    let results = |count| nth(count, "results are shown") + "sleep 1.5;";

    let hosting = [
        keys("Right Return") + "sleep 0.6;" + &keys("Down Return") + "sleep 0.6;",
        keys("Down Down Down Down Return") + "sleep 0.3; type ANN;" + &keys("Return"),
        nth(1, "in room") + "sleep 0.5;" + &keys("Return"),
        playing(1) + &keys("space") + &results(1) + &keys("Return"),
        playing(2) + &keys(&"space ".repeat(14)) + &results(2),
        "sleep 2".into(),
    ];
    thread::scope(|scope| {
        let hosted = scope.spawn(|| host.play(flags, &hosting.concat()));
        let code = wait_for_log(&host, "in room ");
        let proxy = start_proxy(wait_for_log(&host, "hosting on "));
        let joining = [
            taps(0, "right a") + "sleep 0.6;" + &taps(0, "down a") + "sleep 0.6;",
            taps(0, "down down a start") + "sleep 0.5;",
            pick(&proxy, "1234567890.:/-", 10),
            pick(&code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", 9),
            nth(1, "in room") + "sleep 0.5;" + &taps(0, "a"),
            playing(1) + "sleep 1;" + &taps(0, &"up ".repeat(14)) + &results(1) + &taps(0, "a"),
            playing(2) + &taps(0, "up") + &results(2),
        ];
        guest.run(
            flags,
            &format!("{STARTED}; {}; close; wait-exit", joining.concat()),
        );
        hosted.join().unwrap();
    });

    let ends = host.replays();
    assert_eq!(ends, guest.replays());
    assert_eq!(
        Vec::from_iter(ends.iter().map(|end| &end["winner"])),
        [0, 1]
    );
    assert_eq!(ends[0]["players"][0]["pieces"], 1);
    assert_eq!(ends[1]["players"][1]["pieces"], 1);
}
