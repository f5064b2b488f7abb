//! What `serve` and `join` print, store and exit with.

use std::net::TcpListener;

use afterglow_net::protocol::Destination;

use crate::rig::*;

#[test]
fn a_room_of_a_sofa_an_outside_bot_and_a_watcher_has_one_end_state() {
    let server = Server::start("");
    let url = format!("http://{}", server.address);
    let mut sofa = Join::start(&format!(
        "{url} --room den --wait 3 --name Zoë --players cpu:10,cpu:1"
    ));
    server.wait_for("rooms", 1);
    let mut watcher = Join::start(&format!("{url}/?room=DEN --watch"));
    server.wait_for("connections", 2);
    assert_eq!(
        server.metric("matches_in_play"),
        0,
        "two seats are not three"
    );
    let mut bot = Join::with(&format!("{} --room Den", server.address), |command| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bot.py");
        command.args(["--players", &format!("tbp:python3 '{script}' legal log")]);
    });

    let end = sofa.verdict(&[0, 1]);
    assert_eq!(bot.verdict(&[2]), end);
    assert_eq!(watcher.verdict(&[]), end);
    assert!(end["players"][2]["pieces"].as_u64() > Some(5), "{end}");
    assert!(
        std::fs::read_to_string(bot.folder.path().join("log"))
            .unwrap()
            .contains("\"play\"")
    );
    server.wait_for("matches_ended_total", 1);
    server.wait_for("rooms", 0);
}

#[test]
fn the_earlier_in_the_queue_is_player_1() {
    let server = Server::start("");
    let mut first = Join::start(&format!("{} --players cpu:3", server.address));
    server.wait_for("queued", 1);
    let checksum = Player::new(&server.address, Destination::QuickMatch).lose();
    let end = first.verdict(&[0]);
    assert_eq!(end["checksum"], checksum);
    assert_eq!(end["winner"], 0);
}

#[test]
fn a_rival_who_leaves_during_the_count_voids_the_match() {
    let server = Server::start("");
    let mut join = Join::start(&format!("{} --players cpu:3", server.address));
    Player::new(&server.address, Destination::QuickMatch)
        .play_until(|connection| connection.client.latest().is_some());
    let said = join.finish();
    assert_eq!(said.status, 1);
    assert!(said.complaint.contains("void"), "{}", said.complaint);
    assert_eq!(said.end["seats"].as_array().map(Vec::len), Some(1));
}

#[test]
fn sigterm_lets_a_match_finish_and_starts_no_other() {
    let mut server = Server::start("");
    let mut join = Join::start(&format!("{} --players cpu:1", server.address));
    server.wait_for("queued", 1);
    let mut rival = Player::new(&server.address, Destination::QuickMatch);
    rival.play_until(|connection| connection.client.latest().is_some());
    server.process.terminate();
    server.wait_for("draining", 1);
    assert_eq!(get(&server.address, "/healthz").0, 503);

    let mut latecomer = Join::start(&format!("{} --players cpu:1", server.address));
    rival.play_until(|_| !latecomer.process.is_running());
    let said = latecomer.finish();
    assert_eq!(said.status, 2);
    assert!(said.complaint.contains("closing"), "{}", said.complaint);

    assert_eq!(rival.lose(), join.verdict(&[0])["checksum"]);
    assert_eq!(server.process.exit_status(), 0);
}

#[test]
fn a_second_signal_stops_it_at_once_and_the_players_are_told() {
    let mut server = Server::start("");
    let mut join = Join::start(&format!(
        "{} --room A --players cpu:1,cpu:1",
        server.address
    ));
    join.wait_for_play();
    server.process.terminate();
    server.wait_for("draining", 1);
    server.process.terminate();
    assert_eq!(server.process.exit_status(), 0);
    let said = join.finish();
    assert_eq!(said.status, 1);
    assert!(
        said.complaint.contains("the server is closing"),
        "{}",
        said.complaint
    );
    assert_eq!(join.replayed()["checksum"], said.end["checksum"]);
}

#[test]
fn join_names_what_is_wrong_and_exits_with_2() {
    let server = Server::start("");
    let full = Server::start("--max-sockets 0");
    let address = &server.address;
    for (arguments, words) in [
        (
            format!("127.0.0.1:{} --players cpu:1", free_port()),
            "nothing answers there",
        ),
        (format!("{address}/elsewhere --players cpu:1"), "404"),
        (format!("https://{address} --players cpu:1"), "cannot reach"),
        (
            format!("{} --players cpu:1", full.address),
            "the server is full",
        ),
        (
            format!("ftp://{address} --players cpu:1"),
            "starts with http",
        ),
        (address.clone(), "--players"),
        (format!("{address} --players keys"), "no window"),
        (format!("{address} --watch"), "--room"),
        (format!("{address} --players cpu:1,cpu:2"), "--room"),
        (
            format!("{address} --players cpu:1 --mode ladder"),
            "not played online",
        ),
        (
            format!("{address} --players cpu:1 --room a/b"),
            "letters and digits",
        ),
        (
            format!("{address} --players cpu:1,tbp:no-such-bot --room A"),
            "no-such-bot",
        ),
    ] {
        let said = Join::start(&arguments).finish();
        assert_eq!(said.status, 2, "{arguments}: {}", said.complaint);
        assert!(
            said.complaint.contains(words),
            "{arguments}: {}",
            said.complaint
        );
    }
}

#[test]
fn serve_names_what_is_wrong_and_exits_with_2() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for (arguments, words) in [
        (
            format!("--addr {}", taken.local_addr().unwrap()),
            "cannot listen on",
        ),
        ("--addr 8080".into(), "HOST:PORT"),
        ("--web-dir no/such/folder".into(), "no/such/folder"),
        (
            format!("--redis redis://127.0.0.1:{}", free_port()),
            "Redis",
        ),
    ] {
        let output = afterglow(&format!("serve {arguments}")).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(
            output.stdout.is_empty() && complaint.contains(words),
            "{arguments}: {complaint}"
        );
    }
}
