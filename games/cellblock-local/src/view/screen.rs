//! The whole picture: the prison, a cell for each seat, and what is called out over them.

use std::fmt::Display;

use afterglow_core::{Canvas, Rect, Scene, Text, Vec2, vec2};

use super::colors::{AMBER, CONCRETE, PALETTE};
use super::layout::Layout;
use super::state::View;
use super::{cell, prison};
use crate::game::Cellblock;

impl View {
    pub(crate) fn draw(&self, game: &Cellblock, canvas: &mut Canvas, scene: &Scene) {
        // Performance mode draws no dark backs for the wells, so all of it is darker.
        canvas.clear(if scene.look.lean {
            cell::GLOOM.mix(CONCRETE, 0.3)
        } else {
            CONCRETE
        });
        let layout = Layout::new(game.standings.len(), canvas.aspect());
        let bounds = canvas.fit(layout.size);
        prison::draw(canvas, bounds, &layout, game, scene);
        for seat in 0..layout.seats {
            canvas.moved(layout.origin(seat), 1.0, |canvas| {
                cell::draw(self, game, seat, &layout, canvas, scene)
            });
        }
        canvas.layer();
        for (seat, ended_at) in self.ended_at.iter().enumerate() {
            let Some(since) = ended_at else {
                continue;
            };
            let winning_word = if game.over { "FREE" } else { "WIN" };
            let verdict = (game.round.winner == Some(seat as u8)).then_some(winning_word);
            canvas.moved(layout.origin(seat), 1.0, |canvas| {
                cell::draw_verdict(canvas, verdict, scene.time - since)
            });
        }
        self.flights.draw(canvas, &layout, scene.time);
        self.draw_count(game, &layout, canvas, scene.time);
    }

    /// What is called out between rounds.
    fn draw_count(&self, game: &Cellblock, layout: &Layout, canvas: &mut Canvas, time: f32) {
        let centre = layout.size / 2.0;
        let is_tie = game.round.over && game.round.winner.is_none() && !game.over;
        if is_tie {
            let style = Text::large(128.0, AMBER).within(layout.size.x);
            call_out(canvas, centre, style, "TIE");
        } else if let Some(count) = self.count {
            // It stays below the nearest previews, which people read while they wait.
            let centre = centre + vec2(0.0, 90.0);
            canvas.countdown(
                Rect::around(centre, vec2(640.0, 280.0)),
                PALETTE,
                count.number,
                "BREAK",
                time - count.called_at,
            );
            if count.number > 0 {
                let round = format_args!("ROUND {}", game.rounds_ended + 1);
                call_out(
                    canvas,
                    centre - vec2(0.0, 110.0),
                    Text::large(40.0, PALETTE.ink),
                    round,
                );
            }
        }
    }
}

/// Draws a word with a shadow under it, so that it reads over any stack.
fn call_out(canvas: &mut Canvas, centre: Vec2, style: Text, word: impl Display) {
    let width = canvas.text(centre, style.centred().glow(0.8), word);
    let shadow = Rect::around(centre, vec2(width, 110.0));
    canvas
        .rect(shadow, CONCRETE.alpha(0.92))
        .round(30.0)
        .blur(70.0);
}
