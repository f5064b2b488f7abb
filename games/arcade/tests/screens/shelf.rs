//! A game that lists its levels with a `Shelf`, and has no page of its own.

use afterglow_core::{
    Cabinet, Canvas, Color, Game, Info, Input, Mode, Opt, Outcome, Scene, Setup, SetupError, Shelf,
    ShelfItem, vec2,
};
use afterglow_shell::harness::Harness;
use serde_json::json;

use crate::helpers::{stored, wait_for_results};

const FILE: Opt = Opt::file("file");
const LEVEL: Opt = Opt::number("level", "FIRST LEVEL", [1, 9], 1);

/// Any level is cleared in one tick.
#[derive(Clone, serde::Serialize)]
struct Walkover {
    file: String,
    level: u32,
    is_cleared: bool,
}

impl Game for Walkover {
    const INFO: &'static Info = &Info {
        id: "walkover",
        title: "WALKOVER",
        modes: &[Mode {
            options: &[FILE, LEVEL],
            shelf: Some(Shelf {
                file: FILE,
                level: LEVEL,
                list,
            }),
            ..Mode::DEFAULT
        }],
        ..Info::DEFAULT
    };
    type Event = ();
    type View = ();

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self {
            file: setup.options.text(FILE).into(),
            level: setup.options.number(LEVEL),
            is_cleared: false,
        })
    }

    fn tick(&mut self, _: &[Input], _: &mut Vec<()>) {
        self.is_cleared = true;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_cleared.then_some(Outcome {
            headline: "CLEARED",
            winner: None,
            score: Some(1),
        })
    }

    fn progress(&self) -> Option<(&str, u32)> {
        self.is_cleared.then_some((&self.file, self.level))
    }

    fn draw(&self, _: &(), canvas: &mut Canvas, _: &Scene) {
        canvas.circle(vec2(10.0, 10.0), 5.0, Color::WHITE);
    }
}

fn list(_own_folder: &std::path::Path) -> Vec<ShelfItem> {
    let item = |name: &str, levels| ShelfItem {
        name: name.into(),
        path: name.into(),
        levels,
    };
    let level = |title: &str| [title.into(), "Ann".into()];
    vec![
        item("torn", Err("its last line is missing".into())),
        item("whole", Ok(vec![level("One"), level("Two")])),
    ]
}

#[test]
fn its_levels_are_listed_played_and_noted() {
    let mut arcade = Harness::new(const { &[Cabinet::of::<Walkover>()] });
    arcade.keys("Enter");
    assert!(!arcade.shows("FIRST LEVEL"));
    arcade.choose("PLAY");
    arcade.assert_shows("its last line is missing");
    arcade.focus("whole");
    arcade.keys("Right");
    arcade.assert_shows("2 of 2   Two");
    assert_eq!(arcade.layout_faults(), [""; 0]);
    arcade.keys("Enter");
    wait_for_results(&mut arcade);
    let progress = &stored(&arcade, "scores.json")["progress"];
    assert_eq!(progress["walkover"]["standard"], json!({ "whole/2": 1 }));
}
