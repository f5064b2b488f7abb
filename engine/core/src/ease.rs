//! Curves for animation. Each takes a progress from 0 to 1, and clamps it.

/// Starts fast and settles at 1.
pub fn out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// Overshoots 1 a little, then settles.
pub fn pop(progress: f32) -> f32 {
    let left = 1.0 - progress.clamp(0.0, 1.0);
    1.0 - left * left * (2.7 * left - 1.7)
}

/// Falls from 1 to 0, fastest at first.
pub fn decay(progress: f32) -> f32 {
    (1.0 - progress.clamp(0.0, 1.0)).powi(2)
}

/// Swings smoothly from 0 to 1 and back, once for each whole number. It does not clamp.
pub fn pulse(cycles: f32) -> f32 {
    0.5 - 0.5 * (cycles * std::f32::consts::TAU).cos()
}

/// A fixed, scattered value from 0 to 1 for each number: stars and stains that need no storage.
pub fn scatter(number: u32) -> f32 {
    // Two rounds of Fibonacci hashing, each followed by an xorshift.
    let mut bits = number.wrapping_add(1);
    for _ in 0..2 {
        bits = bits.wrapping_mul(0x9e37_79b1);
        bits ^= bits >> 15;
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}
