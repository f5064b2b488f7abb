//! What the CPU player knows of the gauntlet.

use afterglow_core::TICK_RATE;

use crate::fixed::ONE;
use crate::game::Breakout;
use crate::gauntlet::Upgrade;
use crate::gauntlet::boss::{SHOT_RADIUS, Shot};
use crate::paddle::Paddle;

/// It minds the shots that land within this many ticks.
const FORESIGHT: i64 = TICK_RATE as i64 / 2;
/// The gap between the places that it thinks of stepping to.
const STEP: i64 = 12 * ONE;

/// How much it likes an upgrade.
pub fn worth(upgrade: Upgrade) -> u32 {
    use Upgrade::*;
    match upgrade {
        Net | Salvage | Spare | Deflector => 8,
        Wingspan | Drag | Brakes | Hammer | Turret | Homing | Slayer | Twin => 6,
        Fission | Anvil | Drill | Shrapnel | Arc | Swarm | Prospector => 5,
        Magnet | Battery | Purifier | Pact => 4,
        Greed => 3,
    }
}

/// The nearest place to `goal` that no shot is about to land on. A ball that is due there in `ticks`
/// comes first, if there is no time to step aside and back.
pub fn dodge(game: &Breakout, paddle: &Paddle, goal: i64, ticks: i64, reach: i64) -> i64 {
    if game.shots().is_empty() {
        return goal;
    }
    let margin = paddle.width / 2 + 2 * SHOT_RADIUS;
    let due = |shot: &Shot| (paddle.area().max.y + SHOT_RADIUS - shot.at.y) / shot.velocity.y;
    let is_safe = |x: i64| {
        game.shots().iter().all(|shot| {
            let landing = shot.at.x + shot.velocity.x * (paddle.at.y - shot.at.y) / shot.velocity.y;
            let has_time = due(shot) + (x - goal).abs() / reach < ticks;
            !(0..FORESIGHT).contains(&due(shot)) || !has_time || (landing - x).abs() > margin
        })
    };
    let room = paddle.width / 2..=game.field().x - paddle.width / 2;
    let goal = goal.clamp(*room.start(), *room.end());
    (0..40)
        .flat_map(|steps| [goal + steps * STEP, goal - steps * STEP])
        .find(|x| room.contains(x) && is_safe(*x))
        .unwrap_or(goal)
}
