//! Two arcades on one network, from the menus to a rematch, and all that can go wrong on the way.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use afterglow::GAMES;
use afterglow_core::host::{find_game, find_option};
use afterglow_net::protocol::Refusal;
use afterglow_shell::harness::{Harness, Monkey, TEST_SERVER};
use afterglow_shell::input::Event;
use afterglow_shell::{Contender, JoinRequest, Start};
use serde_json::json;

use crate::helpers::*;

/// What `afterglow join` would ask for.
pub fn join(room: Option<&str>, name: &str, players: &[Contender]) -> Start {
    let mut server: afterglow_net::ServerAddress = TEST_SERVER.parse().unwrap();
    server.room = room.map(String::from);
    Start::Join(JoinRequest {
        cabinet: find_game(GAMES, "cellblock").unwrap(),
        server,
        name: Some(name.into()),
        mode: String::new(),
        ready_at_seats: 2,
        players: players.to_vec(),
        watches: false,
    })
}

/// Two machines. While a test works one, the other's frames go on.
pub struct Pair([Rc<RefCell<Harness>>; 2]);

impl Pair {
    pub fn of(first: Harness, second: Harness) -> Self {
        let pair = Self([first, second].map(|arcade| Rc::new(RefCell::new(arcade))));
        for (own, other) in [(0, 1), (1, 0)] {
            let other = Rc::downgrade(&pair.0[other]);
            pair.at(own).after_frame = Some(Box::new(move || {
                if let Some(other) = other.upgrade()
                    && let Ok(mut other) = other.try_borrow_mut()
                {
                    other.frame();
                }
            }));
        }
        pair
    }

    pub fn at(&self, machine: usize) -> RefMut<'_, Harness> {
        self.0[machine].borrow_mut()
    }

    /// Both are on the online menu, as ANN and BOB.
    fn in_the_menus() -> Self {
        let first = Harness::with_storage(GAMES, with_file("settings.toml", ANN));
        let mut second = first.neighbour(Start::Front);
        second
            .storage
            .put("settings.toml", ANN.replace("ANN", "BOB"));
        second.reopen();
        let pair = Self::of(first, second);
        for machine in 0..2 {
            open_the_menu(&mut pair.at(machine));
        }
        pair
    }

    /// The first hosts a room, and the second has joined it.
    fn in_a_room() -> Self {
        let pair = Self::in_the_menus();
        pair.at(0).choose("HOST");
        let code = room_code(&pair.at(0));
        pair.at(1).choose("JOIN A ROOM");
        enter(&mut pair.at(1), TEST_SERVER);
        enter(&mut pair.at(1), &code.to_lowercase());
        pair
    }

    fn in_a_hosted_match() -> Self {
        let pair = Self::in_a_room();
        pair.start_the_match();
        pair
    }

    fn start_the_match(&self) {
        self.at(0).choose("READY?");
        self.at(1).choose("READY?");
        self.at(0).wait(3.5);
    }

    /// Both have been paired by a server that is neither's, and have passed the count.
    fn in_a_quick_match() -> Self {
        let pair = Self::in_the_menus();
        pair.at(0).network().serve(GAMES);
        for machine in 0..2 {
            pair.at(machine).choose("QUICK MATCH");
            enter(&mut pair.at(machine), TEST_SERVER);
        }
        pair.at(0).wait(3.5);
        pair
    }
}

pub fn open_the_menu(arcade: &mut Harness) {
    arcade.choose("CELLBLOCK");
    arcade.choose("ONLINE");
}

pub fn enter(arcade: &mut Harness, text: &str) {
    enter_handle(arcade, text);
}

#[track_caller]
pub fn room_code(arcade: &Harness) -> String {
    let code = arcade
        .text()
        .into_iter()
        .find_map(|line| line.strip_prefix("ROOM "));
    code.unwrap_or_else(|| panic!("no room among {:?}", arcade.text()))
        .into()
}

fn pick_letters(arcade: &mut Harness, text: &str) {
    for letter in text.chars() {
        arcade.choose(&letter.to_string());
    }
    arcade.choose("DONE");
}

