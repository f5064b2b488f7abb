//! The arcade as a page: links, reloads, files in and out, and what is not offered.

use afterglow::GAMES;
use afterglow_core::host::Replay;
use afterglow_shell::Contender::Cpu;
use afterglow_shell::harness::{Harness, TEST_SERVER, TestBrowser};
use afterglow_shell::storage::MemoryStorage;
use afterglow_shell::{Link, Start};
use serde_json::json;

use crate::helpers::*;
use crate::online::{enter, join, open_the_menu};

/// A page from a static host.
fn page(query: &str) -> Harness {
    Harness::new(GAMES).open_page(TestBrowser::new(None), MemoryStorage::default(), query)
}

/// A page from a server that is running.
fn served_page(query: &str) -> Harness {
    let desktop = Harness::new(GAMES);
    desktop.network().serve(GAMES);
    desktop.open_page(
        TestBrowser::new(Some(TEST_SERVER)),
        MemoryStorage::default(),
        query,
    )
}

fn pick(arcade: &mut Harness, files: &[(&str, &[u8])]) {
    let files = files
        .iter()
        .map(|(name, bytes)| (name.to_string(), bytes.to_vec()));
    arcade.browser().to_pick.replace(files.collect());
    arcade.choose("ADD FILES");
}

#[test]
fn a_link_starts_its_run_in_any_letter_case_and_with_other_sites_keys() {
    for query in [
        "?game=blocks&mode=sprint&seed=7",
        "?utm_source=x&Game=Blocks&MODE=Sprint%20&seed=7&fbclid=1",
    ] {
        let arcade = page(query);
        assert_eq!(
            (arcade.run().mode().id, arcade.run().setup().seed),
            ("sprint", 7)
        );
    }
    assert_eq!(
        page("?game=breakout&mode=pack&level=4").run().report()["level"],
        4
    );
    assert_eq!(page("?game=cellblock").screen(), "CheckIn");
    let mock = page("?mock");
    assert_eq!(
        (mock.run().cabinet().info.id, mock.run().setup().seats.len()),
        ("cellblock", 1)
    );
}

#[test]
fn a_link_that_does_not_work_opens_the_front_screen_and_says_why() {
    for (query, cause) in [
        ("?game=pong", "pong"),
        ("?game=blocks&mode=dash", "dash"),
        ("?game=blocks&seed=-1", "a seed is a whole number"),
        ("?game=blocks&mode=marathon&level=999", "level"),
        ("?room=a-b", "letters and digits"),
    ] {
        let arcade = page(query);
        assert_eq!(arcade.screen(), "Front");
        arcade.assert_shows("That link does not work");
        arcade.assert_shows(cause);
    }
}

#[test]
fn a_reload_continues_the_run_and_a_link_asks_before_it_takes_its_place() {
    let mut arcade = page("?game=blocks&mode=sprint");
    wait_for_play(&mut arcade);
    arcade.keys("Space Left Space");
    arcade.pause();
    let before = arcade.run().report();
    arcade.reload();
    arcade.wait(5.0);
    assert_eq!(arcade.run().report(), before);
    arcade.choose("RESUME");
    wait_for_play(&mut arcade);
    quit_run(&mut arcade);
    arcade.reload();
    assert_eq!(arcade.screen(), "Front");

    let again = arcade.open_page(
        TestBrowser::new(None),
        arcade.storage.copy(),
        "?game=blocks&mode=sprint",
    );
    again.assert_shows("A RUN IS WAITING");
}

#[test]
fn a_rooms_link_goes_straight_there_and_a_guest_can_take_a_handle() {
    let mut arcade = served_page("?room=den.");
    arcade.assert_shows("ROOM DEN");
    assert_eq!(arcade.arcade.room_code(), Some("DEN"));
    arcade.choose("TAKE A HANDLE");
    enter_handle(&mut arcade, "ann");
    arcade.assert_shows("SEAT 1: ANN");
    assert!(!arcade.shows("SEAT 2") && !arcade.shows("TAKE A HANDLE"));
    arcade.back();
    arcade.choose("LEAVE");
    assert_eq!(arcade.arcade.room_code(), None);
}

#[test]
fn a_guest_who_takes_a_handle_keeps_their_seat_and_its_wins() {
    let mut arcade = served_page("?room=DEN");
    let mut rival = arcade.neighbour(join(Some("DEN"), "BOB", &[KEYS]));
    arcade.after_frame = Some(Box::new(move || rival.keys("Space")));
    arcade.choose("READY?");
    arcade.wait_for("REMATCH", 60.0);
    arcade.wait(3.0);
    arcade.choose("BACK TO THE ROOM");
    arcade.choose("TAKE A HANDLE");
    enter_handle(&mut arcade, "ANN");
    arcade.assert_shows("SEAT 1: ANN");
    arcade.assert_shows("1 WIN");
}

#[test]
fn on_a_static_host_a_rooms_link_asks_for_the_server() {
    let mut host = served_page("?room=DEN");
    let mut arcade = host.open_page(
        TestBrowser::new(None),
        MemoryStorage::default(),
        "?room=DEN",
    );
    arcade.after_frame = Some(Box::new(move || host.frame()));
    arcade.assert_shows("THE SERVER'S ADDRESS");
    enter(&mut arcade, TEST_SERVER);
    arcade.assert_shows("ROOM DEN");
}

