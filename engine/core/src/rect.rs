//! Rectangles, for layout and drawing.

use crate::{Vec2, vec2};

/// An upright rectangle. As everywhere on a canvas, y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// From the top left corner and the size.
    #[inline]
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// From the centre and the size.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(
            centre.x - size.x / 2.0,
            centre.y - size.y / 2.0,
            size.x,
            size.y,
        )
    }

    /// The right edge.
    pub fn right(&self) -> f32 {
        self.x + self.w
    }

    /// The bottom edge.
    pub fn bottom(&self) -> f32 {
        self.y + self.h
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        vec2(self.w, self.h)
    }

    /// The point at shares of the width and height: `at(1.0, 0.0)` is the top right corner.
    #[inline]
    pub fn at(&self, across: f32, down: f32) -> Vec2 {
        vec2(self.x + self.w * across, self.y + self.h * down)
    }

    /// The middle.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// The rectangle with every edge moved outward. A negative margin shrinks it.
    #[must_use]
    pub fn grow(&self, margin: f32) -> Self {
        Self::around(self.centre(), (self.size() + 2.0 * margin).max(Vec2::ZERO))
    }

    /// The rectangle moved.
    #[must_use]
    pub fn shift(&self, by: Vec2) -> Self {
        Self::new(self.x + by.x, self.y + by.y, self.w, self.h)
    }

    /// Whether the point lies inside.
    pub fn contains(&self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether two rectangles have any area in common.
    pub fn overlaps(&self, other: Self) -> bool {
        self.overlap(other).size().min_element() > 0.0
    }

    /// Cuts a strip off the top and returns it. Layouts are made by cutting up the page.
    ///
    /// ```
    /// # use afterglow_core::Rect;
    /// let mut page = Rect::new(0.0, 0.0, 640.0, 480.0);
    /// let heading = page.cut_top(80.0);
    /// let [left, right] = page.columns(40.0);
    /// assert_eq!(heading, Rect::new(0.0, 0.0, 640.0, 80.0));
    /// assert_eq!(right, Rect::new(340.0, 80.0, 300.0, 400.0));
    /// ```
    pub fn cut_top(&mut self, height: f32) -> Self {
        let strip = Self { h: height, ..*self };
        self.y += height;
        self.h -= height;
        strip
    }

    /// Cuts a strip off the bottom and returns it.
    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.h -= height;
        Self::new(self.x, self.bottom(), self.w, height)
    }

    /// Cuts a strip off the left and returns it.
    pub fn cut_left(&mut self, width: f32) -> Self {
        let strip = Self { w: width, ..*self };
        self.x += width;
        self.w -= width;
        strip
    }

    /// Cuts a strip off the right and returns it.
    pub fn cut_right(&mut self, width: f32) -> Self {
        self.w -= width;
        Self::new(self.right(), self.y, width, self.h)
    }

    /// One of `count` equal columns with a gap between them, counted from 0.
    #[must_use]
    pub fn column(&self, index: usize, count: usize, gap: f32) -> Self {
        let pitch = (self.w + gap) / count as f32;
        Self::new(self.x + pitch * index as f32, self.y, pitch - gap, self.h)
    }

    /// One of `count` equal rows with a gap between them, counted from 0.
    #[must_use]
    pub fn row(&self, index: usize, count: usize, gap: f32) -> Self {
        let pitch = (self.h + gap) / count as f32;
        Self::new(self.x, self.y + pitch * index as f32, self.w, pitch - gap)
    }

    /// Equal columns with a gap between them.
    pub fn columns<const N: usize>(&self, gap: f32) -> [Self; N] {
        std::array::from_fn(|index| self.column(index, N, gap))
    }

    /// What two rectangles have in common, which may have no area.
    #[must_use]
    pub fn overlap(&self, other: Self) -> Self {
        let corner = self.at(0.0, 0.0).max(other.at(0.0, 0.0));
        let size = (self.at(1.0, 1.0).min(other.at(1.0, 1.0)) - corner).max(Vec2::ZERO);
        Self::new(corner.x, corner.y, size.x, size.y)
    }
}