#[test]
fn a_pad_alone_joins_a_host_for_a_match_and_a_rematch() {
    let pair = Pair::in_the_menus();
    pair.at(0).choose("HOST");
    pair.at(0).assert_shows(TEST_SERVER);
    pair.at(0).assert_shows("needs port 8080 forwarded");
    let code = room_code(&pair.at(0));

    pair.at(1).pick_up_pad(0);
    pair.at(1).choose("JOIN A ROOM");
    pick_letters(&mut pair.at(1), "192.0.2.1");
    pick_letters(&mut pair.at(1), &code);
    pair.at(1).assert_shows("ANN");
    pair.at(0).assert_shows("BOB");
    assert_eq!(
        stored(&pair.at(1), "state.json")["servers"],
        json!([TEST_SERVER])
    );

    pair.start_the_match();
    assert_eq!(names(&pair.at(1)), ["ANN", "BOB"]);
    top_out(&mut pair.at(1));
    pair.at(0).assert_shows("ANN WINS");
    pair.at(1).choose("REMATCH?");
    pair.at(0).assert_shows("1 of 2 ready");
    pair.at(0).choose("REMATCH?");
    pair.at(0).wait(3.5);
    top_out(&mut pair.at(1));
    pair.at(1).assert_shows("2 WINS");

    let ends = replay_ends(&pair.at(0));
    assert_eq!(ends.len(), 2);
    assert_eq!(ends, replay_ends(&pair.at(1)));
    assert_eq!(
        stored(&pair.at(0), "scores.json")["records"]["ANN"],
        json!({"won": 2, "lost": 0})
    );
    assert_eq!(stored(&pair.at(0), "state.json")["suspended"], json!([]));
}

#[test]
fn a_guest_is_asked_for_a_handle_and_warms_up_while_the_yard_is_scanned() {
    let mut arcade = Harness::new(GAMES);
    arcade.network().serve(GAMES);
    open_the_menu(&mut arcade);
    arcade.choose("QUICK MATCH");
    arcade.assert_shows("YOUR HANDLE");
    enter(&mut arcade, "Zoë");
    enter(&mut arcade, "ftp://den");
    arcade.assert_shows("starts with http");
    enter(&mut arcade, TEST_SERVER);
    arcade.assert_shows("SCANNING THE YARD");
    arcade.keys("Space Space");
    assert_eq!(each(&arcade, "pieces"), json!([2]));

    arcade.keys("Escape");
    arcade.wait(0.4);
    assert_eq!(arcade.network().counters().queued, 0);
    arcade.choose("QUICK MATCH");
    let rival = arcade.neighbour(join(None, "RIVAL", &[Contender::Cpu(1)]));
    let pair = Pair::of(arcade, rival);
    pair.at(0).wait_for("LOCKDOWN", 1.0);
    assert_eq!(names(&pair.at(0)), ["Zoë", "RIVAL"]);
    pair.at(0).keys("Space Space");
    pair.at(0).wait(3.5);
    assert_eq!(
        each(&pair.at(0), "pieces")[0],
        0,
        "presses during the count drop nothing"
    );
    assert_eq!(
        replay_paths(&pair.at(0)).len(),
        1,
        "the warm-up leaves no replay"
    );
}

#[test]
fn a_press_shows_in_the_next_frame_with_the_players_own_handling() {
    let pair = Pair::in_a_quick_match();
    pair.at(0).event(Event::key("Space", true));
    pair.at(0).frame();
    assert_eq!(each(&pair.at(0), "pieces"), json!([1, 0]));
    for seat in &pair.at(1).run().setup().seats {
        let arr = find_option(
            find_game(GAMES, "cellblock").unwrap().info.seat_options,
            "arr",
        )
        .unwrap();
        assert_eq!(seat.options.number(arr), 0);
    }
}

#[test]
fn nothing_stops_or_slows_a_match() {
    let pair = Pair::in_a_quick_match();
    let network = pair.at(0).network();
    pair.at(0).event(Event::Focus(false));
    pair.at(0).wait_unseen(8.0);
    pair.at(0).event(Event::Focus(true));
    pair.at(0).pause();
    pair.at(0).assert_shows("There is no pause online");
    pair.at(0).keys("Space");
    pair.at(0).wait(5.0);
    assert_eq!(each(&pair.at(0), "pieces")[0], 0, "the menu has the keys");
    pair.at(0).pause();
    pair.at(0).hold("GIVE UP");
    wait_for_results(&mut pair.at(0));
    pair.at(0).assert_shows("BOB WINS");
    assert_eq!(network.counters().corrections, 0);
    assert_eq!(network.counters().reconnects, 0);
    assert!(replay_ends(&pair.at(0))[0]["tick"].as_u64() > Some(14 * 120));
}

