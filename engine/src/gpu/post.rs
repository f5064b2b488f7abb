//! The full-screen passes that follow the sprites: bloom and the monitor, or plain enlargement.
//!
//! Bloom is a threshold, a chain of downsamples, and upsamples that add each level to the next.

use glam::{UVec2, Vec2};
use wgpu::{RenderPipeline, TextureFormat, TextureFormatFeatureFlags, TextureUsages, TextureView};

use super::pipelines::{PipelineDesc, Pipelines, begin_pass};
use super::scanlines::Scanlines;

/// The short side of the smallest bloom level. It is fixed, so a glow keeps its size at any resolution.
const SMALLEST_LEVEL: u32 = 15;
/// Four bilinear taps that shrink a picture by more than this would miss thin lines.
const MAX_SHRINK: u32 = 6;
/// A sliver of a window must not ask for an endless level.
const MAX_ASPECT: f32 = 6.0;
const VIGNETTE: f32 = 0.3;
// How far from a pixel's centre each pass samples, in pixels of the smaller of its two textures.
const THRESHOLD_REACH: f32 = 0.25;
const DOWNSAMPLE_REACH: f32 = 0.45;
const UPSAMPLE_REACH: f32 = 0.6;

/// `Pass` in `screen.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
struct Uniform {
    reach: Vec2,
    bloom: f32,
    scanlines: Scanlines,
    vignette: f32,
    padding: Vec2,
}

impl Uniform {
    fn reaching(reach: Vec2) -> Self {
        Self {
            reach,
            ..Self::default()
        }
    }
}

/// All that decides a chain. When any of it changes, the chain is built again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PostPlan {
    Bloom {
        size: UVec2,
        levels: u32,
        strength: f32,
        scanlines: Scanlines,
    },
    Enlarge {
        size: UVec2,
        times: u32,
    },
}

struct Pass {
    pipeline: RenderPipeline,
    sources: Vec<wgpu::BindGroup>,
    /// Without one, it draws to the frame itself.
    target: Option<TextureView>,
    adds_to_target: bool,
}

impl Pass {
    fn new(
        pipelines: &Pipelines,
        pipeline: &RenderPipeline,
        uniform: Uniform,
        sources: &[&TextureView],
        target: Option<&TextureView>,
    ) -> Self {
        let buffer = pipelines
            .gpu
            .buffer(size_of::<Uniform>(), wgpu::BufferUsages::UNIFORM);
        pipelines
            .gpu
            .queue
            .write_buffer(&buffer, 0, bytemuck::bytes_of(&uniform));
        Self {
            pipeline: pipeline.clone(),
            sources: sources
                .iter()
                .map(|source| pipelines.bind(&buffer, source))
                .collect(),
            target: target.cloned(),
            adds_to_target: false,
        }
    }
}

/// A texture for the sprites, and the passes that take it to the frame.
pub(super) struct Chain {
    pub plan: PostPlan,
    pub scene: TextureView,
    passes: Vec<Pass>,
}

impl Chain {
    pub fn run(&self, encoder: &mut wgpu::CommandEncoder, frame: &TextureView) {
        for pass in &self.passes {
            let clear = if pass.adds_to_target {
                None
            } else {
                Some(wgpu::Color::BLACK)
            };
            let mut render_pass = begin_pass(encoder, pass.target.as_ref().unwrap_or(frame), clear);
            render_pass.set_pipeline(&pass.pipeline);
            for (group, source) in (0..).zip(&pass.sources) {
                render_pass.set_bind_group(group, source, &[]);
            }
            render_pass.draw(0..3, 0..1);
        }
    }
}

/// One of the textures that the scene shrinks through.
struct Level {
    view: TextureView,
    size: Vec2,
}

/// Builds chains. It is made on first use, so performance mode never pays for it.
pub(super) struct Post {
    format: TextureFormat,
    /// For the scene and the bloom. It holds light past white, if the adapter can blend that.
    hdr_format: TextureFormat,
    threshold: RenderPipeline,
    downsample: RenderPipeline,
    upsample: RenderPipeline,
    composite: RenderPipeline,
    enlarge: RenderPipeline,
}

