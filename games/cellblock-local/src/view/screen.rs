//! The whole picture: the prison, a cell for each seat, and what is called out over them.

use afterglow_core::{Canvas, Rect, Scene, Text, vec2};
use afterglow_well::MODERN;
use afterglow_well::view::area;

use super::colors::{CONCRETE, GLOOM, PALETTE};
use super::layout::Layout;
use super::state::View;
use super::{cell, prison, scoreboard, thumbs};
use crate::game::Cellblock;

impl View {
    pub(crate) fn draw(&self, game: &Cellblock, canvas: &mut Canvas, scene: &Scene) {
        // Performance mode draws no dark backs for the wells, so all of it is darker.
        canvas.clear(if scene.look.lean {
            GLOOM.mix(CONCRETE, 0.3)
        } else {
            CONCRETE
        });
        let layout = Layout::new(game, canvas.aspect(), scene);
        let bounds = canvas.fit(layout.size);
        prison::draw(canvas, bounds, &layout, scene);
        scoreboard::draw(canvas, &layout, game, scene);
        for seat in 0..layout.seats {
            canvas.moved(layout.origin(seat), layout.scale(seat), |canvas| {
                cell::draw(self, game, seat, &layout, canvas, scene)
            });
        }
        if let (Some(handheld), true) = (layout.handheld, scene.touch) {
            let has_hold = game.round.players[handheld.own_seat].well.hold_allowed;
            thumbs::draw(canvas, handheld.thumbs, has_hold, layout.seats > 2);
        }
        canvas.layer();
        for seat in 0..layout.seats {
            canvas.moved(layout.origin(seat), layout.scale(seat), |canvas| {
                self.draw_over_well(game, seat, layout.is_small(seat), canvas, scene.time)
            });
        }
        self.flights.draw(canvas, &layout, scene);
    }

    /// What is called out in a well: its verdict, or the count before the next round.
    fn draw_over_well(
        &self,
        game: &Cellblock,
        seat: usize,
        is_small: bool,
        canvas: &mut Canvas,
        time: f32,
    ) {
        let well = area(&MODERN);
        let style = Text::large(36.0, PALETTE.ink).centred().glow(0.8);
        if let Some(since) = self.ended_at[seat] {
            cell::draw_verdict(canvas, game, seat, time - since);
        }
        if is_small {
            return;
        }
        if game.round.over && game.round.winner.is_none() && !game.over {
            canvas.rect(Rect::around(well.at(0.5, 0.62), vec2(200.0, 70.0)), GLOOM);
            canvas.text(well.at(0.5, 0.62), style, "TIE");
        } else if let Some(count) = self.count {
            canvas.countdown(well, PALETTE, count.number, "BREAK", time - count.called_at);
            if count.number > 0 {
                canvas.text(
                    well.at(0.5, 0.3),
                    style,
                    format_args!("ROUND {}", game.rounds_ended + 1),
                );
            }
        }
    }
}
