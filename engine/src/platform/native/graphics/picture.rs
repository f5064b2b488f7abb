//! Frames that have been read back, and the files that they make.

use std::path::Path;

use afterglow_core::Canvas;
use afterglow_core::host::prelude::*;
use afterglow_shell::PostSettings;
use glam::UVec2;
use web_time::Instant;

use super::damage::Region;
use super::readback::Readback;
use crate::error::Error;
use crate::gpu::{Gpu, Renderer};
use crate::platform::native::system::write_file;

/// From 1, which picks the best palette, to 30, which is the quickest.
const GIF_SPEED: i32 = 15;

impl Renderer {
    /// A texture that frames can be drawn to and read back from.
    pub fn offscreen(&self, size: UVec2) -> wgpu::Texture {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        self.gpu().texture(size, self.format, usage)
    }
}

/// The pixels of one frame.
pub struct Picture {
    pub(crate) size: UVec2,
    pub(crate) pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Draws a canvas's last frame once more, since a window's own pixels cannot always be read.
    pub(crate) fn again(
        renderer: &mut Renderer,
        canvas: &mut Canvas,
        size: UVec2,
        post: PostSettings,
    ) -> Result<Self, Error> {
        let texture = renderer.offscreen(renderer.gpu().clamp(size));
        let list = canvas.end_frame();
        renderer.submit(list, &texture, None, post, Instant::now());
        Self::read(renderer.gpu(), &texture)
    }

    pub(super) fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self, Error> {
        let size = UVec2::new(texture.width(), texture.height());
        let whole = [Region::whole(size)];
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        let readback = Readback::new(gpu, size);
        readback.fetch(gpu, texture, &whole)?;
        readback.deliver(&whole, &mut pixels)?;
        Ok(Self::from_texels(size, &pixels, texture.format()))
    }

    pub(super) fn from_texels(
        size: UVec2,
        texels: &[[u8; 4]],
        format: wgpu::TextureFormat,
    ) -> Self {
        let to_rgb = |&[first, green, third, _]: &[u8; 4]| {
            if format == wgpu::TextureFormat::Bgra8Unorm {
                [third, green, first]
            } else {
                [first, green, third]
            }
        };
        Self {
            size,
            pixels: texels.iter().map(to_rgb).collect(),
        }
    }

    /// Red, green and blue, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()?
            .write_image_data(self.pixels.as_flattened())?;
        Ok(file)
    }

    /// Writes it as a PNG file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let file = self.to_png().map_err(|cause| Error::file(path, cause))?;
        write_file(path, &file)
    }
}

/// Pictures of one size, which become a looping GIF.
#[derive(Default)]
pub struct GifEncoder {
    frames: Vec<gif::Frame<'static>>,
}

impl GifEncoder {
    /// Pictures a second. A GIF's delays are in hundredths of a second.
    pub const RATE: u32 = 25;

    /// Adds a picture, in the 256 colours that suit it best.
    pub fn add(&mut self, picture: &Picture) {
        let [width, height] = picture.size.to_array().map(|side| side as u16);
        let mut frame =
            gif::Frame::from_rgb_speed(width, height, picture.pixels.as_flattened(), GIF_SPEED);
        frame.delay = (100 / Self::RATE) as u16;
        frame.make_lzw_pre_encoded();
        self.frames.push(frame);
    }

    fn encode(&self) -> Result<Vec<u8>, gif::EncodingError> {
        let (width, height) = self
            .frames
            .first()
            .map_or((1, 1), |frame| (frame.width, frame.height));
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for frame in &self.frames {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        encoder.into_inner()
    }

    /// Writes it.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let file = self.encode().map_err(|cause| Error::file(path, cause))?;
        write_file(path, &file)
    }
}