#[test]
fn a_reload_in_a_match_returns_to_the_seat_and_the_result_counts_once() {
    let mut arcade = served_page("?room=DEN");
    arcade.choose("TAKE A HANDLE");
    enter_handle(&mut arcade, "ANN");
    let mut rival = arcade.neighbour(join(Some("DEN"), "BOB", &[Cpu(1)]));
    arcade.after_frame = Some(Box::new(move || rival.frame()));
    arcade.choose("READY?");
    arcade.wait(4.0);
    arcade.keys("Space Left Space");
    arcade.wait(0.5);
    arcade.reload();
    assert_eq!(each(&arcade, "pieces")[0], 2);
    top_out(&mut arcade);
    assert_eq!(arcade.network().counters().corrections, 0);
    let [path] = &replay_paths(&arcade)[..] else {
        panic!("one match has left {:?}", replay_paths(&arcade));
    };
    let replay = Replay::decode(&arcade.storage.get(path).unwrap()).unwrap();
    let mut playback = replay.play(GAMES).unwrap();
    playback.play_to(u32::MAX).unwrap();
    assert!(playback.run.outcome().is_some());

    arcade.reload();
    arcade.assert_shows("ROOM DEN");
    assert_eq!(
        stored(&arcade, "scores.json")["records"]["ANN"]["cpus"],
        json!({"won": 0, "lost": 1})
    );
}

#[test]
fn a_page_that_comes_into_a_match_shows_the_rooms_wins() {
    let mut arcade = served_page("?room=DEN");
    arcade.choose("SEAT A CPU");
    arcade.choose("READY?");
    arcade.wait(4.0);
    top_out(&mut arcade);
    arcade.choose("REMATCH?");
    arcade.wait(5.0);
    arcade.reload();
    assert!(arcade.text().windows(2).any(|pair| pair == ["0", "1"]));
}

#[test]
fn the_return_points_of_version_1_are_read() {
    let [run, online] = include_str!("../../../../samples/return-points-1.jsonl")
        .lines()
        .collect::<Vec<_>>()[..]
    else {
        panic!("there are two");
    };
    let mut arcade = served_page("?game=blocks&mode=sprint");
    wait_for_play(&mut arcade);
    arcade.wait(1.0);
    for (point, screen) in [(run, "Play"), (online, "Online")] {
        let link = Link {
            query: String::new(),
            return_point: Some(point.into()),
        };
        assert_eq!(
            arcade.start_again(Start::Link(link)).screen(),
            screen,
            "{:?}",
            arcade.arcade.return_point()
        );
    }
}

#[test]
fn what_cannot_work_in_a_page_is_not_offered() {
    let mut arcade = served_page("");
    assert!(arcade.shows("SETTINGS") && !arcade.shows("QUIT"));
    arcade.choose("SETTINGS");
    assert!(arcade.shows("QUALITY") && !arcade.shows("VSYNC") && !arcade.shows("GRAPHICS CHIP"));
    arcade.back();
    arcade.keys("Up");
    open_the_menu(&mut arcade);
    assert!(arcade.shows(TEST_SERVER) && !arcade.shows("HOST"));
}

#[test]
fn replays_go_in_and_out_and_none_is_written_over() {
    let replay_of = |run: &str| {
        let mut arcade = playing(run, &[]);
        arcade.wait(1.0);
        arcade.storage.get(&replay_paths(&arcade)[0]).unwrap()
    };
    let [first, second] = ["blocks sprint", "blocks ultra"].map(replay_of);
    let mut arcade = page("");
    arcade.choose("REPLAYS");
    pick(&mut arcade, &[("notes.txt", b"hello")]);
    arcade.assert_shows("notes.txt: ");
    pick(
        &mut arcade,
        &[
            ("best.replay", &first),
            ("best.replay", &second),
            ("best", &first),
        ],
    );
    assert_eq!(
        replay_paths(&arcade),
        ["replays/best (2).replay", "replays/best.replay"]
    );

    arcade.choose("best (2)");
    arcade.choose("SAVE AS A FILE");
    assert_eq!(
        arcade.browser().downloads.take(),
        [("best (2).replay".into(), second)]
    );
}

#[test]
fn a_level_file_goes_in_is_played_and_comes_out_as_it_was() {
    let file: &[u8] = b"\xef\xbb\xbftitle: Row\r\n1111111111111\r\n";
    let mut arcade = page("");
    arcade.choose("BREAKOUT");
    arcade.keys("Left");
    arcade.choose("YOUR LEVELS");
    pick(&mut arcade, &[("cut.txt", b"title: Cut\n1")]);
    arcade.assert_shows("Not added: cut.txt: line 2");
    assert_eq!(arcade.storage.get("levels/cut.txt"), None);
    pick(&mut arcade, &[("mine.txt", file)]);
    arcade.choose("mine.txt");
    arcade.choose("SAVE AS A FILE");
    assert_eq!(
        arcade.browser().downloads.take(),
        [("mine.txt".into(), file.into())]
    );
    arcade.back();
    arcade.choose("PLAY");
    arcade.choose("mine.txt");
    assert_eq!(arcade.screen(), "Play");
    quit_run(&mut arcade);
    arcade.back();
    arcade.choose("YOUR LEVELS");
    arcade.choose("mine.txt");
    arcade.hold("DELETE");
    assert_eq!(arcade.storage.get("levels/mine.txt"), None);
}

#[test]
fn a_page_at_the_loopback_address_does_not_offer_that_address_to_friends() {
    for (server, advice) in [
        ("localhost:8080", "To invite them"),
        ("[::1]:8080", "To invite them"),
        (TEST_SERVER, "Send them"),
    ] {
        let desktop = Harness::new(GAMES);
        desktop.network().serve(GAMES);
        let browser = TestBrowser::new(Some(server));
        let mut page = desktop.open_page(browser, MemoryStorage::default(), "?room=DUEL");
        page.wait_for(advice, 3.0);
    }
}
