//! What only the picture of a well remembers, and how events change it.

use afterglow_core::{Burst, Effects, Rect, Vec2, vec2};

use super::callout::Callout;
use super::geometry::cell_area;
use super::skin::Skin;
use super::sounds;
use crate::field::MAX_HEIGHT;
use crate::{Clear, Event, Pose, Spin, Well};

/// The clear that raises the level has its own words for this many seconds first.
const LEVEL_CALL_DELAY: f32 = 0.8;

/// Something, and the time at which it happened.
type Timed<T> = Option<(T, f32)>;

/// What a well's picture remembers from tick to tick.
#[derive(Clone, Debug)]
pub struct WellView {
    /// The seat, which is also the zone of its effects.
    pub seat: usize,
    /// Where its sounds come from, from -1 to 1.
    pub pan: f32,
    /// How far the piece is drawn from its cells, at the previous tick and at this one.
    pub(super) lag: [Vec2; 2],
    /// How far above its place each row was when the stack last moved, in cells.
    pub(super) lift: [f32; MAX_HEIGHT],
    pub(super) lifted_at: f32,
    pub(super) locked: Timed<Pose>,
    pub(super) hard_dropped: Timed<(Pose, i8)>,
    /// A bit for each row that burst.
    pub(super) burst: Timed<u64>,
    pub(super) callout: Timed<Callout>,
    /// The level that has been reached, and when it is to be called out.
    next_callout: Timed<Callout>,
    pub(super) lost_at: Option<f32>,
    /// From 0 to 1, as the stack nears the top.
    pub(super) danger: f32,
    pub(super) warned_at: f32,
}

impl Default for WellView {
    fn default() -> Self {
        Self {
            seat: 0,
            pan: 0.0,
            lag: [Vec2::ZERO; 2],
            lift: [0.0; MAX_HEIGHT],
            lifted_at: -1.0,
            locked: None,
            hard_dropped: None,
            burst: None,
            callout: None,
            next_callout: None,
            lost_at: None,
            danger: 0.0,
            warned_at: 0.0,
        }
    }
}

impl WellView {
    /// Answers one of the well's events.
    pub fn react(&mut self, well: &Well, event: &Event, skin: &Skin, effects: &mut Effects) {
        let now = effects.now();
        let rules = well.rules();
        let seat = self.seat;
        sounds::play(event, self.pan, effects);
        match *event {
            Event::Spawned => self.lag = [Vec2::ZERO; 2],
            Event::Shifted(columns) => {
                self.lag[1].x = (self.lag[1].x - f32::from(columns)).clamp(-1.0, 1.0)
            }
            Event::Fell(rows, _) => self.lag[1].y = (self.lag[1].y - f32::from(rows)).max(-1.0),
            Event::Turned(_) => self.lag = [Vec2::ZERO; 2],
            Event::TurnRefused => effects.shake(seat, 3.0),
            Event::HardDropped(pose, rows) => {
                self.hard_dropped = Some(((pose, rows), now));
                effects.shake(seat, 7.0);
                effects.rumble(seat, 0.25, 50);
                for (x, y) in rules.cells(pose) {
                    let cell = cell_area(rules, x, y);
                    let color = skin.piece(pose.piece);
                    let area = Rect {
                        y: cell.bottom(),
                        h: 0.0,
                        ..cell
                    };
                    effects.burst(
                        seat,
                        Burst {
                            area,
                            color,
                            count: 2,
                            speed: 130.0,
                            drift: vec2(0.0, -150.0),
                            ..Burst::SPARKS
                        },
                    );
                }
            }
            Event::Locked(pose) => self.locked = Some((pose, now)),
            Event::Burst(y, row) => {
                let rows = self
                    .burst
                    .filter(|(_, since)| *since == now)
                    .map_or(0, |(rows, _)| rows);
                self.burst = Some((rows | 1 << y, now));
                let lift = self.start_moving(now);
                lift.copy_within(usize::from(y) + 1.., y.into());
                for cells in &mut lift[y.into()..] {
                    *cells += 1.0;
                }
                for (x, cell) in row
                    .iter()
                    .enumerate()
                    .filter_map(|(x, cell)| Some((x, (*cell)?)))
                {
                    let area = cell_area(rules, x as i8, y as i8);
                    effects.burst(
                        seat,
                        Burst {
                            area,
                            color: skin.locked(cell),
                            count: 3,
                            size: 13.0,
                            ..Burst::SHARDS
                        },
                    );
                }
            }
            Event::Scored(clear, points) => self.celebrate(well, clear, points, effects),
            Event::LevelUp => {
                self.next_callout = Some((Callout::Level(well.level), now + LEVEL_CALL_DELAY))
            }
            Event::Raised(rows) => {
                let lift = self.start_moving(now);
                let rows = (rows as usize).min(MAX_HEIGHT);
                lift.rotate_right(rows);
                lift[..rows].fill(0.0);
                for cells in lift {
                    *cells -= rows.min(3) as f32;
                }
            }
            Event::Lost => {
                self.lost_at = Some(now);
                effects.shake(seat, 12.0);
                effects.rumble(seat, 1.0, 450);
            }
            Event::Held | Event::Fault(_) => {}
        }
    }

    /// The rows' lifts, to be added to by every event of this tick.
    fn start_moving(&mut self, now: f32) -> &mut [f32] {
        if self.lifted_at != now {
            self.lift = [0.0; MAX_HEIGHT];
            self.lifted_at = now;
        }
        &mut self.lift
    }

    fn celebrate(&mut self, well: &Well, clear: Clear, points: u64, effects: &mut Effects) {
        if clear.lines == 0 && clear.spin == Spin::None {
            return;
        }
        self.callout = Some((
            Callout::for_clear(well.rules(), clear, points),
            effects.now(),
        ));
        let (reach, strength) = if clear.is_difficult() {
            (10.0, 0.8)
        } else {
            (4.0, 0.35)
        };
        effects.shake(self.seat, reach);
        effects.rumble(self.seat, strength, 80 + 40 * clear.lines.min(4));
    }

    /// Moves on by a tick. `threat` is the garbage that is on its way.
    pub fn animate(&mut self, well: &Well, threat: u32, effects: &mut Effects) {
        // The piece glides, but is within a tenth of a cell of the truth after 25 ms.
        self.lag = [self.lag[1] * 0.6, self.lag[1] * 0.45];
        if let Some(due) = self
            .next_callout
            .take_if(|(_, time)| *time <= effects.now())
        {
            self.callout = Some(due);
        }
        let room =
            f32::from(well.rules().visible) - well.field().height().saturating_add(threat) as f32;
        let in_danger = room <= 5.0 && well.loss().is_none();
        self.danger += (f32::from(in_danger) - self.danger) * 0.05;
        if in_danger && effects.now() - self.warned_at > 1.0 {
            self.warned_at = effects.now();
            effects.play_at(sounds::WARNING, self.pan, 0.0);
        }
    }

    /// For the music: from 0 to 1, as the level rises or the stack nears the top.
    pub fn intensity(&self, well: &Well) -> f32 {
        let height = well.field().height() as f32 / f32::from(well.rules().visible);
        if well.loss().is_some() {
            0.0
        } else {
            (well.level as f32 / 12.0)
                .max(height)
                .max(self.danger)
                .min(1.0)
        }
    }

    /// Forgets what was in motion, after the well has jumped to another position.
    pub fn reset(&mut self) {
        *self = Self {
            seat: self.seat,
            pan: self.pan,
            ..Self::default()
        };
    }
}
