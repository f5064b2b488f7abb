//! The full-screen passes that follow the sprites: bloom and the monitor, or plain enlargement.
//!
//! Bloom is a threshold, a chain of downsamples, and upsamples that add each level to the next.

mod chain;
mod shaders;

use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages, TextureView};

pub(super) use self::chain::Chain;
use self::chain::{Draw, Uniform};
use self::shaders::FinishShaders;
pub(super) use self::shaders::PostShaders;
use super::pipelines::Pipelines;
use super::scanlines::Scanlines;

/// The short side of the smallest bloom level. It is fixed, so a glow keeps its size at any resolution.
const SMALLEST_LEVEL: u32 = 15;
/// Four bilinear taps that shrink a picture by more than this would miss thin lines.
const MAX_SHRINK: u32 = 6;
/// A sliver of a window must not ask for an endless level.
const MAX_ASPECT: f32 = 6.0;
// How far from a pixel's centre each pass samples, in pixels of the smaller of its two textures.
const THRESHOLD_REACH: f32 = 0.25;
const DOWNSAMPLE_REACH: f32 = 0.45;
const UPSAMPLE_REACH: f32 = 0.6;

/// All that decides a chain. When any of it changes, the chain is built again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PostPlan {
    Bloom(BloomPlan),
    Enlarge { size: UVec2, times: u32 },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BloomPlan {
    pub size: UVec2,
    /// Fine bloom has one more level, and keeps light past white.
    pub is_fine: bool,
    pub strength: f32,
    pub scanlines: Scanlines,
}

impl PostPlan {
    pub(super) fn is_fine(self) -> bool {
        matches!(self, Self::Bloom(bloom) if bloom.is_fine)
    }

    pub(super) fn build(self, pipelines: &Pipelines, shaders: &PostShaders) -> Chain {
        match self {
            Self::Bloom(bloom) => bloom.build(pipelines, shaders),
            Self::Enlarge { size, times } => {
                let scene = render_target(pipelines, size, shaders.scene_format);
                let uniform = Uniform::reaching(Vec2::splat(1.0 / times as f32));
                let enlarge = Draw::new(pipelines, &shaders.enlarge, uniform, &[&scene]);
                let mut chain = Chain::new(scene);
                chain.draw_to_frame(enlarge);
                chain
            }
        }
    }
}

/// One of the textures that the scene shrinks through.
struct Level {
    view: TextureView,
    size: Vec2,
}

impl BloomPlan {
    fn build(self, pipelines: &Pipelines, shaders: &PostShaders) -> Chain {
        let scene = render_target(pipelines, self.size, shaders.scene_format);
        let mut chain = Chain::new(scene.clone());
        let glow = self.add_bloom(&mut chain, pipelines, shaders);

        let monitor = Uniform {
            scanlines: self.scanlines,
            height: self.size.y as f32,
            ..Uniform::default()
        };
        let draw = |pipeline, sources: &[_]| Draw::new(pipelines, pipeline, monitor, sources);
        match &shaders.finish {
            FinishShaders::Fine { composite } => {
                chain.draw_to_frame(draw(composite, &[&scene, &glow]));
            }
            FinishShaders::Coarse {
                copy,
                add_glow,
                scanlines,
            } => {
                chain.draw_to_frame(draw(copy, &[&scene]));
                chain.draw_to_frame(draw(add_glow, &[&glow]));
                let mut lines = draw(scanlines, &[&scene]);
                lines.instances = self.scanlines.count(self.size.y);
                chain.draw_to_frame(lines);
            }
        }
        chain
    }

    /// Adds the steps from the scene to its glow, and returns the glow's texture.
    fn add_bloom(
        self,
        chain: &mut Chain,
        pipelines: &Pipelines,
        shaders: &PostShaders,
    ) -> TextureView {
        let glowing_count = if self.is_fine { 5 } else { 4 };
        let mut levels = Vec::new();
        for size in level_sizes(self.size, glowing_count) {
            levels.push(Level {
                view: render_target(pipelines, size, shaders.scene_format),
                size: size.as_vec2(),
            });
        }
        let filter = |pipeline, reach, source: &TextureView| {
            Draw::new(pipelines, pipeline, Uniform::reaching(reach), &[source])
        };

        let reach = THRESHOLD_REACH / levels[0].size;
        let threshold = filter(&shaders.threshold, reach, &chain.scene);
        chain.replace(&levels[0].view, threshold);
        for [larger, smaller] in levels.array_windows() {
            let reach = DOWNSAMPLE_REACH / smaller.size;
            chain.replace(
                &smaller.view,
                filter(&shaders.downsample, reach, &larger.view),
            );
        }

        // Only the last levels are added up. Those before them are steps on the way down.
        let glowing = &levels[levels.len() - glowing_count as usize..];
        for [larger, smaller] in glowing[1..].array_windows().rev() {
            let reach = UPSAMPLE_REACH / smaller.size;
            chain.blend_into(
                &larger.view,
                filter(&shaders.upsample, reach, &smaller.view),
            );
        }
        let uniform = Uniform {
            bloom: self.strength,
            ..Uniform::reaching(UPSAMPLE_REACH / glowing[1].size)
        };
        let sources = [&glowing[1].view, &glowing[0].view];
        let glow = render_target(pipelines, glowing[0].size.as_uvec2(), shaders.frame_format);
        chain.replace(
            &glow,
            Draw::new(pipelines, &shaders.sum_glow, uniform, &sources),
        );
        glow
    }
}

fn render_target(pipelines: &Pipelines, size: UVec2, format: TextureFormat) -> TextureView {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    pipelines
        .gpu
        .texture(pipelines.gpu.clamp(size), format, usage)
        .create_view(&Default::default())
}

/// The textures that the scene shrinks through, largest first. There are at least `levels` of them.
fn level_sizes(scene: UVec2, levels: u32) -> Vec<UVec2> {
    let mut count = levels;
    while (SMALLEST_LEVEL << (count - 1)) * MAX_SHRINK < scene.min_element() {
        count += 1;
    }
    let shape = (scene.as_vec2() / scene.min_element() as f32).min(Vec2::splat(MAX_ASPECT));
    let size = |level: u32| {
        (shape * (SMALLEST_LEVEL << level) as f32)
            .round()
            .as_uvec2()
    };
    (0..count).rev().map(size).collect()
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn all_levels_together_are_a_small_share_of_the_frame() {
        for frame in [uvec2(1280, 720), uvec2(1920, 1080), uvec2(3840, 2160)] {
            let share = |levels| {
                let sizes = level_sizes(frame, levels);
                let pixels: u32 = sizes.iter().map(|size| size.element_product()).sum();
                pixels as f32 / frame.element_product() as f32
            };
            assert!(share(4) < 0.07 && share(5) < 0.15, "{frame}");
        }
    }
}
