//! The GPU's own time for a frame, from timestamp queries.

use std::time::Duration;

use wgpu::BufferUsages;

use crate::gpu::Gpu;

/// A start and a stop.
type Stamps = [u64; 2];
const BYTES: usize = size_of::<Stamps>();

pub(crate) struct GpuTimer {
    pub queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

impl GpuTimer {
    /// There is none unless the adapter has timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        if !gpu
            .device
            .features()
            .contains(wgpu::Features::TIMESTAMP_QUERY)
        {
            return None;
        }
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: 2,
        };
        Some(Self {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: gpu.buffer(BYTES, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: gpu.buffer(BYTES, BufferUsages::MAP_READ),
        })
    }

    /// Waits for the last frame, and returns its time.
    pub fn read(&self, gpu: &Gpu) -> Option<Duration> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, BYTES as u64);
        gpu.queue.submit([encoder.finish()]);
        self.readable.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.wait().ok()?;
        let [start, stop]: Stamps =
            bytemuck::pod_read_unaligned(&self.readable.get_mapped_range(..).ok()?);
        self.readable.unmap();
        let units = stop.checked_sub(start)?;
        Some(Duration::from_nanos(units).mul_f32(gpu.queue.get_timestamp_period()))
    }
}
