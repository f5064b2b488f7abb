//! Geometry in 65,536ths of a unit, which every platform works out alike.

use std::ops::{Add, Sub};

use serde::Serialize;

/// One unit of the field, and the length of a direction.
pub const ONE: i64 = 1 << 16;

/// A place, an offset or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

impl Point {
    pub const fn units(x: i64, y: i64) -> Self {
        Self {
            x: x * ONE,
            y: y * ONE,
        }
    }

    /// The direction some degrees to the right of straight up. `degrees` is fixed-point, up to 90 either way.
    pub fn heading(degrees: i64) -> Self {
        // Pi is 355/113 to seven figures, and four terms of the sine's series are good to 1 in 6,000.
        let angle = degrees * 355 / (113 * 180);
        let series = [42, 20, 6].into_iter().fold(ONE, |inner, divisor| {
            ONE - angle * angle / ONE * inner / ONE / divisor
        });
        let sine = (angle * series / ONE).clamp(-ONE, ONE);
        Self {
            x: sine,
            y: -(ONE * ONE - sine * sine).isqrt(),
        }
    }

    pub fn scaled(self, factor: i64) -> Self {
        Self {
            x: self.x * factor / ONE,
            y: self.y * factor / ONE,
        }
    }

    pub fn dot(self, other: Self) -> i64 {
        (self.x * other.x + self.y * other.y) / ONE
    }

    pub fn length(self) -> i64 {
        (self.x * self.x + self.y * self.y).isqrt()
    }

    /// The same direction with a length of one. Nothing at all points up.
    pub fn normalised(self) -> Self {
        match self.length() {
            0 => Self::units(0, -1),
            length => Self {
                x: self.x * ONE / length,
                y: self.y * ONE / length,
            },
        }
    }

    /// Turned clockwise by some fixed-point degrees.
    pub fn turned(self, degrees: i64) -> Self {
        let Self {
            x: sine,
            y: minus_cosine,
        } = Self::heading(degrees);
        self.scaled(-minus_cosine)
            + Self {
                x: -self.y,
                y: self.x,
            }
            .scaled(sine)
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: Point,
    pub max: Point,
}

impl Area {
    /// The point of the box that is nearest to another.
    pub fn nearest(&self, to: Point) -> Point {
        Point {
            x: to.x.clamp(self.min.x, self.max.x),
            y: to.y.clamp(self.min.y, self.max.y),
        }
    }

    pub fn centre(&self) -> Point {
        (self.min + self.max).scaled(ONE / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_agree_with_trigonometry() {
        for degrees in -75..=75 {
            let heading = Point::heading(degrees * ONE);
            let radians = (degrees as f64).to_radians();
            assert!(
                (heading.x as f64 / ONE as f64 - radians.sin()).abs() < 2e-4,
                "{degrees}"
            );
            assert!((heading.length() - ONE).abs() <= 2, "{degrees}");
        }
        assert!(
            (Point::heading(10 * ONE).turned(20 * ONE) - Point::heading(30 * ONE)).length() < 16
        );
    }
}
