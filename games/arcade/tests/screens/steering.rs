//! The paddle under a mouse and several sticks.

use afterglow_core::{Vec2, vec2};
use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;

use crate::helpers::*;

fn paddle(arcade: &Harness) -> f64 {
    arcade.run().report()["players"][0]["x"].as_f64().unwrap()
}

fn paddle_after(arcade: &mut Harness, event: Event) -> f64 {
    arcade.event(event);
    arcade.frame();
    paddle(arcade)
}

fn stick(pad: usize, x: i8) -> Event {
    Event::Stick { pad, tilt: [x, 0] }
}

fn mouse(x: f32) -> Event {
    Event::Pointer(vec2(x, 400.0))
}

/// The two ends of the paddle's travel.
fn walls() -> [f64; 2] {
    [0.0, 1279.0].map(|x| paddle_after(&mut playing("breakout", &[]), mouse(x)))
}

#[test]
fn idle_devices_do_not_stop_the_stick_in_use() {
    let mut arcade = playing("breakout", &[]);
    arcade.event(stick(0, 40));
    for idle in [
        stick(1, -12),
        stick(1, 0),
        Event::PadLost(1),
        Event::Pointer(Vec2::splat(3.0)),
    ] {
        let before = paddle(&arcade);
        assert!(paddle_after(&mut arcade, idle) > before + 10.0, "{idle:?}");
    }
    let before = paddle(&arcade);
    assert!(paddle_after(&mut arcade, stick(1, -80)) < before);
}

#[test]
fn a_stick_that_lies_tilted_does_not_take_the_paddle_back_from_the_mouse() {
    let mut arcade = playing("breakout", &[]);
    arcade.event(stick(0, 50));
    let at_the_mouse = paddle_after(&mut arcade, mouse(400.0));
    assert_eq!(paddle_after(&mut arcade, stick(0, 53)), at_the_mouse);
    assert!(paddle_after(&mut arcade, stick(0, 100)) > at_the_mouse);
}

#[test]
fn the_paddle_answers_at_once_after_the_mouse_has_overshot() {
    let [left, right] = walls();
    let mut arcade = playing("breakout", &[]);
    assert_eq!(paddle_after(&mut arcade, mouse(1279.0)), right);
    assert!(paddle_after(&mut arcade, mouse(1274.0)) < right);
    assert_eq!(paddle_after(&mut arcade, mouse(0.0)), left);
    assert!(paddle_after(&mut arcade, mouse(5.0)) > left);
}

#[test]
fn clicking_resume_leaves_the_paddle_where_it_was_and_both_walls_in_reach() {
    let [left, right] = walls();
    for steer in [mouse(1000.0), Event::key("Left", true)] {
        let mut arcade = playing("breakout", &[]);
        arcade.event(steer);
        arcade.wait(1.0);
        arcade.event(Event::key("Left", false));
        arcade.pause();
        let before = paddle(&arcade);
        arcade.click("RESUME");
        wait_for_play(&mut arcade);
        assert_eq!(paddle(&arcade), before);
        assert_eq!(paddle_after(&mut arcade, mouse(0.0)), left);
        assert_eq!(paddle_after(&mut arcade, mouse(1279.0)), right);
    }
}

#[test]
fn holding_fire_anywhere_along_the_top_works_no_tool() {
    let mut arcade = playing("breakout", &[]);
    let settings = arcade.storage.get("settings.toml");
    for x in (900..1280).step_by(40) {
        let tick = arcade.run().tick();
        arcade.event(Event::Pointer(vec2(x as f32, 28.0)));
        arcade.frame();
        arcade.event(Event::key("MouseLeft", true));
        arcade.wait(0.7);
        arcade.event(Event::key("MouseLeft", false));
        assert!(arcade.run().tick() > tick + 80, "at {x}");
    }
    assert_eq!(arcade.storage.get("settings.toml"), settings);
}
