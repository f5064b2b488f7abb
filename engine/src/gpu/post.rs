//! The full-screen passes that follow the sprites: bloom and the monitor, or plain enlargement.

use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

use super::pipelines::{self, Pipelines, Recipe};
use super::renderer::Scanlines;

/// The short side of the smallest bloom level. It is fixed, so a glow keeps its size at any resolution.
const SMALLEST_LEVEL: u32 = 15;
/// Four bilinear taps that shrink a picture by more than this would miss thin lines.
const GREATEST_SHRINK: u32 = 6;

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

/// All that decides a chain. When any of it changes, the chain is built again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plan {
    Glow {
        size: UVec2,
        levels: u32,
        bloom: f32,
        scanlines: Scanlines,
    },
    Enlarge {
        size: UVec2,
        times: u32,
    },
}

struct Step {
    pipeline: wgpu::RenderPipeline,
    sources: Vec<wgpu::BindGroup>,
    /// `None` is the frame itself.
    target: Option<wgpu::TextureView>,
    blended: bool,
}

/// A texture for the sprites, and the passes that take it to the frame.
pub(super) struct Chain {
    pub plan: Plan,
    pub scene: wgpu::TextureView,
    steps: Vec<Step>,
}

/// Builds chains. It is made on first use, so performance mode never pays for it.
pub(super) struct Post {
    format: TextureFormat,
    /// Of the scene and the bloom: one that holds light past white, if the adapter can blend it.
    deep_format: TextureFormat,
    pick: wgpu::RenderPipeline,
    shrink: wgpu::RenderPipeline,
    widen: wgpu::RenderPipeline,
    show: wgpu::RenderPipeline,
    enlarge: wgpu::RenderPipeline,
}

impl Post {
    pub fn new(kit: &Pipelines, format: TextureFormat) -> Self {
        let features = kit
            .gpu
            .adapter
            .get_texture_format_features(TextureFormat::Rgba16Float);
        let needed = wgpu::TextureFormatFeatureFlags::FILTERABLE
            | wgpu::TextureFormatFeatureFlags::BLENDABLE;
        let usable = features
            .allowed_usages
            .contains(TextureUsages::RENDER_ATTACHMENT)
            && features.flags.contains(needed);
        let deep_format = if usable {
            TextureFormat::Rgba16Float
        } else {
            TextureFormat::Rgba8Unorm
        };

        let shader = &kit.shader(concat!(
            include_str!("../../../shaders/screen.wgsl"),
            include_str!("../../../shaders/bloom.wgsl"),
            include_str!("../../../shaders/monitor.wgsl"),
            include_str!("../../../shaders/enlarge.wgsl"),
        ));
        let pass = |entry, format| Recipe {
            shader,
            stages: ["cover", entry],
            instances: &[],
            textures: 1,
            format,
            blended: false,
        };
        Self {
            format,
            deep_format,
            pick: kit.pipeline(&pass("pick", deep_format)),
            shrink: kit.pipeline(&pass("shrink", deep_format)),
            widen: kit.pipeline(&Recipe {
                blended: true,
                ..pass("widen", deep_format)
            }),
            show: kit.pipeline(&Recipe {
                textures: 2,
                ..pass("show", format)
            }),
            enlarge: kit.pipeline(&pass("enlarge", format)),
        }
    }

    pub fn chain(&self, kit: &Pipelines, plan: Plan) -> Chain {
        let texture = |size, format| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            kit.gpu
                .texture(size, format, usage)
                .create_view(&Default::default())
        };
        let step = |pipeline: &wgpu::RenderPipeline,
                    uniform: Uniform,
                    sources: &[&wgpu::TextureView],
                    target: Option<&wgpu::TextureView>| {
            let buffer = kit
                .gpu
                .buffer(size_of::<Uniform>(), wgpu::BufferUsages::UNIFORM);
            kit.gpu
                .queue
                .write_buffer(&buffer, 0, bytemuck::bytes_of(&uniform));
            let sources = sources
                .iter()
                .map(|source| kit.bind(&buffer, source))
                .collect();
            Step {
                pipeline: pipeline.clone(),
                sources,
                target: target.cloned(),
                blended: *pipeline == self.widen,
            }
        };
        let reaching = |reach| Uniform {
            reach,
            ..Uniform::default()
        };

        match plan {
            Plan::Enlarge { size, times } => {
                let scene = texture(size, self.format);
                let steps = vec![step(
                    &self.enlarge,
                    reaching(Vec2::splat(1.0 / times as f32)),
                    &[&scene],
                    None,
                )];
                Chain { plan, scene, steps }
            }
            Plan::Glow {
                size,
                levels,
                bloom,
                scanlines,
            } => {
                let scene = texture(size, self.deep_format);
                let sized = |size: UVec2| {
                    (
                        texture(kit.gpu.clamp(size), self.deep_format),
                        size.as_vec2(),
                    )
                };
                let all: Vec<_> = level_sizes(size, levels).into_iter().map(sized).collect();
                let glowing = &all[all.len() - levels as usize..];

                let mut steps = vec![step(
                    &self.pick,
                    reaching(0.25 / all[0].1),
                    &[&scene],
                    Some(&all[0].0),
                )];
                for [(larger, _), (smaller, size)] in all.array_windows() {
                    steps.push(step(
                        &self.shrink,
                        reaching(0.45 / size),
                        &[larger],
                        Some(smaller),
                    ));
                }
                for [(larger, _), (smaller, size)] in glowing.array_windows().rev() {
                    steps.push(step(
                        &self.widen,
                        reaching(0.6 / size),
                        &[smaller],
                        Some(larger),
                    ));
                }
                let monitor = Uniform {
                    bloom,
                    scanlines,
                    vignette: 0.3,
                    ..Uniform::default()
                };
                steps.push(step(&self.show, monitor, &[&scene, &glowing[0].0], None));
                Chain { plan, scene, steps }
            }
        }
    }
}

/// The textures that the scene shrinks through, largest first. The last `levels` of them glow.
fn level_sizes(scene: UVec2, levels: u32) -> Vec<UVec2> {
    let mut sides: Vec<_> = (0..levels).map(|level| SMALLEST_LEVEL << level).collect();
    while let Some(&largest) = sides
        .last()
        .filter(|side| *side * GREATEST_SHRINK < scene.min_element())
    {
        sides.push(largest * 2);
    }
    // A sliver of a window must not ask for an endless level.
    let shape = (scene.as_vec2() / scene.min_element() as f32).min(Vec2::splat(6.0));
    sides
        .iter()
        .rev()
        .map(|side| (shape * *side as f32).round().as_uvec2())
        .collect()
}

impl Chain {
    pub fn run(&self, encoder: &mut wgpu::CommandEncoder, frame: &wgpu::TextureView) {
        for step in &self.steps {
            let clear = (!step.blended).then_some(wgpu::Color::BLACK);
            let mut pass = pipelines::begin(encoder, step.target.as_ref().unwrap_or(frame), clear);
            pass.set_pipeline(&step.pipeline);
            for (group, source) in (0..).zip(&step.sources) {
                pass.set_bind_group(group, source, &[]);
            }
            pass.draw(0..3, 0..1);
        }
    }
}
