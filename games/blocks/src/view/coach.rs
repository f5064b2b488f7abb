//! Practice's advice: the CPU player's hint, and the shorter keys after a finesse fault.

use afterglow_core::{Canvas, Color, Scene, Text, ease, vec2};
use afterglow_well::cpu::{Analyser, Choice, Effort, Rivalry, Situation};
use afterglow_well::view::{Column, Skin, WellView};
use afterglow_well::{Event as WellEvent, Route};

use super::layout::Layout;
use crate::event::Event;
use crate::game::Blocks;

const TIP_SECONDS: f32 = 2.5;
/// A hint then takes about a sixth of a second.
const HINT_EFFORT: Effort = Effort::of_width(80);
const NODES_PER_TICK: u32 = 1000;

#[derive(Clone, Default)]
pub struct Coach {
    /// While the hint is on.
    hint: Option<Analyser>,
    fault: Option<(Route, f32)>,
    /// When the move that a review advised was made.
    found_at: Option<f32>,
}

/// Marks the place that is advised, and the hold box if that comes first.
pub fn draw_choice(
    choice: Choice,
    layout: &Layout,
    canvas: &mut Canvas,
    skin: &Skin,
    scene: &Scene,
) {
    let ink = skin.palette.ink;
    let beat = 0.7 + 0.3 * ease::pulse(scene.time);
    WellView::draw_hint(layout.rules, canvas, choice.pose, ink.alpha(beat));
    if choice.hold {
        canvas
            .rect(layout.hold.grow(4.0), ink.alpha(beat))
            .round(12.0)
            .outline(3.0);
        canvas.text(
            layout.hold.at(0.5, 0.0) - vec2(0.0, 24.0),
            Text::small(30.0, ink).centred(),
            "Hold first",
        );
    }
}

impl Coach {
    pub fn react(&mut self, game: &Blocks, event: &Event, now: f32) {
        let is_advised = |pose| {
            game.advice
                .is_some_and(|advice| advice.is_followed_by(&game.well, pose))
        };
        match event {
            Event::HintSwitched if self.hint.is_some() => self.hint = None,
            Event::HintSwitched => {
                self.hint = Some(Analyser::new(game.goal.coach(), HINT_EFFORT, 0))
            }
            Event::Well(WellEvent::Fault(route)) if game.history.is_some() => {
                self.fault = Some((*route, now))
            }
            Event::Well(WellEvent::Locked(pose)) if is_advised(*pose) => self.found_at = Some(now),
            _ => {}
        }
        let has_new_piece = matches!(
            event,
            Event::HintSwitched | Event::Jumped | Event::Well(WellEvent::Spawned)
        );
        if has_new_piece
            && let Some(analyser) = &mut self.hint
            && let Some(situation) = Situation::of(&game.well, Rivalry::default())
        {
            analyser.begin(situation);
        }
    }

    pub fn think(&mut self) {
        if let Some(analyser) = &mut self.hint {
            analyser.think(NODES_PER_TICK);
        }
    }

    /// Whether it has something to say in the column of notes.
    pub fn has_tip(&self, time: f32) -> bool {
        self.has_fault(time) || self.has_praise(time)
    }

    fn has_fault(&self, time: f32) -> bool {
        self.fault
            .is_some_and(|(_, since)| time - since < TIP_SECONDS)
    }

    fn has_praise(&self, time: f32) -> bool {
        self.found_at
            .is_some_and(|since| time - since < TIP_SECONDS)
    }

    fn hinted(&self, game: &Blocks) -> Option<Choice> {
        if let Some(advice) = game.advice
            && (advice.is_shown || self.hint.is_some())
            && let Some(choice) = advice.choice_in(&game.well)
        {
            return Some(choice);
        }
        let analyser = self.hint.as_ref()?;
        if !analyser.is_done() {
            return None;
        }
        Some(analyser.best()?.choice)
    }

    pub fn draw(
        &self,
        game: &Blocks,
        layout: &Layout,
        canvas: &mut Canvas,
        skin: &Skin,
        scene: &Scene,
    ) {
        let ink = skin.palette.ink;
        if let Some(choice) = self.hinted(game) {
            draw_choice(choice, layout, canvas, skin, scene);
        }
        if let Some((route, since)) = self.fault
            && self.has_fault(scene.time)
        {
            canvas.faded((TIP_SECONDS - (scene.time - since)) / 0.4, |canvas| {
                let mut column = Column::new(canvas, layout.notes, skin);
                column.line(
                    Color::hex(0xff9f1c),
                    if column.is_narrow() {
                        "FINESSE"
                    } else {
                        "FEWER KEYS"
                    },
                );
                for step in route.steps() {
                    column.line(ink, step.name());
                }
                column.line(ink, "drop");
            });
        } else if self.has_praise(scene.time) {
            Column::new(canvas, layout.notes, skin).line(skin.palette.accent, "FOUND IT");
        }
    }
}