impl Post {
    pub fn new(pipelines: &Pipelines, format: TextureFormat) -> Self {
        let features = pipelines
            .gpu
            .adapter
            .get_texture_format_features(TextureFormat::Rgba16Float);
        let needed = TextureFormatFeatureFlags::FILTERABLE | TextureFormatFeatureFlags::BLENDABLE;
        let has_hdr = features
            .allowed_usages
            .contains(TextureUsages::RENDER_ATTACHMENT)
            && features.flags.contains(needed);
        let hdr_format = if has_hdr {
            TextureFormat::Rgba16Float
        } else {
            TextureFormat::Rgba8Unorm
        };
        let shader = &pipelines.shader(concat!(
            include_str!("../../../shaders/screen.wgsl"),
            include_str!("../../../shaders/bloom.wgsl"),
            include_str!("../../../shaders/monitor.wgsl"),
            include_str!("../../../shaders/enlarge.wgsl"),
        ));
        let pass = |entry, format| PipelineDesc {
            shader,
            stages: ["fullscreen_triangle", entry],
            instances: &[],
            textures: 1,
            format,
            blended: false,
        };
        Self {
            format,
            hdr_format,
            threshold: pipelines.pipeline(&pass("threshold", hdr_format)),
            downsample: pipelines.pipeline(&pass("downsample", hdr_format)),
            upsample: pipelines.pipeline(&PipelineDesc {
                blended: true,
                ..pass("upsample", hdr_format)
            }),
            composite: pipelines.pipeline(&PipelineDesc {
                textures: 2,
                ..pass("composite", format)
            }),
            enlarge: pipelines.pipeline(&pass("enlarge", format)),
        }
    }

    pub fn chain(&self, pipelines: &Pipelines, plan: PostPlan) -> Chain {
        match plan {
            PostPlan::Enlarge { size, times } => {
                let scene = render_target(pipelines, size, self.format);
                let uniform = Uniform::reaching(Vec2::splat(1.0 / times as f32));
                let passes = vec![Pass::new(
                    pipelines,
                    &self.enlarge,
                    uniform,
                    &[&scene],
                    None,
                )];
                Chain {
                    plan,
                    scene,
                    passes,
                }
            }
            PostPlan::Bloom {
                size,
                levels,
                strength,
                scanlines,
            } => {
                let scene = render_target(pipelines, size, self.hdr_format);
                let monitor = Uniform {
                    bloom: strength,
                    scanlines,
                    vignette: VIGNETTE,
                    ..Uniform::default()
                };
                let passes = self.bloom_passes(
                    pipelines,
                    &scene,
                    &level_sizes(size, levels),
                    levels as usize,
                    monitor,
                );
                Chain {
                    plan,
                    scene,
                    passes,
                }
            }
        }
    }

    /// Only the last `glowing` levels are added up. Those before them are steps on the way down.
    fn bloom_passes(
        &self,
        pipelines: &Pipelines,
        scene: &TextureView,
        sizes: &[UVec2],
        glowing: usize,
        monitor: Uniform,
    ) -> Vec<Pass> {
        let level = |size: &UVec2| Level {
            view: render_target(pipelines, pipelines.gpu.clamp(*size), self.hdr_format),
            size: size.as_vec2(),
        };
        let levels: Vec<_> = sizes.iter().map(level).collect();
        let glowing = &levels[levels.len() - glowing..];

        let uniform = Uniform::reaching(THRESHOLD_REACH / levels[0].size);
        let mut passes = vec![Pass::new(
            pipelines,
            &self.threshold,
            uniform,
            &[scene],
            Some(&levels[0].view),
        )];
        for [larger, smaller] in levels.array_windows() {
            let uniform = Uniform::reaching(DOWNSAMPLE_REACH / smaller.size);
            passes.push(Pass::new(
                pipelines,
                &self.downsample,
                uniform,
                &[&larger.view],
                Some(&smaller.view),
            ));
        }
        for [larger, smaller] in glowing.array_windows().rev() {
            let uniform = Uniform::reaching(UPSAMPLE_REACH / smaller.size);
            let pass = Pass::new(
                pipelines,
                &self.upsample,
                uniform,
                &[&smaller.view],
                Some(&larger.view),
            );
            passes.push(Pass {
                adds_to_target: true,
                ..pass
            });
        }
        passes.push(Pass::new(
            pipelines,
            &self.composite,
            monitor,
            &[scene, &glowing[0].view],
            None,
        ));
        passes
    }
}

fn render_target(pipelines: &Pipelines, size: UVec2, format: TextureFormat) -> TextureView {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    pipelines
        .gpu
        .texture(size, format, usage)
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
