//! Drawing a well: walls, stack, ghost, piece, and the light of what just happened.

use afterglow_core::{Canvas, Color, Rect, Scene, Vec2, ease, vec2};

use super::geometry::{CELL, area, cell_area};
use super::skin::Skin;
use super::state::WellView;
use crate::rules::Locking;
use crate::{Cell, Pose, Rules, Well};

/// Rows above the visible ones that are drawn too.
const HEADROOM: usize = 3;

impl WellView {
    /// Draws the well and its particles.
    pub fn draw(&self, well: &Well, canvas: &mut Canvas, scene: &Scene, skin: &Skin) {
        self.draw_walls(well, canvas, scene, skin);
        self.draw_trail(well.rules(), canvas, scene, skin);
        self.draw_stack(well, canvas, scene, skin);
        self.draw_piece(well, canvas, scene, skin);
        self.draw_flashes(well, canvas, scene, skin);
        scene.particles(canvas, self.seat);
    }

    /// Draws the words for the latest clear in a column, with or without the points that it paid.
    pub fn draw_callouts(
        &self,
        canvas: &mut Canvas,
        column: Rect,
        scene: &Scene,
        skin: &Skin,
        with_points: bool,
    ) {
        if let Some((callout, since)) = self.callout {
            callout.draw(canvas, column, skin, scene.time - since, with_points);
        }
    }

    fn draw_walls(&self, well: &Well, canvas: &mut Canvas, scene: &Scene, skin: &Skin) {
        let rules = well.rules();
        let field = area(rules);
        let hair = canvas.pixel();
        // The stack hides the lines under it, and a thin line costs as much as one four pixels wide.
        let lowest = |columns: &[u64]| {
            columns
                .iter()
                .map(|column| column.trailing_ones())
                .min()
                .unwrap_or(0) as f32
                * CELL
        };
        for (column, pair) in (1..).zip(well.field().columns().windows(2)) {
            canvas
                .rect(
                    Rect {
                        x: column as f32 * CELL,
                        w: hair,
                        h: (field.h - lowest(pair)).max(0.0),
                        ..field
                    },
                    skin.grid,
                )
                .crisp();
        }
        for row in 0..rules.visible {
            canvas
                .rect(
                    Rect {
                        y: f32::from(row) * CELL,
                        h: hair,
                        ..field
                    },
                    skin.grid,
                )
                .crisp();
        }
        let alarm = self.danger * (0.6 + 0.4 * ease::pulse(scene.time - self.warned_at + 0.5));
        let dark = self
            .lost_at
            .map_or(0.0, |since| ease::out((scene.time - since) / 0.8));
        let color = skin
            .frame
            .mix(skin.danger, self.danger)
            .mix(skin.garbage, dark);
        let walls = field.grow(5.0);
        let corners = [
            walls.at(0.0, 0.0),
            walls.at(0.0, 1.0),
            walls.at(1.0, 1.0),
            walls.at(1.0, 0.0),
        ];
        for side in corners.windows(2) {
            canvas.tube(side[0], side[1], 4.0, color);
        }
        if alarm > 0.02 {
            canvas
                .rect(
                    Rect {
                        h: if scene.look.lean { 1.5 } else { 4.0 } * CELL,
                        ..field
                    },
                    skin.danger.alpha(0.3 * alarm),
                )
                .fade(1.0);
            // Stripes, so that the warning is a shape as well as a colour.
            for column in 0..rules.width * 2 {
                let foot = vec2(f32::from(column) * CELL / 2.0 + 3.0, 4.0);
                canvas
                    .line(foot, foot + vec2(8.0, -8.0), 4.0, skin.danger.alpha(alarm))
                    .bright(1.3);
            }
        }
    }

    fn draw_trail(&self, rules: &Rules, canvas: &mut Canvas, scene: &Scene, skin: &Skin) {
        let Some(((pose, rows), since)) = self
            .hard_dropped
            .filter(|(_, since)| scene.time - since < 0.22)
        else {
            return;
        };
        let left = ease::decay((scene.time - since) / 0.22);
        let cells = rules.cells(pose);
        for &(x, y) in cells.iter().filter(|(x, y)| !cells.contains(&(*x, y + 1))) {
            let cell = cell_area(rules, x, y);
            let length = f32::from(rows.min(12)) * CELL * (0.4 + 0.6 * left);
            let streak = Rect::new(cell.x + 2.0, cell.y - length, CELL - 4.0, length + 4.0);
            canvas
                .rect(streak, skin.piece(pose.piece).alpha(0.5 * left))
                .fade(-1.0);
        }
    }

