//! The paddles: who has one, and where they go.

use afterglow_core::Input;

use crate::actions::PULL;
use crate::fixed::ONE;
use crate::game::Breakout;
use crate::paddle::Paddle;

/// How much a paddle's width can change in a tick.
const GROWTH: i64 = 2 * ONE;

impl Breakout {
    /// Adds or takes away the second paddle.
    pub(crate) fn set_seats(&mut self, seats: usize) {
        let field = self.field();
        self.paddles.truncate(seats);
        while self.paddles.len() < seats {
            let mut paddle = Paddle::new(field, self.paddle_width());
            if let Some(first) = self.paddles.first() {
                // The newcomer gets the emptier half.
                paddle.at.x = if first.at.x > field.x / 2 {
                    field.x / 4
                } else {
                    field.x * 3 / 4
                };
            }
            self.paddles.push(paddle);
        }
        for rest in self.balls.iter_mut().filter_map(|ball| ball.rest.as_mut()) {
            rest.seat = rest.seat.min(seats as u8 - 1);
        }
    }

    pub(super) fn move_paddles(&mut self, inputs: &[Input]) {
        let field = self.field();
        let width = self.paddle_width();
        let has_ball_in_flight = self.balls.iter().any(|ball| ball.rest.is_none());
        let may_pull = self.rules.extras && self.pull_meter > 0 && has_ball_in_flight;
        let stunned = [0, 1].map(|seat| self.is_stunned(seat));
        for (seat, (paddle, input)) in self.paddles.iter_mut().zip(inputs).enumerate() {
            paddle.width += (width - paddle.width).clamp(-GROWTH, GROWTH);
            paddle.pulling = may_pull && input.held(PULL);
            if !stunned[seat] {
                paddle.steer(*input, field);
            }
        }
        if self.paddles.iter().any(|paddle| paddle.pulling) {
            self.pull_meter -= 1;
        }
    }
}
