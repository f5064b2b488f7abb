//! Copies parts of a texture into main memory.

use glam::UVec2;

use super::damage::Region;
use crate::error::Error;
use crate::gpu::Gpu;
use crate::gpu::device::extent;

const BYTES_PER_PIXEL: u32 = 4;

pub(super) struct Readback {
    size: UVec2,
    row_bytes: u32,
    buffer: wgpu::Buffer,
}

impl Readback {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let row_bytes =
            (size.x * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = row_bytes as usize * size.y as usize;
        Self {
            size,
            row_bytes,
            buffer: gpu.buffer(bytes, wgpu::BufferUsages::MAP_READ),
        }
    }

    fn offset_of(&self, x: u32, y: u32) -> usize {
        y as usize * self.row_bytes as usize + (x * BYTES_PER_PIXEL) as usize
    }

    /// Waits until the texture is drawn, and fetches these regions of it.
    pub fn fetch(
        &self,
        gpu: &Gpu,
        texture: &wgpu::Texture,
        regions: &[Region],
    ) -> Result<(), Error> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for region in regions {
            let UVec2 { x, y } = region.start;
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x, y, z: 0 },
                    ..texture.as_image_copy()
                },
                wgpu::TexelCopyBufferInfo {
                    buffer: &self.buffer,
                    layout: wgpu::TexelCopyBufferLayout {
                        offset: self.offset_of(x, y) as u64,
                        bytes_per_row: Some(self.row_bytes),
                        rows_per_image: None,
                    },
                },
                extent(region.size()),
            );
        }
        gpu.queue.submit([encoder.finish()]);
        // A failure shows later, as a buffer that is not mapped.
        self.buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.wait()
    }

    /// Puts what was fetched in its place among the pixels of a whole frame.
    pub fn deliver(&self, regions: &[Region], pixels: &mut [[u8; 4]]) -> Result<(), Error> {
        let bytes = self.buffer.get_mapped_range(..).map_err(Error::graphics)?;
        for Region { start, end } in regions {
            let width = (end.x - start.x) as usize;
            for y in start.y..end.y {
                let (fetched, _) = bytes[self.offset_of(start.x, y)..].as_chunks();
                let first = (y * self.size.x + start.x) as usize;
                pixels[first..][..width].copy_from_slice(&fetched[..width]);
            }
        }
        drop(bytes);
        self.buffer.unmap();
        Ok(())
    }
}