    fn draw_stack(&self, well: &Well, canvas: &mut Canvas, scene: &Scene, skin: &Skin) {
        let rules = well.rules();
        let moving = ease::decay((scene.time - self.lifted_at) / 0.12);
        // When the game ends, the light drains out of the stack from the top down.
        let drained = self
            .lost_at
            .map_or(0.0, |since| (scene.time - since) * 30.0);
        // The flash of a lock would be left behind by rows that are moving.
        let locked = if moving == 0.0 { self.locked } else { None };
        let fresh = locked
            .map(|(pose, since)| (rules.cells(pose), ease::decay((scene.time - since) / 0.25)));

        for (y, row) in well
            .board()
            .rows()
            .iter()
            .enumerate()
            .take(usize::from(rules.visible) + HEADROOM)
        {
            let lift = vec2(0.0, -self.lift[y] * moving * CELL);
            if y as f32 + self.lift[y] * moving < -0.2 {
                continue;
            }
            let dead = (drained - (f32::from(rules.visible) - y as f32).max(0.0)).clamp(0.0, 1.0);
            let is_garbage = row.contains(&Some(Cell::Garbage));
            for (x, cell) in row.iter().enumerate().take(rules.width.into()) {
                let place = (x as i8, y as i8);
                let area = cell_area(rules, x as i8, y as i8).shift(lift);
                if let Some(cell) = *cell {
                    let shine = fresh
                        .filter(|(cells, _)| cells.contains(&place))
                        .map_or(0.0, |(_, shine)| shine);
                    let ash = skin.garbage.mix(skin.palette.background, 0.4);
                    let color = skin
                        .locked(cell)
                        .mix(Color::WHITE, 0.7 * shine)
                        .mix(ash, dead);
                    skin.cell(
                        canvas,
                        area,
                        cell,
                        color,
                        if canvas.is_light() {
                            1.0
                        } else {
                            0.9 + 0.5 * shine
                        },
                    );
                } else if is_garbage {
                    canvas
                        .rect(
                            area,
                            Color::BLACK.alpha(if canvas.is_light() { 0.08 } else { 0.5 }),
                        )
                        .crisp();
                }
            }
        }
    }

    /// Marks a place that is advised, unlike a ghost in shape as well as in colour.
    pub fn draw_hint(rules: &Rules, canvas: &mut Canvas, pose: Pose, color: Color) {
        for (x, y) in rules.cells(pose) {
            canvas
                .rect(cell_area(rules, x, y).grow(-9.0), color)
                .outline(3.0)
                .turn(std::f32::consts::FRAC_PI_4);
        }
    }

    fn draw_ghost(rules: &Rules, canvas: &mut Canvas, pose: Pose, color: Color) {
        for (x, y) in rules.cells(pose) {
            let area = cell_area(rules, x, y).grow(-1.0);
            canvas.rect(area, color.alpha(0.25)).round(5.0).crisp();
            canvas
                .rect(area, color.alpha(0.65))
                .round(5.0)
                .outline(2.0)
                .crisp();
        }
    }

    fn draw_piece(&self, well: &Well, canvas: &mut Canvas, scene: &Scene, skin: &Skin) {
        let (Some(falling), rules) = (well.falling(), well.rules()) else {
            return;
        };
        let color = skin.piece(falling.color);
        if rules.ghost && !falling.is_grounded(well.field()) {
            let ghost = if canvas.is_light() {
                color.mix(skin.palette.ink, 0.3)
            } else {
                color
            };
            Self::draw_ghost(rules, canvas, well.field().landing(falling.pose), ghost);
        }
        let lag = self.lag[0].lerp(self.lag[1], scene.blend) * CELL;
        let areas = rules
            .cells(falling.pose)
            .map(|(x, y)| cell_area(rules, x, y).shift(lag));
        for area in areas {
            canvas
                .glow(
                    area.grow(-6.0),
                    if scene.look.lean { 14.0 } else { 26.0 },
                    color.alpha(0.42),
                )
                .round(10.0);
        }
        // The piece pales as its time on the ground runs out.
        let locking = match rules.locking {
            Locking::Delayed { ticks, .. } => falling.resting as f32 / ticks as f32,
            Locking::OnStep => 0.0,
        };
        let brightness = if canvas.is_light() { 1.0 } else { 1.12 };
        for area in areas {
            skin.cell(
                canvas,
                area,
                Cell::Of(falling.pose.piece),
                color.mix(Color::WHITE, 0.55 * locking),
                brightness,
            );
        }
    }

    fn draw_flashes(&self, well: &Well, canvas: &mut Canvas, scene: &Scene, skin: &Skin) {
        let rules = well.rules();
        let rows_of = |bits: u64| {
            let rows = (0..rules.height as i8).filter(move |y| bits >> y & 1 == 1);
            rows.map(|y| Rect {
                w: area(rules).w,
                ..cell_area(rules, 0, y)
            })
        };
        if well.flash_ticks_left() > 0 {
            let heat = 1.0 - (well.flash_ticks_left() as f32 - scene.blend) / rules.flash as f32;
            for row in rows_of(well.field().full_rows()) {
                canvas
                    .rect(row, Color::WHITE.alpha(0.25 + 0.7 * heat))
                    .round(5.0)
                    .bright(1.0 + 0.4 * heat);
            }
        }
        if let Some((rows, since)) = self.burst.filter(|(_, since)| scene.time - since < 0.28) {
            let left = ease::decay((scene.time - since) / 0.28);
            let color = if canvas.is_light() {
                skin.frame
            } else {
                skin.frame.mix(Color::WHITE, 0.7)
            };
            for row in rows_of(rows) {
                let beam = Rect::around(
                    row.centre(),
                    row.size() * Vec2::new(1.0 + 0.12 * (1.0 - left), 0.8 * left),
                );
                canvas
                    .rect(beam, color.alpha(left.sqrt()))
                    .round(CELL)
                    .blur(6.0)
                    .bright(1.0 + 0.6 * left);
            }
        }
    }
}
