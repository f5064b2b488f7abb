//! The pipelines of the full-screen passes. They are built on first use, so `low` never pays for them.

use wgpu::{BlendState, RenderPipeline, TextureFormat, TextureFormatFeatureFlags, TextureUsages};

use crate::gpu::device::Gpu;
use crate::gpu::pipelines::{PipelineDesc, Pipelines};

/// What takes the scene and its glow to the frame.
pub(super) enum FinishShaders {
    Fine {
        composite: RenderPipeline,
    },
    Coarse {
        copy: RenderPipeline,
        add_glow: RenderPipeline,
        scanlines: RenderPipeline,
    },
}

pub(in crate::gpu) struct PostShaders {
    pub is_fine: bool,
    pub(super) frame_format: TextureFormat,
    /// For the scene and the levels of the bloom.
    pub(super) scene_format: TextureFormat,
    pub(super) threshold: RenderPipeline,
    pub(super) downsample: RenderPipeline,
    pub(super) upsample: RenderPipeline,
    pub(super) sum_glow: RenderPipeline,
    pub(super) finish: FinishShaders,
    pub(super) enlarge: RenderPipeline,
}

impl PostShaders {
    pub fn new(pipelines: &Pipelines, frame_format: TextureFormat, is_fine: bool) -> Self {
        let scene_format = if is_fine && can_blend_hdr(&pipelines.gpu) {
            TextureFormat::Rgba16Float
        } else {
            frame_format
        };
        let sum_glow = if is_fine { "fine_glow" } else { "coarse_glow" };
        let shader = &pipelines.shader(concat!(
            include_str!("../../../../shaders/screen.wgsl"),
            include_str!("../../../../shaders/bloom.wgsl"),
            include_str!("../../../../shaders/monitor.wgsl"),
            include_str!("../../../../shaders/enlarge.wgsl"),
        ));
        let pass = |entry, format| PipelineDesc {
            shader,
            stages: ["full_screen", entry],
            instances: &[],
            textures: 1,
            format,
            blend: None,
        };
        let blended = |entry, format| PipelineDesc {
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..pass(entry, format)
        };
        let two_sources = |entry| PipelineDesc {
            textures: 2,
            ..pass(entry, frame_format)
        };
        let finish = if is_fine {
            FinishShaders::Fine {
                composite: pipelines.pipeline(&two_sources("composite")),
            }
        } else {
            FinishShaders::Coarse {
                copy: pipelines.pipeline(&pass("stretch", frame_format)),
                add_glow: pipelines.pipeline(&blended("stretch", frame_format)),
                scanlines: pipelines.pipeline(&PipelineDesc {
                    stages: ["scanline_strip", "scanline_shade"],
                    ..blended("scanline_shade", frame_format)
                }),
            }
        };
        Self {
            is_fine,
            frame_format,
            scene_format,
            threshold: pipelines.pipeline(&pass("threshold", scene_format)),
            downsample: pipelines.pipeline(&pass("downsample", scene_format)),
            upsample: pipelines.pipeline(&blended("upsample", scene_format)),
            sum_glow: pipelines.pipeline(&two_sources(sum_glow)),
            finish,
            enlarge: pipelines.pipeline(&pass("enlarge", frame_format)),
        }
    }
}

/// Whether the adapter can filter and blend light past white.
fn can_blend_hdr(gpu: &Gpu) -> bool {
    let features = gpu
        .adapter
        .get_texture_format_features(TextureFormat::Rgba16Float);
    let needed = TextureFormatFeatureFlags::FILTERABLE | TextureFormatFeatureFlags::BLENDABLE;
    let usages = features.allowed_usages;
    usages.contains(TextureUsages::RENDER_ATTACHMENT) && features.flags.contains(needed)
}
