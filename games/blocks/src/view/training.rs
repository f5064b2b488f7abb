//! What a drill adds to the well: outlines, the next move, a few words, and the verdict.

use afterglow_core::{Action, Canvas, Color, Rect, Scene, Text, ease, vec2};
use afterglow_well::actions::HOLD;
use afterglow_well::view::{CELL, Skin, cell_area};
use afterglow_well::{MODERN, Pose, Spin, Step, Well, finesse, shortest_route};

use super::coach::draw_choice;
use super::colors::GOLD;
use super::layout::Layout;
use crate::drill::{Drill, Kind};
use crate::practice::{HINT, UNDO};
use crate::training::{Advice, Adviser, Course, Miss, Trainer, Verdict};

const POSITIONS_IN_A_TICK: u32 = 300;
const WORDS: f32 = 28.0;
const MISS_COLOR: Color = Color::hex(0xff9f1c);

#[derive(Clone, Default)]
pub struct TrainingView {
    pub judged_at: f32,
    adviser: Adviser,
    /// The presses of the next move, where they are worth saying.
    presses: String,
}

/// The T-spins that a puzzle asks for: `T-spin double, then triple`.
pub fn describe_goal(drill: &Drill) -> String {
    let names = drill.spins().take(3).map(|target| {
        let size = ["single", "double", "triple"][target.lines.clamp(1, 3) as usize - 1];
        let mini = if target.spin == Spin::Mini {
            "mini "
        } else {
            ""
        };
        format!("{mini}{size}")
    });
    format!("T-spin {}", Vec::from_iter(names).join(", then "))
}

/// Draws a line round a piece's place. It is unlike the ghost, which has a line round each cell.
pub fn draw_outline(canvas: &mut Canvas, pose: Pose, color: Color) {
    let cells = MODERN.cells(pose);
    for (x, y) in cells {
        let area = cell_area(&MODERN, x, y);
        canvas.rect(area, color.alpha(0.16)).crisp();
        let inside = area.grow(-2.0);
        let sides = [
            ((x - 1, y), inside.at(0.0, 0.0), inside.at(0.0, 1.0)),
            ((x + 1, y), inside.at(1.0, 0.0), inside.at(1.0, 1.0)),
            ((x, y + 1), inside.at(0.0, 0.0), inside.at(1.0, 0.0)),
            ((x, y - 1), inside.at(0.0, 1.0), inside.at(1.0, 1.0)),
        ];
        for (neighbour, from, to) in sides {
            if !cells.contains(&neighbour) {
                canvas.line(from, to, 3.0, color);
            }
        }
    }
}

fn explain(miss: Miss, course: &Course) -> &'static str {
    match miss {
        Miss::OutOfPieces if course.kind() == Kind::Puzzle => {
            "That was not the T-spin. The T's last move has to be a turn."
        }
        Miss::WrongPlace => "That is not this piece's place.",
        Miss::NoSpin => "The T has to spin in, once its roof is on and its rows are full.",
        Miss::DeadEnd => "Right place, but too soon. The pieces to come cannot reach theirs.",
        Miss::WrongHold => "That piece was needed now, and hold works once a turn.",
        Miss::TooHigh => "That is above the line, so the well cannot be emptied.",
        Miss::OutOfPieces => "The pieces have run out.",
        Miss::TooManyKeys => "Right place, but it takes fewer presses.",
    }
}

/// An arrow means the key of that direction, so a turn has none.
fn describe_step(step: Step) -> &'static str {
    match step {
        Step::Cw => "turn right",
        Step::Ccw => "turn left",
        Step::SlideLeft => "← all the way",
        Step::SlideRight => "→ all the way",
        _ => step.name(),
    }
}

fn offer(scene: &Scene, action: Action, what: &str) -> String {
    match scene.prompt(0, action) {
        Some(control) if !scene.touch => format!("Press {control} {what}"),
        _ => format!("Tap {} {what}", action.label.to_uppercase()),
    }
}

/// Writes paragraphs down the empty part of the well.
struct Words<'a> {
    canvas: &'a mut Canvas,
    area: Rect,
}

impl Words<'_> {
    fn say(&mut self, color: Color, text: &str) {
        let style = Text::small(WORDS, color).centred();
        let anchor = self.area.at(0.5, 0.0);
        let height = self.canvas.paragraph(anchor, self.area.w, style, text);
        if height > 0.0 {
            self.area.cut_top(height + 12.0);
        }
    }
}

impl TrainingView {
    pub fn think(&mut self, trainer: &Trainer, well: &Well) {
        let is_finesse = trainer.deal.place.is_some();
        if !(trainer.shows_the_way || is_finesse) {
            self.adviser = Adviser::default();
            return;
        }
        if !self.adviser.think(trainer, well, POSITIONS_IN_A_TICK) {
            return;
        }
        self.presses.clear();
        let Advice::Play(choice) = self.adviser.advice else {
            return;
        };
        let route = if is_finesse {
            finesse(well.field(), choice.pose, false, usize::MAX)
        } else {
            shortest_route(well.field(), choice.pose, choice.spin)
        };
        if let Some(route) = route
            && (is_finesse || route.steps().contains(&Step::Sink))
        {
            let names = route.steps().iter().copied().map(describe_step);
            self.presses = Vec::from_iter(names.chain(["drop"])).join(", ");
        }
    }

