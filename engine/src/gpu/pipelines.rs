//! What all passes share. Each reads one uniform block and one texture, and writes one target.

use wgpu::{BindingResource, BindingType, ShaderStages};

use super::device::Gpu;

pub(super) struct Pipelines {
    pub gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

/// What sets one pipeline apart from the others.
pub(super) struct PipelineDesc<'a> {
    pub shader: &'a wgpu::ShaderModule,
    /// The entry points of the vertex and fragment stages.
    pub stages: [&'a str; 2],
    pub instances: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub textures: usize,
    pub format: wgpu::TextureFormat,
    pub blend: Option<wgpu::BlendState>,
}

impl Pipelines {
    pub fn new(gpu: Gpu) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let entries = &[
            entry(0, ShaderStages::VERTEX_FRAGMENT, uniform),
            entry(1, ShaderStages::FRAGMENT, texture),
            entry(
                2,
                ShaderStages::FRAGMENT,
                BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            ),
        ];
        let layout = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries,
            });
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            gpu,
            layout,
            sampler,
        }
    }

    pub fn shader(&self, source: &str) -> wgpu::ShaderModule {
        // GL ES lacks linear interpolation. Nothing here has depth, so the usual kind is the same.
        let source = if self.gpu.backend == wgpu::Backend::Gl {
            source.replace("@interpolate(linear)", "")
        } else {
            source.into()
        };
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.gpu
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source,
            })
    }

    pub fn pipeline(&self, desc: &PipelineDesc) -> wgpu::RenderPipeline {
        let layout = self
            .gpu
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &vec![Some(&self.layout); desc.textures],
                immediate_size: 0,
            });
        self.gpu
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(desc.stages[1]),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: desc.shader,
                    entry_point: Some(desc.stages[0]),
                    compilation_options: Default::default(),
                    buffers: desc.instances,
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: desc.shader,
                    entry_point: Some(desc.stages[1]),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: desc.format,
                        blend: desc.blend,
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
    }

    pub fn bind(&self, uniform: &wgpu::Buffer, texture: &wgpu::TextureView) -> wgpu::BindGroup {
        let entries = &[
            wgpu::BindGroupEntry {
                binding: 0,
                resource: uniform.as_entire_binding(),
            },
            wgpu::BindGroupEntry {
                binding: 1,
                resource: BindingResource::TextureView(texture),
            },
            wgpu::BindGroupEntry {
                binding: 2,
                resource: BindingResource::Sampler(&self.sampler),
            },
        ];
        self.gpu
            .device
            .create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.layout,
                entries,
            })
    }
}

/// Starts a pass over a target, which keeps what it holds unless it is cleared.
pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations {
        load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
        store: wgpu::StoreOp::Store,
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}
