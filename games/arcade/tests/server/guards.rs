//! The limits of `docs/hosting.md` that only a real socket can meet.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use afterglow_net::protocol::{ClientMessage, Destination, Refusal};
use tokio_tungstenite::tungstenite::Message;

use crate::rig::*;

fn assert_invalid(refusal: Option<Refusal>, words: &str) {
    assert!(
        matches!(&refusal, Some(Refusal::Invalid(reason)) if reason.contains(words)),
        "{refusal:?}"
    );
}

fn flood(address: &str) {
    let mut raw = Raw::enter(address, &[]).unwrap();
    // Sixty a second would take a minute over these.
    for _ in 0..4000 {
        raw.send(&ClientMessage::Ready(true));
    }
    assert_invalid(raw.refusal(), "too many messages");
}

fn burst(address: &str) {
    let mut raw = Raw::enter(address, &[]).unwrap();
    for _ in 0..260 {
        raw.send(&ClientMessage::Ready(true));
    }
    raw.send(&ClientMessage::Leave);
    assert_eq!(raw.refusal(), None, "it is only read more slowly");
}

fn send_100_megabytes(address: &str) {
    let mut raw = Raw::enter(address, &[]).unwrap();
    assert!(raw.0.send(Message::binary(vec![0; 100_000_000])).is_err());
}

fn send_junk(address: &str) {
    for junk in [Message::binary(vec![0xff; 4096]), Message::text("hello")] {
        let mut raw = Raw::open(address, &[]).unwrap();
        raw.0.send(junk).unwrap();
        assert_invalid(raw.refusal(), "no sense");
    }
    let mut raw = Raw::enter(address, &[]).unwrap();
    raw.0.get_mut().write_all(&[0xff; 64]).unwrap();
    assert_eq!(raw.refusal(), None);
}

fn say_nothing(address: &str) {
    let mut half_a_request = TcpStream::connect(address).unwrap();
    half_a_request.write_all(b"GET /ws HTTP/1.1\r\n").unwrap();
    let mut no_request = TcpStream::connect(address).unwrap();
    assert_invalid(Raw::open(address, &[]).unwrap().refusal(), "no hello");
    for stream in [&mut half_a_request, &mut no_request] {
        stream
            .set_read_timeout(Some(std::time::Duration::from_secs(60)))
            .unwrap();
        stream
            .read_to_end(&mut Vec::new())
            .expect("the server closes it");
    }
}

/// It asks for an answer with each message, and reads none.
fn never_read(address: &str) {
    let mut raw = Raw::enter(address, &[]).unwrap();
    while raw.0.send(Message::Ping(vec![0; 125].into())).is_ok() {}
}

#[test]
fn a_match_does_not_notice_what_is_done_beside_it() {
    let server = Server::start("");
    let address = &server.address;
    let mut join = Join::start(&format!("{address} --players cpu:1"));
    server.wait_for("queued", 1);
    let mut rival = Player::new(address, Destination::QuickMatch);
    rival.play_until(|connection| connection.client.latest().is_some());
    let memory_before = server.peak_memory_in_kib();

    std::thread::scope(|scope| {
        let abuses: [fn(&str); 6] = [
            flood,
            burst,
            send_100_megabytes,
            send_junk,
            say_nothing,
            never_read,
        ];
        let threads = abuses.map(|abuse| scope.spawn(move || abuse(address)));
        rival.play_until(|_| threads.iter().all(|thread| thread.is_finished()));
    });
    assert_eq!(rival.lose(), join.verdict(&[0])["checksum"]);
    assert_eq!(rival.connection.client.reconnects(), 0);
    server.wait_for("matches_ended_total", 1);
    assert_eq!(server.metric("corrections_total"), 0);
    assert!(server.peak_memory_in_kib() < memory_before + 8192);
}

#[test]
fn sockets_are_limited_in_all_and_by_address() {
    let server =
        Server::start("--max-sockets 3 --max-sockets-per-address 2 --trusted-proxy 127.0.0.1");
    let from = |hops: &str| Raw::enter(&server.address, &[("x-forwarded-for", hops)]);
    let first = from("192.0.2.1").unwrap();
    let _second = from("192.0.2.1").unwrap();
    assert_eq!(from("192.0.2.1").err(), Some(Refusal::ServerFull));
    assert_eq!(
        from("192.0.2.9, 192.0.2.1").err(),
        Some(Refusal::ServerFull),
        "the first hop is forged"
    );
    let _third = from("192.0.2.2").unwrap();
    assert_eq!(from("192.0.2.3").err(), Some(Refusal::ServerFull));
    drop(first);
    wait_until(|| from("192.0.2.1").is_ok());
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_named_proxy() {
    let server = Server::start("--max-sockets-per-address 1");
    let from = |hops: &str| Raw::enter(&server.address, &[("x-forwarded-for", hops)]);
    let _first = from("192.0.2.1").unwrap();
    assert_eq!(from("192.0.2.2").err(), Some(Refusal::ServerFull));
}

#[test]
fn only_our_own_pages_and_those_that_are_named_may_open_a_socket() {
    let server = Server::start(
        "--allow-origin https://Friend.example/ --public-url https://play.example/n/a",
    );
    let status = |origin: &str| Raw::open(&server.address, &[("origin", origin)]).err();
    for allowed in [
        &format!("http://{}", server.address),
        "https://friend.example",
        "https://play.example",
    ] {
        assert_eq!(status(allowed), None, "{allowed}");
    }
    for other in [
        "https://evil.example",
        "http://friend.example",
        "https://friend.example.evil.example",
        "http://127.0.0.1:1",
        "null",
    ] {
        assert_eq!(status(other), Some(403), "{other}");
    }
}

#[test]
fn the_web_folder_is_served_and_nothing_outside_it() {
    let folder = tempfile::tempdir().unwrap();
    let web = folder.path().join("web");
    let secret = folder.path().join("secret");
    fs::create_dir_all(web.join("js")).unwrap();
    fs::write(web.join("index.html"), "the client").unwrap();
    fs::write(web.join("js/a b.js"), "its code").unwrap();
    fs::write(web.join(".env"), "secret").unwrap();
    fs::write(&secret, "secret").unwrap();
    std::os::unix::fs::symlink(&secret, web.join("link")).unwrap();

    let server = Server::start(&format!("--web-dir {}", web.display()));
    assert_eq!(
        get(&server.address, "/?room=ABC"),
        (200, "the client".into())
    );
    assert_eq!(
        get(&server.address, "/js/a%20b.js"),
        (200, "its code".into())
    );
    assert_eq!(get(&server.address, "/healthz").0, 200);
    let absolute = format!("/{}", secret.display());
    for path in [
        "/../secret",
        "/%2e%2e/secret",
        "/js/..%2f..%2fsecret",
        &absolute,
        "/link",
        "/.env",
        "/js",
        "/a%00",
        "/metrics",
    ] {
        assert_eq!(get(&server.address, path).0, 404, "{path}");
    }
}

#[test]
fn with_no_web_folder_the_front_page_says_how_to_play() {
    let server = Server::start("");
    let (status, page) = get(&server.address, "/");
    assert!(status == 200 && page.contains("afterglow join"), "{page}");
    assert_eq!(get(&server.address, "/metrics").0, 404);
}