    pub fn draw(
        &self,
        trainer: &Trainer,
        well: &Well,
        layout: &Layout,
        canvas: &mut Canvas,
        skin: &Skin,
        scene: &Scene,
    ) {
        self.draw_targets(trainer, well, canvas, skin);
        if let Advice::Play(choice) = self.adviser.advice
            && trainer.deal.place.is_none()
        {
            draw_choice(choice, layout, canvas, skin, scene);
        }
        let mut area = layout.field.grow(-10.0);
        area.cut_top(3.0 * CELL);
        let mut words = Words { canvas, area };
        match trainer.verdict() {
            // A finesse drill moves on too quickly for a word of praise.
            Some(Verdict::Made) if trainer.deal.place.is_some() => {
                self.draw_task(trainer, &mut words, skin, scene)
            }
            Some(verdict) => self.draw_verdict(trainer, verdict, &mut words, skin, scene),
            None => self.draw_task(trainer, &mut words, skin, scene),
        }
    }

    fn draw_targets(&self, trainer: &Trainer, well: &Well, canvas: &mut Canvas, skin: &Skin) {
        let Trainer {
            course, attempt, ..
        } = trainer;
        if trainer.verdict() == Some(Verdict::Made) {
            return;
        }
        if attempt.is_clearing(course) {
            let row = cell_area(&MODERN, 0, attempt.ceiling as i8 - 1);
            for dash in 0..2 * MODERN.width {
                let left = row.at(f32::from(dash) / 2.0 + 0.1, 0.0);
                canvas.line(left, left + vec2(9.0, 0.0), 3.0, skin.palette.accent);
            }
        }
        let mut outline = |pose: Pose| draw_outline(canvas, pose, skin.piece(pose.piece));
        if let Some(place) = trainer.deal.place {
            outline(place);
        }
        // A miss shows what was meant, even with the outline off.
        let is_missed = trainer.verdict().is_some() && course.kind() != Kind::Puzzle;
        if let Some(stage) = attempt.stage
            && (trainer.shows_the_way || is_missed)
        {
            for target in stage.open_targets(course.steps()) {
                outline(target.pose);
            }
        }
        // The moves after a clear would not be where the stack now is.
        let mut field = *well.field();
        for pose in self.adviser.way() {
            if field.full_rows() == 0 {
                outline(pose);
                field.place(pose);
            }
        }
    }

    fn draw_task(&self, trainer: &Trainer, words: &mut Words, skin: &Skin, scene: &Scene) {
        let palette = skin.palette;
        let is_clearing = trainer.attempt.is_clearing(&trainer.course);
        let is_finesse = trainer.deal.place.is_some();
        if let Course::Drill(drill) = &trainer.course {
            words.say(palette.accent, &drill.title);
            if drill.kind == Kind::Puzzle {
                words.say(palette.ink, &describe_goal(drill));
            }
            if trainer.tally.made == 0 && !is_clearing {
                words.say(palette.muted(), &drill.about);
            }
        }
        if is_clearing {
            words.say(palette.ink, "Fill the rows under the line.");
        }
        if is_finesse && let Some(miss) = trainer.last_miss {
            words.say(palette.ink, explain(miss, &trainer.course));
        }
        let is_repeat = trainer.last_miss.is_some();
        let is_first_deal = trainer.tally.made == 0;
        match self.adviser.advice {
            _ if is_finesse && !(is_repeat || trainer.shows_the_way) => {}
            Advice::Play(choice) if choice.hold => {
                words.say(palette.ink, &offer(scene, HOLD, "to hold this piece."))
            }
            Advice::Play(_) if self.presses.is_empty() && is_first_deal => {
                words.say(palette.ink, "Put it on the diamonds.")
            }
            Advice::Play(_) => words.say(palette.ink, &self.presses),
            Advice::NoWay => words.say(
                palette.ink,
                &offer(scene, UNDO, "to undo. No way is known from here."),
            ),
            Advice::Thinking if (is_repeat || is_first_deal) && !trainer.shows_the_way => {
                words.say(palette.ink, &offer(scene, HINT, "to see the way."))
            }
            Advice::Thinking => {}
        }
    }

    fn draw_verdict(
        &self,
        trainer: &Trainer,
        verdict: Verdict,
        words: &mut Words,
        skin: &Skin,
        scene: &Scene,
    ) {
        let (word, color) = match verdict {
            Verdict::Made => ("GOT IT", GOLD),
            Verdict::Missed(_) => ("MISSED", MISS_COLOR),
        };
        let color = if words.canvas.is_light() {
            color.mix(skin.palette.ink, 0.65)
        } else {
            color
        };
        let zoom = 0.6 + 0.4 * ease::pop((scene.time - self.judged_at) / 0.22);
        let style = Text::large(40.0, color).centred().glow(0.8).zoom(zoom);
        words
            .canvas
            .text(words.area.cut_top(84.0).at(0.5, 0.4), style, word);
        if let Verdict::Missed(miss) = verdict {
            words.say(skin.palette.ink, explain(miss, &trainer.course));
            if trainer.deal.place.is_none() {
                words.say(skin.palette.muted(), &offer(scene, UNDO, "now to undo it."));
            }
        }
    }
}
