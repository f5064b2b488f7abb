//! The sparks, shards, shake and rumble of each event.

use afterglow_core::{Burst, Color, Effects, Rect, Vec2, vec2};

use super::colors::{PALETTE, SUNSET};
use super::marks::Mark;
use super::state::View;
use super::theme::Theme;
use super::units::{place, rect};
use super::{bricks, capsules, sounds};
use crate::brick::{Brick, Kind};
use crate::capsule::Capsule;
use crate::event::Event;
use crate::game::Breakout;

fn sparks(effects: &mut Effects, at: Vec2, color: Color, count: u32, rise: f32) {
    let area = Rect::around(at, Vec2::ZERO);
    effects.burst(
        0,
        Burst {
            area,
            color,
            count,
            speed: 180.0,
            drift: vec2(0.0, -rise),
            size: 2.0,
            ..Burst::SPARKS
        },
    );
}

fn jolt(effects: &mut Effects, reach: f32, milliseconds: u32) {
    effects.shake(0, reach);
    for seat in 0..2 {
        effects.rumble(seat, (reach / 11.0).min(1.0), milliseconds);
    }
}

impl View {
    pub(crate) fn react(&mut self, game: &Breakout, event: &Event, effects: &mut Effects) {
        let now = effects.now();
        let field = place(game.field());
        let cell = |index| place(game.wall.area(index).centre());
        let over_paddle = |seat: usize| place(game.paddles[seat].at) - vec2(0.0, 24.0);
        let boss = game
            .boss()
            .map_or(field / 2.0, |boss| place(boss.body().centre));
        let mut mark = |mark, at, color| {
            self.marks.add(mark, at, color, now);
            at
        };
        let at = match *event {
            Event::Launched(at) => mark(Mark::Wave(30.0), place(at), PALETTE.accent),
            Event::Rebounded(at) | Event::Shielded(at) => {
                sparks(effects, place(at), PALETTE.trim, 5, 0.0);
                mark(Mark::Wave(20.0), place(at), PALETTE.trim)
            }
            Event::Returned(seat, at) => {
                self.returned_at[seat] = now;
                self.streak = 0;
                effects.rumble(seat, 0.3, 60);
                sparks(effects, place(at), PALETTE.accent, 8, 110.0);
                mark(Mark::Wave(30.0), place(at), PALETTE.accent)
            }
            Event::Clanged(index, at) => {
                self.hit_at[index] = now - 0.08;
                sparks(effects, place(at), Color::WHITE, 4, 0.0);
                place(at)
            }
            Event::Cracked(index) | Event::Mended(index) => {
                self.hit_at[index] = now;
                sparks(effects, cell(index), PALETTE.ink, 5, 0.0);
                cell(index)
            }
            Event::Broke(index, brick, points) => self.shatter(game, index, brick, points, effects),
            Event::Struck(index) => mark(Mark::Beam, cell(index), SUNSET),
            Event::Fired(seat) => over_paddle(seat),
            Event::Caught(seat, capsule) => {
                self.totals.capsules += 1;
                effects.rumble(seat, if capsule.is_trap() { 0.8 } else { 0.4 }, 120);
                sparks(
                    effects,
                    over_paddle(seat),
                    capsules::color(capsule),
                    16,
                    160.0,
                );
                let word = if let Capsule::Points(points) = capsule {
                    Mark::Points(points)
                } else {
                    Mark::Word(capsules::name(capsule))
                };
                mark(word, over_paddle(seat), capsules::color(capsule))
            }
            Event::EarnedLife => mark(
                Mark::Word("EXTRA LIFE"),
                field * vec2(0.5, 0.78),
                PALETTE.trim,
            ),
            Event::Recalled(at) => mark(Mark::Word("FETCHED"), place(at), PALETTE.accent),
            Event::Missed { at, was_last: last } => {
                let at = vec2(place(at).x, field.y);
                sparks(effects, at, PALETTE.trim, if last { 40 } else { 8 }, 280.0);
                if last {
                    self.streak = 0;
                    jolt(effects, 10.0, 320);
                }
                mark(Mark::Wave(if last { 90.0 } else { 24.0 }), at, PALETTE.trim)
            }
            Event::Cleared => {
                self.cleared_at = now;
                self.streak = 0;
                self.totals.levels += 1;
                jolt(effects, 7.0, 300);
                if game.boss().is_some() {
                    sparks(effects, boss, SUNSET, 90, 0.0);
                    mark(Mark::Wave(190.0), boss, SUNSET);
                }
                for color in [PALETTE.accent, PALETTE.trim, SUNSET] {
                    let area = Rect::around(field * vec2(0.5, 0.35), field * 0.6);
                    effects.burst(
                        0,
                        Burst {
                            area,
                            color,
                            count: 70,
                            speed: 260.0,
                            life: 1.6,
                            gravity: 350.0,
                            ..Burst::SHARDS
                        },
                    );
                }
                field / 2.0
            }
            Event::Upgraded(seat) => {
                sparks(effects, over_paddle(seat), SUNSET, 30, 260.0);
                over_paddle(seat)
            }
            Event::Blasted(index) => mark(Mark::Wave(72.0), cell(index), bricks::FIRE),
            Event::Arced(from, to) => mark(Mark::Lightning(cell(to)), cell(from), PALETTE.ink),
            Event::BossHit(at, points) => {
                self.boss_hit_at = now;
                self.broke_at = now;
                jolt(effects, 3.0, 70);
                sparks(effects, place(at), SUNSET, 8, 0.0);
                mark(Mark::Points(points), place(at), SUNSET)
            }
            Event::BossHealed => mark(Mark::Word("HEALS"), boss, PALETTE.accent),
            Event::BossFired => boss,
            Event::Stunned(seat) => {
                effects.shake(0, 6.0);
                effects.rumble(seat, 1.0, 400);
                mark(Mark::Word("STUNNED"), over_paddle(seat), capsules::DANGER)
            }
            Event::NewLevel => {
                self.level_at = now;
                field / 2.0
            }
        };
        // A chain breaks dozens of bricks in a tick, and a few of them are noise enough.
        if !matches!(event, Event::Broke(..)) || self.broken_now <= 2 {
            sounds::play(event, self.streak, 1.2 * (at.x / field.x - 0.5), effects);
        }
    }

