//! The sprite pass: one buffer of instances, and at most two draws for each layer.

use std::borrow::Cow;
use std::ops::Range;

use afterglow_core::Rect;
use afterglow_core::host::{Atlas, DrawList, Sprite};
use glam::{Vec2, uvec2, vec2};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::device::{Gpu, extent};
use super::pipelines::{PipelineDesc, Pipelines, begin_pass};
use super::scanlines::Scanlines;

/// The fields of a [`Sprite`], as `sprite.wgsl` reads them.
const SPRITE_ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Uint16x4, 3 => Unorm8x4, 4 => Uint8x4
];

/// The atlas is uploaded this many rows at a time, so that a converted copy of it stays small.
const BAND_ROWS: usize = 16;

/// `Frame` in `sprite.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
struct Uniform {
    scale: Vec2,
    texel: Vec2,
    scanlines: Scanlines,
    padding: Vec2,
    background: [f32; 4],
}

/// A software renderer samples BGRA much faster. GL cannot be relied on to take it.
fn atlas_format(gpu: &Gpu) -> TextureFormat {
    if gpu.is_software() && gpu.backend != wgpu::Backend::Gl {
        TextureFormat::Bgra8Unorm
    } else {
        TextureFormat::Rgba8Unorm
    }
}

#[derive(Clone)]
struct SpritePipelines {
    background: wgpu::RenderPipeline,
    // These are two, because a shader with both branches pays for both.
    shapes: wgpu::RenderPipeline,
    images: wgpu::RenderPipeline,
}

pub(super) struct Sprites {
    shader: wgpu::ShaderModule,
    /// They are built for each target format when it is first drawn to.
    pipelines: Vec<(TextureFormat, SpritePipelines)>,
    uniform: wgpu::Buffer,
    uploaded: Uniform,
    instances: wgpu::Buffer,
    /// Keeps its memory from frame to frame, where the queue would map new pages for each.
    belt: wgpu::util::StagingBelt,
    atlas: Option<(wgpu::Texture, wgpu::BindGroup)>,
}

impl Sprites {
    pub fn new(pipelines: &Pipelines) -> Self {
        Self {
            shader: pipelines.shader(include_str!("../../../shaders/sprite.wgsl")),
            pipelines: Vec::new(),
            uniform: pipelines
                .gpu
                .buffer(size_of::<Uniform>(), BufferUsages::UNIFORM),
            uploaded: Uniform::default(),
            instances: pipelines
                .gpu
                .buffer(8192 * size_of::<Sprite>(), BufferUsages::VERTEX),
            belt: wgpu::util::StagingBelt::new(pipelines.gpu.device.clone(), 1 << 18),
            atlas: None,
        }
    }

    /// Hands the GPU all that it needs of a frame.
    pub fn upload(
        &mut self,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        list: &mut DrawList,
        scanlines: Scanlines,
    ) {
        let queue = &pipelines.gpu.queue;
        let uniform = Uniform {
            scale: vec2(2.0, -2.0) / list.pixels,
            texel: 1.0 / vec2(Atlas::SIDE as f32, list.atlas.height() as f32),
            scanlines,
            padding: Vec2::ZERO,
            background: list.background.0.map(|channel| f32::from(channel) / 255.0),
        };
        if self.uploaded != uniform {
            self.uploaded = uniform;
            queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
        }

        let [shapes, images]: [&[u8]; 2] = [list.shapes, list.images].map(bytemuck::cast_slice);
        let size = shapes.len() + images.len();
        if size as u64 > self.instances.size() {
            self.instances = pipelines.gpu.buffer(size + size / 2, BufferUsages::VERTEX);
        }
        if let Some(size) = wgpu::BufferSize::new(size as u64) {
            // The belt's own `write_buffer` panics on a device that has just been lost.
            let staging = self.belt.allocate(size, wgpu::BufferSize::MIN);
            if let Ok(mut staged) = staging.get_mapped_range_mut() {
                staged.slice(..shapes.len()).copy_from_slice(shapes);
                staged.slice(shapes.len()..).copy_from_slice(images);
                encoder.copy_buffer_to_buffer(
                    staging.buffer(),
                    staging.offset(),
                    &self.instances,
                    0,
                    size.get(),
                );
            }
        }
        self.belt.finish_and_recall_on_submit(encoder);
        self.upload_atlas(pipelines, list.atlas);
    }

