//! A phone, and nothing but fingers.

use afterglow::GAMES;
use afterglow_core::{Vec2, vec2};
use afterglow_shell::Contender::Cpu;
use afterglow_shell::harness::{Harness, TEST_SERVER, TestBrowser};
use afterglow_shell::storage::MemoryStorage;

use crate::helpers::*;
use crate::online::join;

const UPRIGHT: Vec2 = vec2(390.0, 844.0);

fn phone(desktop: &Harness, query: &str) -> Harness {
    let mut page = desktop.open_page(
        TestBrowser::new(Some(TEST_SERVER)),
        MemoryStorage::default(),
        query,
    );
    page.become_phone(UPRIGHT, 1.0);
    page.wait(0.5);
    page
}

/// A desktop with a server on its network.
fn served() -> Harness {
    let desktop = Harness::new(GAMES);
    desktop.network().serve(GAMES);
    desktop
}

fn slide(arcade: &mut Harness, from: Vec2, by: Vec2) {
    arcade.stroke(&[0.0, 0.2, 0.5, 1.0].map(|share| from + by * share));
    arcade.wait(1.5);
}

#[test]
fn a_swipe_or_an_arrow_brings_in_the_next_cabinet() {
    let mut arcade = phone(&Harness::new(GAMES), "");
    slide(&mut arcade, UPRIGHT / 2.0, vec2(-120.0, 10.0));
    arcade.assert_shows("Bury your cellmates");
    arcade.touch("▶");
    arcade.touch("BREAKOUT");
    arcade.assert_shows("2nd finger");
}

#[test]
fn a_list_follows_a_finger_and_a_slide_chooses_nothing() {
    let mut arcade = phone(&Harness::new(GAMES), "");
    arcade.touch("BLOCKS");
    assert!(!arcade.shows("SETTINGS"));
    let row = arcade.place_of("DAILY RUN");
    slide(&mut arcade, row + vec2(0.0, 100.0), vec2(0.0, -240.0));
    assert_eq!(arcade.screen(), "Modes");
    assert!(!arcade.shows("DAILY RUN") && arcade.layout_faults().is_empty());
    arcade.touch("SETTINGS");
    assert_eq!(arcade.screen(), "SettingsScreen");
}

#[test]
fn the_second_seat_online_has_the_large_well_and_its_buttons() {
    let desktop = served();
    let mut host = desktop.neighbour(join(Some("DEN"), "BOB", &[Cpu(1)]));
    let mut arcade = phone(&desktop, "?room=DEN");
    arcade.after_frame = Some(Box::new(move || host.frame()));
    arcade.touch("TAKE A HANDLE");
    assert_eq!(arcade.text_field(), Some("YOUR HANDLE"));
    arcade.type_text("ANN");
    arcade.touch("DONE");
    assert_eq!(arcade.text_field(), None);
    arcade.touch("READY?");
    arcade.wait(4.0);

    assert_eq!(names(&arcade), ["BOB", "ANN"]);
    let [rival, own] = arcade.countdown_areas()[..] else {
        panic!("there are two wells");
    };
    assert!(own.w > UPRIGHT.x / 2.0 && rival.w < own.w / 2.0);
    arcade.touch("DROP");
    slide(&mut arcade, own.centre(), vec2(0.0, -120.0));
    assert_eq!(each(&arcade, "pieces")[1], 2);
}

#[test]
fn the_queue_is_left_by_its_button_with_a_finger_or_the_mouse() {
    for is_finger in [true, false] {
        let mut arcade = served().neighbour(join(None, "ANN", &[]));
        if is_finger {
            arcade.become_phone(UPRIGHT, 1.0);
            arcade.touch("STOP LOOKING");
        } else {
            arcade.click("Esc STOP LOOKING");
        }
        assert_eq!(arcade.screen(), "OnlineMenu");
    }
}

#[test]
fn breakout_can_be_paused_by_the_first_touch() {
    let mut arcade = phone(&Harness::new(GAMES), "?game=breakout");
    arcade.stroke(&[vec2(UPRIGHT.x - 20.0, 20.0)]);
    arcade.wait(0.5);
    arcade.assert_shows("PAUSED");
}

#[test]
fn the_browsers_back_pauses_and_leaves_the_screens_to_the_fingers() {
    let mut arcade = phone(&Harness::new(GAMES), "?mock");
    wait_for_play(&mut arcade);
    arcade.arcade.go_back();
    arcade.wait(0.5);
    arcade.touch("QUIT");
    assert!(arcade.arcade.can_go_back());
    arcade.arcade.go_back();
    arcade.wait(0.5);
    assert!(!arcade.arcade.can_go_back());

    let mut room = phone(&served(), "?room=DEN");
    for _ in 0..2 {
        room.arcade.go_back();
        room.wait(0.5);
    }
    assert!(room.shows("TAKE A HANDLE") && !room.shows("ADD A PLAYER HERE"));
}