    fn shatter(
        &mut self,
        game: &Breakout,
        index: usize,
        brick: Brick,
        points: u32,
        effects: &mut Effects,
    ) -> Vec2 {
        let area = rect(game.wall.area(index));
        let color = bricks::color(&brick, game.wall.place(index).1, Theme::of(game));
        let now = effects.now();
        let explodes = brick.kind == Kind::Explosive;
        self.broke_at = now;
        self.streak += 1;
        self.totals.bricks += 1;
        self.totals.streak = self.totals.streak.max(self.streak);
        self.broken_now += 1;
        self.exploded_now += u32::from(explodes);
        jolt(
            effects,
            if explodes { 8.0 } else { 2.5 },
            if explodes { 160 } else { 50 },
        );
        let count = if self.broken_now > 2 { 5 } else { 12 };
        effects.burst(
            0,
            Burst {
                area,
                color,
                count,
                size: 8.0,
                drift: vec2(0.0, -50.0),
                gravity: 600.0,
                ..Burst::SHARDS
            },
        );
        let speed = if explodes { 420.0 } else { 260.0 };
        effects.burst(
            0,
            Burst {
                area,
                color: color.mix(SUNSET, 0.5),
                count: count / 2,
                speed,
                size: 2.0,
                ..Burst::SPARKS
            },
        );
        if explodes {
            self.marks.add(
                Mark::Fireball,
                area.centre(),
                bricks::FIRE.mix(SUNSET, 0.4),
                now,
            );
        }
        if self.broken_now == 1 {
            self.marks.add(
                Mark::Wave(if explodes { 72.0 } else { 44.0 }),
                area.centre(),
                color,
                now,
            );
        }
        if points > 0 {
            self.marks
                .add(Mark::Points(points), area.centre(), color, now);
        }
        area.centre()
    }
}