#[test]
fn leaving_a_match_loses_it_and_the_winner_can_queue_again() {
    let pair = Pair::in_a_quick_match();
    pair.at(1).pause();
    pair.at(1).choose("LEAVE");
    assert_eq!(pair.at(1).screen(), "Online", "a tap is not enough");
    pair.at(1).hold("LEAVE");
    assert_eq!(pair.at(1).screen(), "OnlineMenu");
    assert_eq!(replay_ends(&pair.at(1)).len(), 1);
    assert_eq!(
        stored(&pair.at(1), "scores.json")["records"]["BOB"]["lost"],
        1
    );

    pair.at(0).wait_for("Your rival has left", 4.0);
    pair.at(0).wait(1.0);
    pair.at(0).assert_shows("ANN WINS");
    pair.at(0).choose("REVIEW");
    pair.at(0).wait_for("accuracy", 5.0);
    pair.at(0).back();
    pair.at(0).choose("WATCH THE REPLAY");
    assert_eq!(pair.at(0).screen(), "Viewer");
    pair.at(0).wait(20.0);
    pair.at(0).back();
    pair.at(0).choose("BACK TO THE QUEUE");
    pair.at(0).assert_shows("SCANNING THE YARD");
}

#[test]
fn a_rival_who_leaves_in_the_count_sends_you_back_to_the_queue() {
    let arcade = Harness::new(GAMES);
    arcade.network().serve(GAMES);
    let pair = Pair::of(
        arcade.neighbour(join(None, "A", &[])),
        arcade.neighbour(join(None, "B", &[])),
    );
    pair.at(0).wait_for("LOCKDOWN", 1.0);
    pair.at(1).arcade.shut_down();
    pair.at(0).wait_for("LOOKING FOR A RIVAL", 1.0);
    pair.at(0).wait_for("The match is void", 1.0);
    assert!(replay_paths(&pair.at(0)).is_empty());
    assert_eq!(
        stored(&pair.at(0), "state.json")["servers"],
        json!([TEST_SERVER])
    );
}

#[test]
fn a_sofa_plays_a_sofa_in_teams_that_the_owner_sets() {
    let pair = Pair::in_a_room();
    pair.at(1).choose("ADD A PLAYER HERE");
    pair.at(1).event(Event::PadFound(3));
    pair.at(1).buttons(3, "South");
    enter(&mut pair.at(1), "CAT");
    pair.at(0).choose("SEAT A CPU");
    for (seat, presses) in [
        ("SEAT 1: ANN", "Right"),
        ("SEAT 2: BOB", "Right Right"),
        ("SEAT 3: CAT", "Right Right"),
        ("SEAT 4: CPU 3", "Right"),
    ] {
        pair.at(0).choose(seat);
        pair.at(0).focus("TEAM");
        pair.at(0).keys(presses);
        pair.at(0).back();
    }
    pair.at(1).assert_shows("Team B");
    pair.at(1).focus("HOLD");
    pair.at(1).keys("Right");
    pair.at(0).focus("MODE");
    pair.at(0).keys("Right");
    pair.at(1).wait_for("Tournament", 1.0);

    pair.start_the_match();
    pair.at(1).keys("Space");
    pair.at(1).buttons(3, "Up Up");
    pair.at(1).event(Event::PadLost(3));
    pair.at(1).wait_for("CAT HAS NO PAD", 1.0);
    pair.at(1).event(Event::PadFound(4));
    pair.at(1).buttons(4, "Up");
    pair.at(0).wait(1.0);
    let pieces = each(&pair.at(0), "pieces");
    assert_eq!(pieces.as_array().unwrap()[..3], [0, 1, 3]);
    assert!(pieces[3].as_u64() > Some(0), "the owner's CPU plays");

    pair.at(1).keys(&"Space ".repeat(14));
    pair.at(1).buttons(4, &"Up ".repeat(14));
    wait_for_results(&mut pair.at(0));
    pair.at(0).assert_shows("ANN AND CPU 3 WIN");
}

