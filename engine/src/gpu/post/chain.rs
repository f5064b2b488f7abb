//! A list of full-screen draws, with all that they need bound and ready.

use glam::Vec2;
use wgpu::{RenderPipeline, TextureView};

use crate::gpu::pipelines::{Pipelines, begin_pass};
use crate::gpu::scanlines::Scanlines;

/// `Pass` in `screen.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Uniform {
    pub reach: Vec2,
    pub bloom: f32,
    pub scanlines: Scanlines,
    pub height: f32,
    pub padding: Vec2,
}

impl Uniform {
    pub fn reaching(reach: Vec2) -> Self {
        Self {
            reach,
            ..Self::default()
        }
    }
}

pub(super) struct Draw {
    pipeline: RenderPipeline,
    sources: Vec<wgpu::BindGroup>,
    pub instances: u32,
}

impl Draw {
    pub fn new(
        pipelines: &Pipelines,
        pipeline: &RenderPipeline,
        uniform: Uniform,
        sources: &[&TextureView],
    ) -> Self {
        let gpu = &pipelines.gpu;
        let buffer = gpu.buffer(size_of::<Uniform>(), wgpu::BufferUsages::UNIFORM);
        gpu.queue
            .write_buffer(&buffer, 0, bytemuck::bytes_of(&uniform));
        let bind = |source: &&TextureView| pipelines.bind(&buffer, source);
        Self {
            pipeline: pipeline.clone(),
            sources: sources.iter().map(bind).collect(),
            instances: 1,
        }
    }

    fn record(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        for (group, source) in (0..).zip(&self.sources) {
            pass.set_bind_group(group, source, &[]);
        }
        pass.draw(0..4, 0..self.instances);
    }
}

/// A draw to one of the chain's own textures.
struct Step {
    draw: Draw,
    target: TextureView,
    clear: Option<wgpu::Color>,
}

/// A texture for the sprites, and the draws that take it to the frame.
pub(in crate::gpu) struct Chain {
    pub scene: TextureView,
    steps: Vec<Step>,
    /// They come last, in one pass.
    to_frame: Vec<Draw>,
}

impl Chain {
    pub(super) fn new(scene: TextureView) -> Self {
        Self {
            scene,
            steps: Vec::new(),
            to_frame: Vec::new(),
        }
    }

    pub(super) fn replace(&mut self, target: &TextureView, draw: Draw) {
        self.steps.push(Step {
            draw,
            target: target.clone(),
            clear: Some(wgpu::Color::BLACK),
        });
    }

    pub(super) fn blend_into(&mut self, target: &TextureView, draw: Draw) {
        self.steps.push(Step {
            draw,
            target: target.clone(),
            clear: None,
        });
    }

    pub(super) fn draw_to_frame(&mut self, draw: Draw) {
        self.to_frame.push(draw);
    }

    pub fn run(&self, encoder: &mut wgpu::CommandEncoder, frame: &TextureView) {
        for step in &self.steps {
            step.draw
                .record(&mut begin_pass(encoder, &step.target, step.clear));
        }
        let mut pass = begin_pass(encoder, frame, Some(wgpu::Color::BLACK));
        for draw in &self.to_frame {
            draw.record(&mut pass);
        }
    }
}
