//! What an event leaves in the air for a moment: shock waves, fireballs, beams and words.

use afterglow_core::{Canvas, Color, Rect, Scene, Text, Vec2, ease, vec2};

use super::scenery::polyline;

#[derive(Clone, Copy)]
pub enum Mark {
    /// With its reach.
    Wave(f32),
    Fireball,
    /// From the top of the field.
    Beam,
    /// To this place.
    Lightning(Vec2),
    Points(u32),
    Word(&'static str),
}

/// The latest few, each with its place, its colour and the time at which it began.
#[derive(Clone)]
pub struct Marks {
    ring: [Option<(Mark, Vec2, Color, f32)>; 48],
    next: usize,
}

impl Default for Marks {
    fn default() -> Self {
        Self {
            ring: [None; _],
            next: 0,
        }
    }
}

impl Marks {
    pub fn add(&mut self, mark: Mark, at: Vec2, color: Color, now: f32) {
        // Points that would be drawn over each other are added up instead, and a word replaces another.
        for slot in &mut self.ring {
            match (
                mark,
                slot.as_mut().filter(|(_, place, _, since)| {
                    place.distance(at) < 130.0 && now - *since < 0.9
                }),
            ) {
                (Mark::Points(more), Some((Mark::Points(points), .., since)))
                    if now - *since < 0.3 =>
                {
                    return *points += more;
                }
                (Mark::Word(_), Some((Mark::Word(_), ..))) => *slot = None,
                _ => {}
            }
        }
        self.ring[self.next] = Some((mark, at, color, now));
        self.next = (self.next + 1) % self.ring.len();
    }

    pub fn draw(&self, canvas: &mut Canvas, field: Rect, scene: &Scene) {
        // A ring costs its whole square, so performance mode has only the newest few.
        let mut large_left = if scene.look.lean { 5 } else { usize::MAX };
        let newest_first = self.ring[self.next..]
            .iter()
            .chain(&self.ring[..self.next])
            .rev();
        for &(mark, at, color, since) in newest_first.flatten() {
            let age = scene.time - since;
            if matches!(mark, Mark::Wave(_) | Mark::Fireball) {
                let Some(left) = large_left.checked_sub(1) else {
                    continue;
                };
                large_left = left;
            }
            let spread = ease::out(age / 0.35);
            let opacity = (0.9 - age) / 0.3;
            let style = |size| {
                Text::small(size, color.mix(Color::WHITE, 0.6))
                    .centred()
                    .glow(0.6)
                    .zoom(ease::pop(age / 0.18))
            };
            let inside = |margin: f32, rise: f32| {
                vec2(
                    at.x.clamp(margin, field.w - margin),
                    at.y - rise * ease::out(age / 0.9),
                )
            };
            match mark {
                Mark::Wave(reach) if spread < 0.97 => {
                    canvas
                        .circle(at, 6.0 + reach * spread, color.alpha(1.0 - spread))
                        .outline(2.0)
                        .bright(1.5);
                }
                Mark::Fireball if spread < 0.97 => {
                    let radius = 16.0 + 30.0 * spread;
                    canvas
                        .circle(at, radius, color.alpha(0.55 * (1.0 - spread)))
                        .blur(14.0)
                        .bright(1.4)
                        .additive();
                }
                Mark::Beam if spread < 0.97 => {
                    canvas.tube(vec2(at.x, 0.0), at, 5.0, color.alpha(1.0 - spread))
                }
                Mark::Lightning(to) if spread < 0.97 => {
                    let joints = (0..=6).map(|joint| {
                        let kink = [0.0, 9.0, -12.0, 7.0, -8.0, 11.0, 0.0][joint];
                        at.lerp(to, joint as f32 / 6.0)
                            + (to - at).normalize_or_zero().perp() * kink
                    });
                    polyline(canvas, joints, 2.0, color.alpha(1.0 - spread));
                }
                Mark::Points(points) if age < 0.9 => {
                    let style = style(if points < 300 { 26.0 } else { 32.0 });
                    canvas.faded(opacity, |canvas| {
                        canvas.text(inside(40.0, -16.0), style, format_args!("+{points}"))
                    });
                }
                Mark::Word(word) if age < 0.9 => {
                    canvas.faded(opacity, |canvas| {
                        canvas.text(inside(100.0, 34.0), style(32.0), word)
                    });
                }
                _ => {}
            }
        }
    }
}
