//! Where the field and its figures go in the window.

use afterglow_core::{Canvas, Rect, Scene, Vec2, vec2};

use super::state::View;
use super::theme::Theme;
use super::units::{place, units};
use super::{hud, scenery};
use crate::game::Breakout;

impl View {
    pub(crate) fn draw(&self, game: &Breakout, canvas: &mut Canvas, scene: &Scene) {
        let theme = Theme::of(game);
        canvas.clear(theme.palette.background);
        let size = place(game.field());
        let field = Rect::new(0.0, 0.0, size.x, size.y);
        let tall = canvas.aspect() < 1.15;
        let zoom = if tall {
            size.x / hud::FIELD.x
        } else {
            size.y / hud::FIELD.y
        };
        let margins = if tall {
            [vec2(16.0, 130.0), vec2(16.0, 180.0)]
        } else {
            [vec2(20.0, 20.0), vec2(hud::RAIL + 40.0, 14.0)]
        };
        let [before, after] = margins.map(|margin| margin * zoom);
        canvas.fit(before + size + after);
        canvas.moved(before, 1.0, |canvas| {
            canvas.mark_field();
            let paddle = units(game.paddles[0].width);
            canvas.mark_pointer_range(Rect::around(field.centre(), size - vec2(paddle, 0.0)));
            scenery::draw(
                theme,
                field,
                self.paddle_x(game, 0, scene) / field.w - 0.5,
                canvas,
                scene,
            );
            canvas.moved(Vec2::ZERO, zoom, |canvas| {
                self.draw_hud(game, size / zoom, tall, canvas, scene)
            });
            canvas.moved(scene.shake(0), 1.0, |canvas| {
                self.draw_field(game, field, canvas, scene)
            });
            self.draw_crosshair(game, canvas, scene);
        });
    }
}
