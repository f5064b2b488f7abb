//! What an outside bot is told when play stands still, or its move goes wrong.

use std::cell::RefCell;
use std::rc::Rc;

use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;
use afterglow_core::{BotLink, Input, Json, Received, Seat, Setup, json};
use afterglow_well::actions::SOFT;
use afterglow_well::cpu::OutsideBot;
use afterglow_well::{MODERN, Speed, Well, options};

/// A bot that always holds, and lays an O on top of the tower at the left wall.
#[derive(Default)]
struct Link {
    heard: Rc<RefCell<Vec<String>>>,
    answer: Option<Json>,
}

impl BotLink for Link {
    fn send(&mut self, message: Json) {
        let kind = message["type"].as_str().unwrap();
        self.heard.borrow_mut().push(kind.into());
        if kind == "suggest" {
            let location = json!({"type": "O", "orientation": "north", "x": 0, "y": 8});
            self.answer = Some(
                json!({"type": "suggestion", "moves": [{"location": location, "spin": "none"}]}),
            );
        }
    }

    fn receive(&mut self) -> Received {
        self.answer
            .take()
            .map_or(Received::Nothing, Received::Message)
    }

    fn close(&mut self) {}
}

struct Match {
    well: Well,
    bot: OutsideBot,
    heard: Rc<RefCell<Vec<String>>>,
}

impl Match {
    fn new() -> Self {
        let mut setup = Setup {
            seats: vec![Seat::default()],
            ..Setup::default()
        };
        setup.options.set_text(options::QUEUE, "TOOO");
        setup.seats[0]
            .options
            .set(
                &[options::BOARD],
                "board",
                &Value::Text("GG........\n".repeat(8)),
            )
            .unwrap();
        let mut well = Well::new(&MODERN, Speed::Rising, &setup, 0).unwrap();
        well.gravity = false;
        well.spawn(&mut |_| {});
        let link = Link {
            answer: Some(json!({"type": "ready"})),
            ..Link::default()
        };
        let heard = link.heard.clone();
        Self {
            well,
            bot: OutsideBot::new(Box::new(link)),
            heard,
        }
    }

    fn tick(&mut self, input: Input) {
        if self
            .well
            .tick(input.after(Input::default()), &mut |_| {})
            .is_some()
        {
            self.well.spawn(&mut |_| {});
        }
    }

    /// Returns what the bot is told meanwhile.
    fn play_until(&mut self, is_done: impl Fn(&Well) -> bool) -> String {
        for _ in 0..500 {
            if is_done(&self.well) {
                return self.heard.take().join(" ");
            }
            let input = self.bot.input(&self.well).unwrap();
            self.tick(input);
        }
        panic!("the bot is stuck after {:?}", self.heard);
    }
}

#[test]
fn a_pause_stops_the_search_and_the_piece_is_played_out_before_the_next_start() {
    let mut game = Match::new();
    assert_eq!(
        game.play_until(|well| !well.can_hold()),
        "start suggest play"
    );
    game.bot.pause();
    game.bot.pause();
    assert_eq!(game.play_until(|well| well.stats.pieces == 1), "stop");
    game.bot.input(&game.well).unwrap();
    assert_eq!(game.heard.take(), ["start"]);
}

#[test]
fn a_move_that_is_spoilt_after_a_hold_is_not_asked_for_again() {
    let mut game = Match::new();
    game.play_until(|well| !well.can_hold());
    for _ in 0..30 {
        game.tick(Input::default().with(SOFT, true));
    }
    assert_eq!(game.play_until(|well| well.stats.pieces == 1), "");
}
