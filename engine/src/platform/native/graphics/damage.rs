//! Damage tracking: which tiles of a frame differ from the last, going by the sprites alone.

use std::hash::BuildHasher;
use std::ops::Range;

use afterglow_core::Rect;
use afterglow_core::host::{DrawList, Layer, Sprite};
use glam::{UVec2, Vec2, uvec2};
use rustc_hash::FxBuildHasher;

/// Mesa's software rasteriser picks its arithmetic for each square of this size, by all that touches
/// the square. Redrawing less than one could change a pixel's last bit.
const TILE: u32 = 64;
/// A frame with more sprites changes everywhere, and comparing them would only take time.
const MAX_SPRITES: usize = 8192;

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Region {
    pub fn whole(size: UVec2) -> Self {
        Self {
            corner: UVec2::ZERO,
            size,
        }
    }
}

/// The columns and rows of tiles that one sprite touches.
struct Span {
    columns: Range<usize>,
    rows: Range<usize>,
}

#[derive(Default)]
pub(super) struct Damage {
    size: UVec2,
    /// For each tile, row by row, a hash of the background and of all that is drawn on it, in order.
    hashes: Vec<u64>,
    /// The same for the frame before. It is empty if that frame is of no use.
    earlier_hashes: Vec<u64>,
    /// The sprites that touch a changed tile, and their layers.
    shapes: Vec<Sprite>,
    images: Vec<Sprite>,
    layers: Vec<Layer>,
}

impl Damage {
    /// Makes the next frame differ everywhere.
    pub fn forget(&mut self) {
        self.hashes.clear();
    }

    fn tiles(&self) -> UVec2 {
        self.size.map(|side| side.div_ceil(TILE))
    }

    /// Takes in the next frame. It returns whether any of the last can be kept.
    pub fn compare(&mut self, list: &DrawList) -> bool {
        // A new entry may lie where another did, and so change a sprite whose bytes are the same.
        if list.pixels.as_uvec2() != self.size || list.atlas.has_changes() {
            self.size = list.pixels.as_uvec2();
            self.forget();
        }
        std::mem::swap(&mut self.hashes, &mut self.earlier_hashes);
        self.hashes.clear();
        if list.shapes.len() + list.images.len() > MAX_SPRITES {
            return false;
        }

        let background = FxBuildHasher.hash_one(list.background.0);
        self.hashes
            .resize(self.tiles().element_product() as usize, background);
        for layer in list.layers {
            for shape in within(list.shapes, &layer.shapes) {
                self.add(shape, true, layer.clip);
            }
            for image in within(list.images, &layer.images) {
                self.add(image, false, layer.clip);
            }
        }
        let mut pairs = self.hashes.iter().zip(&self.earlier_hashes);
        pairs.any(|(now, earlier)| now == earlier)
    }

    fn add(&mut self, sprite: &Sprite, is_shape: bool, clip: Rect) {
        let clip_bits = [clip.x, clip.y, clip.w, clip.h].map(f32::to_bits);
        let own = FxBuildHasher.hash_one((bytemuck::bytes_of(sprite), is_shape, clip_bits));
        let Span { columns, rows } = self.span(sprite, is_shape, clip);
        let width = self.tiles().x as usize;
        for row in rows {
            for hash in &mut self.hashes[row * width..][columns.clone()] {
                *hash = FxBuildHasher.hash_one((*hash, own));
            }
        }
    }

    fn span(&self, sprite: &Sprite, is_shape: bool, clip: Rect) -> Span {
        let reach = if is_shape {
            sprite.shape_reach()
        } else {
            sprite.half.abs()
        };
        // The extra pixel allows for the rasteriser's rounding.
        let from = (sprite.centre - reach).max(clip.at(0.0, 0.0)) - Vec2::ONE;
        let to = (sprite.centre + reach).min(clip.at(1.0, 1.0)) + Vec2::ONE;
        let first = (from / TILE as f32).as_uvec2().min(self.tiles());
        let end = (to / TILE as f32).ceil().as_uvec2().clamp(first, self.tiles());
        Span {
            columns: first.x as usize..end.x as usize,
            rows: first.y as usize..end.y as usize,
        }
    }

    fn has_changed(&self, column: usize, row: usize) -> bool {
        let tile = row * self.tiles().x as usize + column;
        self.hashes[tile] != self.earlier_hashes[tile]
    }

    fn touches_change(&self, sprite: &Sprite, is_shape: bool, clip: Rect) -> bool {
        let Span { columns, mut rows } = self.span(sprite, is_shape, clip);
        rows.any(|row| columns.clone().any(|column| self.has_changed(column, row)))
    }

    /// Lists the changed tiles, with neighbours joined. It needs a frame that was worth comparing.
    pub fn list_regions(&self, regions: &mut Vec<Region>) {
        for row in 0..self.tiles().y {
            let mut first_changed = None;
            for column in 0..=self.tiles().x {
                if column < self.tiles().x && self.has_changed(column as usize, row as usize) {
                    first_changed.get_or_insert(column);
                } else if let Some(first) = first_changed.take() {
                    let corner = uvec2(first, row) * TILE;
                    let end = (uvec2(column, row + 1) * TILE).min(self.size);
                    let size = end - corner;
                    join(regions, Region { corner, size });
                }
            }
        }
    }

    /// The same frame with only the sprites that touch a changed tile. It is right in those tiles.
    pub fn cull<'a>(&'a mut self, list: DrawList<'a>) -> DrawList<'a> {
        self.shapes.clear();
        self.images.clear();
        self.layers.clear();
        for layer in list.layers {
            let first_shape = self.shapes.len() as u32;
            let first_image = self.images.len() as u32;
            for shape in within(list.shapes, &layer.shapes) {
                if self.touches_change(shape, true, layer.clip) {
                    self.shapes.push(*shape);
                }
            }
            for image in within(list.images, &layer.images) {
                if self.touches_change(image, false, layer.clip) {
                    self.images.push(*image);
                }
            }
            self.layers.push(Layer {
                clip: layer.clip,
                shapes: first_shape..self.shapes.len() as u32,
                images: first_image..self.images.len() as u32,
            });
        }
        DrawList {
            shapes: &self.shapes,
            images: &self.images,
            layers: &self.layers,
            ..list
        }
    }
}

fn within<'a>(sprites: &'a [Sprite], range: &Range<u32>) -> &'a [Sprite] {
    &sprites[range.start as usize..range.end as usize]
}

/// Adds a run of tiles, to the region just above it if that is as wide.
fn join(regions: &mut Vec<Region>, run: Region) {
    let is_above = |region: &&mut Region| {
        region.size.x == run.size.x && region.corner + uvec2(0, region.size.y) == run.corner
    };
    match regions.iter_mut().find(is_above) {
        Some(above) => above.size.y += run.size.y,
        None => regions.push(run),
    }
}
