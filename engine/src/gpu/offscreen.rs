//! Frames drawn with no window, and read back as pictures.

use afterglow_core::host::prelude::*;
use std::path::Path;

use afterglow_core::Canvas;
use glam::UVec2;

use super::{Gpu, PostSettings, Renderer, extent};
use crate::{Error, Preset, store};

/// Takes pictures of canvases. It needs a GPU, real or software, but no display.
pub struct OffscreenRenderer {
    pub(crate) renderer: Renderer,
    pub(crate) canvas: Canvas,
}

impl OffscreenRenderer {
    /// Opens the best adapter that `WGPU_BACKEND` allows.
    pub fn new() -> Result<Self, Error> {
        Self::on(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    }

    pub(crate) fn on(instance: wgpu::InstanceDescriptor) -> Result<Self, Error> {
        Gpu::open(&wgpu::Instance::new(instance), |gpu| {
            Ok(Self {
                renderer: Renderer::new(gpu, wgpu::TextureFormat::Bgra8Unorm),
                canvas: Canvas::blank(),
            })
        })
    }

    /// A picture of whatever `draw` draws.
    pub fn shoot(
        &mut self,
        size: [u32; 2],
        preset: Preset,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<Picture, Error> {
        self.shoot_with(size.into(), PostSettings::of(preset), draw)
    }

    pub(crate) fn shoot_with(
        &mut self,
        size: UVec2,
        finish: PostSettings,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<Picture, Error> {
        let texture = self.renderer.offscreen(self.renderer.gpu().clamp(size));
        self.renderer.show(&mut self.canvas, &texture, finish, draw);
        Picture::read(self.renderer.gpu(), &texture)
    }
}

/// The pixels of one frame.
pub struct Picture {
    pub(crate) size: UVec2,
    /// Red, green and blue, row by row from the top.
    pub(crate) pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Draws a canvas's last frame once more, since a window's own pixels cannot always be read.
    pub(crate) fn again(
        renderer: &mut Renderer,
        canvas: &mut Canvas,
        size: UVec2,
        finish: PostSettings,
    ) -> Result<Self, Error> {
        let (texture, mut list) = (renderer.offscreen(size), canvas.end_frame());
        let encoder = renderer.upload(&mut list, size, finish);
        renderer.draw(encoder, &list, &texture);
        Self::read(renderer.gpu(), &texture)
    }

    fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self, Error> {
        let size = UVec2::new(texture.width(), texture.height());
        let row_bytes = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.buffer(
            row_bytes as usize * size.y as usize,
            wgpu::BufferUsages::MAP_READ,
        );
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(row_bytes),
            rows_per_image: None,
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            extent(size),
        );
        gpu.queue.submit([encoder.finish()]);
        // A failure shows below, as a buffer that is not mapped.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.wait()?;

        let blue_first = texture.format() == wgpu::TextureFormat::Bgra8Unorm;
        let bytes = buffer.get_mapped_range(..).map_err(Error::graphics)?;
        let rows = bytes
            .chunks(row_bytes as usize)
            .flat_map(|row| &row.as_chunks().0[..size.x as usize]);
        let pixels = rows.map(|&[first, green, third, _]| {
            if blue_first {
                [third, green, first]
            } else {
                [first, green, third]
            }
        });
        Ok(Self {
            size,
            pixels: pixels.collect(),
        })
    }

    /// Red, green and blue, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// Writes it as a PNG file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        let encoded = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()));
        encoded.map_err(|cause| Error::file(path, cause))?;
        store::write_file(path, &file)
    }
}

/// Pictures of one size, which become a looping GIF.
#[derive(Default)]
pub struct GifEncoder(Vec<gif::Frame<'static>>);

impl GifEncoder {
    /// Pictures a second. A GIF's delays are in hundredths of a second.
    pub const RATE: u32 = 25;

    /// Adds a picture, in the 256 colours that suit it best.
    pub fn add(&mut self, picture: &Picture) {
        let [width, height] = picture.size.to_array().map(|side| side as u16);
        let mut frame =
            gif::Frame::from_rgb_speed(width, height, picture.pixels.as_flattened(), 15);
        frame.delay = (100 / Self::RATE) as u16;
        frame.make_lzw_pre_encoded();
        self.0.push(frame);
    }

    /// Writes it.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let encode = || {
            let (width, height) = self
                .0
                .first()
                .map_or((1, 1), |frame| (frame.width, frame.height));
            let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            self.0
                .iter()
                .try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
            encoder.into_inner()
        };
        store::write_file(path, &encode().map_err(|cause| Error::file(path, cause))?)
    }
}
