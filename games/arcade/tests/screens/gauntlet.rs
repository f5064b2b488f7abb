//! A whole gauntlet, from the front screen to its results, with a pad.

use afterglow_shell::harness::Harness;
use afterglow_shell::input::Event;
use serde_json::Value as Json;

use crate::helpers::*;
use crate::inspector::Inspector;

fn number(value: &Json) -> f32 {
    value.as_f64().unwrap() as f32
}

/// Stays under the ball that will land first, a little to one side so that it goes everywhere.
fn follow_the_ball(arcade: &mut Harness, state: &Json) {
    let paddle = &state["players"][0];
    let seconds = arcade.run().tick() as f32 / 120.0;
    let aside = number(&paddle["width"]) * 0.25 * (seconds * 0.7).sin();
    let urgency = |ball: &&Json| (number(&ball["vy"]) > 0.0, number(&ball["y"]) as i32);
    if let Some(ball) = state["balls"]
        .as_array()
        .unwrap()
        .iter()
        .max_by_key(urgency)
    {
        let goal = number(&ball["x"]) + number(&ball["vx"]) * 0.04 + aside;
        let tilt = (4.0 * (goal - number(&paddle["x"]))).clamp(-100.0, 100.0) as i8;
        arcade.event(Event::Stick {
            pad: 0,
            tilt: [tilt, 0],
        });
    }
}

#[test]
fn a_gauntlet_is_played_to_its_end_and_kept() {
    let mut inspector = Inspector::new("");
    inspector.arcade.pick_up_pad(0);
    inspector.arcade.choose("BREAKOUT");
    inspector.arcade.buttons(0, "RB");
    inspector.look("gauntlet set-up");
    inspector.arcade.focus("DIFFICULTY");
    inspector.arcade.buttons(0, "Left");
    inspector.arcade.choose("PLAY");
    wait_for_play(&mut inspector.arcade);

    let mut offers = 0;
    let mut level = Json::Null;
    for frame in 0_u32.. {
        let state = inspector.arcade.run().report();
        if inspector.arcade.run().outcome().is_some() {
            break;
        }
        if state["offer"].is_array() {
            offers += 1;
            inspector.arcade.set_button(0, "South", false);
            inspector.look(&format!("gauntlet offer {offers}"));
            inspector.arcade.buttons(0, "South");
            assert!(inspector.arcade.run().report()["offer"].is_null());
            continue;
        }
        if state["level"] != level {
            level = state["level"].clone();
            inspector.look(&format!("gauntlet level {level}"));
        }
        follow_the_ball(&mut inspector.arcade, &state);
        inspector.arcade.set_button(0, "South", frame % 30 == 29);
        inspector.arcade.frame();
    }

    wait_for_results(&mut inspector.arcade);
    inspector.look("gauntlet end");
    let end = inspector.arcade.run().report();
    let (upgrade, _) = end["upgrades"].as_object().unwrap().iter().next().unwrap();
    inspector.arcade.assert_shows(&format!("With {upgrade}"));
    assert_eq!(end["level"], offers + 1);
    assert!(offers >= 4, "it did not get past the first boss");
    assert_eq!(replay_ends(&inspector.arcade), [end]);
    inspector.finish();
}
