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
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub start: UVec2,
    /// Just past its bottom right corner.
    pub end: UVec2,
}

impl Region {
    pub fn whole(size: UVec2) -> Self {
        Self {
            start: UVec2::ZERO,
            end: size,
        }
    }

    pub fn size(self) -> UVec2 {
        self.end - self.start
    }

    pub fn rect(&self) -> Rect {
        let [start, size] = [self.start, self.size()].map(|pixels| pixels.as_vec2());
        Rect::new(start.x, start.y, size.x, size.y)
    }

    fn overlaps(self, other: Self) -> bool {
        self.start
            .max(other.start)
            .cmplt(self.end.min(other.end))
            .all()
    }

    /// A layer's clip, narrowed to this region. It is rounded first, as the renderer would.
    fn narrow(self, clip: Rect) -> Rect {
        let from = clip.at(0.0, 0.0).round().max(self.start.as_vec2());
        let to = clip.at(1.0, 1.0).round().min(self.end.as_vec2());
        let size = (to - from).max(Vec2::ZERO);
        Rect::new(from.x, from.y, size.x, size.y)
    }
}

/// The shapes of a frame, or its images.
#[derive(Default)]
struct Batch {
    /// The pixels that each sprite may touch.
    bounds: Vec<Region>,
    /// Those that are to be drawn again. One that touches two regions is here twice.
    kept: Vec<Sprite>,
}

impl Batch {
    /// Keeps those of a layer's sprites that touch a region, and returns their places in `kept`.
    fn keep(&mut self, sprites: &[Sprite], layer: &Range<u32>, region: Region) -> Range<u32> {
        let first = self.kept.len() as u32;
        let layer = layer.start as usize..layer.end as usize;
        for (sprite, bounds) in sprites[layer.clone()].iter().zip(&self.bounds[layer]) {
            if bounds.overlaps(region) {
                self.kept.push(*sprite);
            }
        }
        first..self.kept.len() as u32
    }
}

#[derive(Default)]
pub(super) struct Damage {
    size: UVec2,
    /// For each tile, row by row, a hash of the background and of all that is drawn on it, in order.
    hashes: Vec<u64>,
    /// The same for the frame before. It is empty if that frame is of no use.
    earlier_hashes: Vec<u64>,
    shapes: Batch,
    images: Batch,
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
        self.shapes.bounds.clear();
        self.images.bounds.clear();
        for layer in list.layers {
            for shape in &list.shapes[layer.shapes.start as usize..layer.shapes.end as usize] {
                let bounds = self.add(shape, true, layer.clip);
                self.shapes.bounds.push(bounds);
            }
            for image in &list.images[layer.images.start as usize..layer.images.end as usize] {
                let bounds = self.add(image, false, layer.clip);
                self.images.bounds.push(bounds);
            }
        }
        let mut pairs = self.hashes.iter().zip(&self.earlier_hashes);
        pairs.any(|(now, earlier)| now == earlier)
    }

    /// Mixes a sprite into the hashes of its tiles, and returns its bounds.
    fn add(&mut self, sprite: &Sprite, is_shape: bool, clip: Rect) -> Region {
        let reach = if is_shape {
            sprite.shape_reach()
        } else {
            sprite.half.abs()
        };
        // The extra pixel allows for the rasteriser's rounding.
        let from = (sprite.centre - reach).max(clip.at(0.0, 0.0)) - Vec2::ONE;
        let to = (sprite.centre + reach).min(clip.at(1.0, 1.0)) + Vec2::ONE;
        let start = from.as_uvec2();
        let end = to.ceil().as_uvec2().min(self.size);

        let clip_bits = [clip.x, clip.y, clip.w, clip.h].map(f32::to_bits);
        let own = FxBuildHasher.hash_one((bytemuck::bytes_of(sprite), is_shape, clip_bits));
        let columns = self.tiles().x;
        for row in start.y / TILE..end.y.div_ceil(TILE) {
            for column in start.x / TILE..end.x.div_ceil(TILE) {
                let hash = &mut self.hashes[(row * columns + column) as usize];
                *hash = FxBuildHasher.hash_one((*hash, own));
            }
        }
        Region { start, end }
    }

    fn has_changed(&self, column: u32, row: u32) -> bool {
        let tile = (row * self.tiles().x + column) as usize;
        self.hashes[tile] != self.earlier_hashes[tile]
    }

    /// Lists the changed tiles, with neighbours joined. It needs a frame of which some can be kept.
    pub fn list_regions(&self, regions: &mut Vec<Region>) {
        for row in 0..self.tiles().y {
            let mut first_changed = None;
            for column in 0..=self.tiles().x {
                if column < self.tiles().x && self.has_changed(column, row) {
                    first_changed.get_or_insert(column);
                } else if let Some(first) = first_changed.take() {
                    let start = uvec2(first, row) * TILE;
                    let end = (uvec2(column, row + 1) * TILE).min(self.size);
                    join(regions, Region { start, end });
                }
            }
        }
    }

    /// The same frame, clipped to some regions, and without the sprites that lie outside them.
    pub fn cull<'a>(&'a mut self, list: DrawList<'a>, regions: &[Region]) -> DrawList<'a> {
        self.shapes.kept.clear();
        self.images.kept.clear();
        self.layers.clear();
        for layer in list.layers {
            // Regions do not overlap, so all their shapes can come first, in one pipeline.
            for region in regions {
                self.layers.push(Layer {
                    clip: region.narrow(layer.clip),
                    shapes: self.shapes.keep(list.shapes, &layer.shapes, *region),
                    images: 0..0,
                });
            }
            for region in regions {
                self.layers.push(Layer {
                    clip: region.narrow(layer.clip),
                    shapes: 0..0,
                    images: self.images.keep(list.images, &layer.images, *region),
                });
            }
        }
        self.layers
            .retain(|layer| !layer.shapes.is_empty() || !layer.images.is_empty());
        DrawList {
            shapes: &self.shapes.kept,
            images: &self.images.kept,
            layers: &self.layers,
            ..list
        }
    }
}

/// Adds a run of tiles, to the region just above it if that is as wide.
fn join(regions: &mut Vec<Region>, run: Region) {
    let is_above = |region: &&mut Region| {
        region.start.x == run.start.x && region.end == uvec2(run.end.x, run.start.y)
    };
    match regions.iter_mut().find(is_above) {
        Some(above) => above.end = run.end,
        None => regions.push(run),
    }
}