#[test]
fn a_party_goes_into_a_room_together() {
    let mut arcade = open("cellblock", &[]);
    for pad in 0..2 {
        arcade.pick_up_pad(pad);
        arcade.buttons(pad, "South");
    }
    arcade.choose("TO THE MENUS");
    arcade.choose("ONLINE");
    arcade.assert_shows("All 2 of us");
    arcade.choose("HOST");
    arcade.choose("DONE");
    arcade.choose("READY?");
    arcade.wait(3.5);
    arcade.buttons(0, "Up");
    arcade.buttons(1, "Up Up");
    assert_eq!(each(&arcade, "pieces"), json!([1, 2]));

    // One player's menu is deaf to the other, who plays on.
    arcade.buttons(1, "Start");
    arcade.buttons(0, "Down Down Up");
    arcade.assert_shows("GIVE UP");
    let [own, others] = [1, 0].map(|seat| arcade.countdown_areas()[seat]);
    assert!(
        own.contains(arcade.place_of("PLAY ON")) && !others.contains(arcade.place_of("PLAY ON"))
    );
    assert_eq!(each(&arcade, "pieces"), json!([2, 2]));
}

#[test]
fn a_watcher_can_come_in_the_middle_and_take_a_seat_for_the_next() {
    let pair = Pair::in_the_menus();
    pair.at(0).choose("HOST");
    let code = room_code(&pair.at(0));
    pair.at(0).choose("SEAT A CPU");
    pair.at(0).choose("READY?");
    pair.at(0).wait(8.0);
    pair.at(1).choose("WATCH A ROOM");
    enter(
        &mut pair.at(1),
        &format!("http://{TEST_SERVER}/?room={code}"),
    );
    pair.at(1).wait(2.0);
    assert!(each(&pair.at(1), "pieces")[1].as_u64() > Some(2));

    top_out(&mut pair.at(0));
    assert_eq!(replay_ends(&pair.at(0)), replay_ends(&pair.at(1)));
    pair.at(1).choose("BACK TO THE ROOM");
    pair.at(1).choose("TAKE A SEAT");
    pair.at(0).assert_shows("BOB");
}

#[test]
fn the_owner_removes_a_player() {
    let pair = Pair::in_a_room();
    pair.at(0).choose("SEAT 2: BOB");
    pair.at(0).hold("REMOVE");
    pair.at(1).assert_shows("has removed you");
    assert!(!pair.at(0).shows("BOB"));
}

#[test]
fn a_host_is_asked_before_closing_on_a_match() {
    let pair = Pair::in_a_room();
    assert!(!pair.at(0).arcade.may_close());
    pair.at(0).back();
    pair.at(0).assert_shows("STOP HOSTING?");
    pair.at(0).choose("STAY");
    pair.at(0).wait(6.0);
    pair.start_the_match();

    assert!(pair.at(1).arcade.may_close());
    assert!(!pair.at(0).arcade.may_close());
    pair.at(0).wait_for("Close again", 1.0);
    assert!(pair.at(0).arcade.may_close());
    pair.at(0).pause();
    pair.at(0).assert_shows("ends for everyone");
    pair.at(0).hold("LEAVE");
    pair.at(1).wait(1.0);
    assert_eq!(pair.at(1).network().counters().connections, 0);
    pair.at(1).assert_shows("so the match is void");
}

#[test]
fn a_lost_link_is_shown_and_mended_or_in_the_end_forfeits() {
    let pair = Pair::in_a_hosted_match();
    let network = pair.at(0).network();
    network.set_down(true);
    pair.at(1).wait(2.0);
    pair.at(1).assert_shows("RECONNECTING");
    network.set_down(false);
    pair.at(1).wait(1.0);
    assert!(!pair.at(1).shows("RECONNECTING"));

    network.set_down(true);
    pair.at(1).wait(16.0);
    network.set_down(false);
    pair.at(1).wait_for("forfeits the match", 1.0);
    assert_eq!(
        stored(&pair.at(1), "scores.json")["records"]["BOB"]["lost"],
        1
    );
}

#[test]
fn a_server_that_dies_or_starts_again_is_said_to_have_gone() {
    for starts_again in [false, true] {
        let pair = Pair::in_a_quick_match();
        let network = pair.at(0).network();
        network.kill_server();
        pair.at(0).wait(2.0);
        if starts_again {
            network.serve(GAMES);
        }
        pair.at(0)
            .wait_for("THE SERVER HAS GONE", if starts_again { 1.0 } else { 20.0 });
        assert_eq!(replay_ends(&pair.at(0)).len(), 1);
        network.serve(GAMES);
        pair.at(0).wait(2.0);
        pair.at(0).choose("TRY AGAIN");
        pair.at(0).assert_shows("SCANNING THE YARD");
    }
}