    fn upload_atlas(&mut self, pipelines: &Pipelines, atlas: &mut Atlas) {
        let size = uvec2(Atlas::SIDE as u32, atlas.height() as u32);
        let mut rows = atlas.take_changes();
        self.atlas
            .take_if(|(texture, _)| texture.height() != size.y);
        let (texture, _) = self.atlas.get_or_insert_with(|| {
            rows = 0..atlas.rows_used().min(atlas.height());
            let texture = pipelines.gpu.texture(
                size,
                atlas_format(&pipelines.gpu),
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            );
            let bindings = pipelines.bind(&self.uniform, &texture.create_view(&Default::default()));
            (texture, bindings)
        });
        let row_bytes = Atlas::SIDE * 4;
        for top in rows.clone().step_by(BAND_ROWS) {
            let rows = top..rows.end.min(top + BAND_ROWS);
            let mut bytes = Cow::from(&atlas.bytes()[rows.start * row_bytes..rows.end * row_bytes]);
            if texture.format() == TextureFormat::Bgra8Unorm {
                for [red, _, blue, _] in bytes.to_mut().as_chunks_mut().0 {
                    std::mem::swap(red, blue);
                }
            }
            pipelines.gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d {
                        x: 0,
                        y: rows.start as u32,
                        z: 0,
                    },
                    ..texture.as_image_copy()
                },
                &bytes,
                wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(row_bytes as u32),
                    rows_per_image: None,
                },
                extent(size.with_y(rows.len() as u32)),
            );
        }
    }

    fn pipelines_for(&mut self, pipelines: &Pipelines, format: TextureFormat) -> SpritePipelines {
        if let Some((_, built)) = self.pipelines.iter().find(|(known, _)| *known == format) {
            return built.clone();
        }
        let instances = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Sprite>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: SPRITE_ATTRIBUTES,
        })];
        let sprite = |stages| PipelineDesc {
            shader: &self.shader,
            stages,
            instances,
            textures: 1,
            format,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        };
        let built = SpritePipelines {
            background: pipelines.pipeline(&PipelineDesc {
                instances: &[],
                blend: None,
                ..sprite(["background_vertex", "background_fragment"])
            }),
            shapes: pipelines.pipeline(&sprite(["shape_vertex", "shape_fragment"])),
            images: pipelines.pipeline(&sprite(["image_vertex", "image_fragment"])),
        };
        self.pipelines.push((format, built.clone()));
        built
    }

    /// Draws the uploaded frame, and returns the number of draws.
    pub fn draw(
        &mut self,
        pipelines: &Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        list: &DrawList,
        patches: Option<&[Rect]>,
    ) -> u32 {
        let [r, g, b, _] = list.background.0.map(|channel| f64::from(channel) / 255.0);
        let clear = patches.is_none().then_some(wgpu::Color { r, g, b, a: 1.0 });
        let patches = patches.unwrap_or_default();
        let mut pass = begin_pass(encoder, target, clear);
        if list.layers.is_empty() && patches.is_empty() {
            return 0;
        }
        let built = self.pipelines_for(pipelines, target.texture().format());
        pass.set_bind_group(0, self.atlas.as_ref().map(|(_, bindings)| bindings), &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));

        let mut draws = 0;
        let mut draw = |pipeline, clip: Rect, instances: Range<u32>| {
            let corner = |end| clip.at(end, end).round().min(list.pixels).as_uvec2();
            let from = corner(0.0);
            let size = corner(1.0).saturating_sub(from);
            if !instances.is_empty() && size.min_element() > 0 {
                pass.set_scissor_rect(from.x, from.y, size.x, size.y);
                pass.set_pipeline(pipeline);
                pass.draw(0..4, instances);
                draws += 1;
            }
        };
        for patch in patches {
            draw(&built.background, *patch, 0..1);
        }
        let first_image = list.shapes.len() as u32;
        for layer in list.layers {
            let images = first_image + layer.images.start..first_image + layer.images.end;
            draw(&built.shapes, layer.clip, layer.shapes.clone());
            draw(&built.images, layer.clip, images);
        }
        // On WebGL, wgpu copies the frame to the canvas through whatever scissor was set last.
        let whole = target.texture().size();
        pass.set_scissor_rect(0, 0, whole.width, whole.height);
        draws
    }
}
