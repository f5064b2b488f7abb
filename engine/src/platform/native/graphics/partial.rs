//! Partial redraw: bringing a frame in main memory up to date by drawing only what has changed.

use afterglow_core::{Canvas, Rect};
use afterglow_shell::PostSettings;
use glam::{UVec2, uvec2};
use web_time::Instant;

use super::damage::{Damage, Region};
use super::readback::Readback;
use crate::error::Error;
use crate::gpu::renderer::{post_plan, record};
use crate::gpu::{FrameCost, Gpu, Renderer};

pub(super) struct PartialRedraw {
    texture: wgpu::Texture,
    readback: Readback,
    damage: Damage,
    /// What the last frame was drawn with.
    post: Option<PostSettings>,
    regions: Vec<Region>,
    /// The same, as the renderer takes them.
    patches: Vec<Rect>,
}

impl PartialRedraw {
    pub fn new(renderer: &Renderer, size: UVec2) -> Self {
        Self {
            texture: renderer.offscreen(size),
            readback: Readback::new(renderer.gpu(), size),
            damage: Damage::default(),
            post: None,
            regions: Vec::new(),
            patches: Vec::new(),
        }
    }

    pub fn size(&self) -> UVec2 {
        uvec2(self.texture.width(), self.texture.height())
    }

    /// Makes the next frame a whole one.
    pub fn forget(&mut self) {
        self.damage.forget();
    }

    /// Where the latest frame differs from the one before.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// Fills a canvas, and starts to draw what has changed on it.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        canvas: &mut Canvas,
        post: PostSettings,
        fill: impl FnOnce(&mut Canvas),
    ) -> FrameCost {
        let start = Instant::now();
        let size = self.size();
        let mut list = record(canvas, size, post, fill);
        if self.post.replace(post) != Some(post) {
            self.forget();
        }
        self.regions.clear();
        let mut patches = None;
        // Bloom carries every change far beyond its tile.
        if post_plan(&list, size, post).is_some() {
            self.forget();
            self.regions.push(Region::whole(size));
        } else if self.damage.compare(&list) {
            self.damage.list_regions(&mut self.regions);
            list = self.damage.cull(list, &self.regions);
            self.patches.clear();
            self.patches.extend(self.regions.iter().map(Region::rect));
            patches = Some(self.patches.as_slice());
        } else {
            self.regions.push(Region::whole(size));
        }
        if self.regions.is_empty() {
            return FrameCost {
                recording: start.elapsed(),
                draws: 0,
            };
        }
        renderer.submit(list, &self.texture, patches, post, start)
    }

    /// Waits until it is drawn.
    pub fn finish(&self, gpu: &Gpu) -> Result<(), Error> {
        self.readback.fetch(gpu, &self.texture, &self.regions)
    }

    /// Turns the pixels of the frame before into those of the finished one.
    pub fn deliver(&self, pixels: &mut [[u8; 4]]) -> Result<(), Error> {
        self.readback.deliver(&self.regions, pixels)
    }
}