#[test]
fn a_server_that_is_absent_full_or_of_another_version_says_so() {
    let mut arcade = Harness::with_storage(GAMES, with_file("settings.toml", ANN));
    let network = arcade.network();
    open_the_menu(&mut arcade);
    arcade.choose("MAKE A ROOM");
    enter(&mut arcade, TEST_SERVER);
    arcade.assert_shows("Cannot reach 192.0.2.1:8080: nothing answers there");
    network.serve(GAMES);
    for (refusal, words) in [
        (Refusal::ServerFull, "no room for more players"),
        (
            Refusal::Version {
                protocol: 99,
                rules: 1,
            },
            "a newer Afterglow",
        ),
        (
            Refusal::Version {
                protocol: 1,
                rules: 1,
            },
            "an older Afterglow",
        ),
    ] {
        network.refuse_with(Some(refusal));
        arcade.choose("GO BACK");
        arcade.choose("MAKE A ROOM");
        arcade.assert_shows(words);
    }
    network.refuse_with(None);
    arcade.choose("GO BACK");
    arcade.choose("JOIN A ROOM");
    enter(&mut arcade, "nope");
    arcade.assert_shows("has no room NOPE");
    arcade.choose("GO BACK");
    arcade.choose("HOST");
    arcade.assert_shows("Cannot host");
}

#[test]
fn monkeys_on_both_sides_leave_replays_that_verify() {
    let mut replays = 0;
    for seed in 0..24 {
        let pair = [
            Pair::in_a_room,
            Pair::in_a_hosted_match,
            Pair::in_a_quick_match,
        ][seed as usize % 3]();
        let mut monkeys = [Monkey::new(seed), Monkey::new(seed + 100)];
        for step in 0..600 {
            let machine = step / 5 % 2;
            monkeys[machine].step(&mut pair.at(machine));
        }
        for machine in 0..2 {
            pair.at(machine).arcade.shut_down();
            replays += replay_ends(&pair.at(machine)).len();
        }
    }
    assert!(replays >= 32);
}

#[test]
fn a_bystanders_pad_does_not_play_for_a_lone_player_until_theirs_has_gone() {
    let pair = Pair::in_a_quick_match();
    let mut arcade = pair.at(0);
    arcade.event(Event::PadFound(1));
    arcade.pick_up_pad(0);
    arcade.buttons(0, "Up");
    arcade.buttons(1, "Up Start");
    assert_eq!(each(&arcade, "pieces")[0], 1);
    assert!(!arcade.shows("GIVE UP"));
    arcade.event(Event::PadLost(0));
    arcade.wait_for("YOUR PAD HAS GONE", 1.0);
    arcade.buttons(1, "Up");
    assert_eq!(each(&arcade, "pieces")[0], 2);
    assert!(!arcade.shows("YOUR PAD HAS GONE"));
}

#[test]
fn a_mouse_alone_leaves_the_address_box_and_opens_the_menu_in_a_match() {
    let pair = Pair::in_the_menus();
    pair.at(1).click("JOIN A ROOM");
    pair.at(1).click("Esc BACK");
    pair.at(1).click("HOST");
    pair.at(1).click("SEAT A CPU");
    pair.at(1).click("READY?");
    pair.at(1).wait(3.5);
    for across in (0..1280).step_by(10).rev() {
        pair.at(1)
            .click_at(afterglow_core::vec2(across as f32, 24.0));
        if pair.at(1).shows("GIVE UP") {
            return;
        }
    }
    panic!("no button on the toolbar opens the menu");
}

#[test]
fn a_room_that_cannot_start_says_why() {
    let pair = Pair::in_a_room();
    for seat in ["SEAT 1: ANN", "SEAT 2: BOB"] {
        pair.at(0).choose(seat);
        pair.at(0).keys("Down Right");
        pair.at(0).back();
    }
    pair.at(0).choose("READY?");
    pair.at(1).choose("READY?");
    pair.at(0)
        .wait_for("the match cannot start: everyone is on one team", 1.0);
}
