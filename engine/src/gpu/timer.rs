//! The GPU's own time for a frame, from timestamp queries.

use std::time::Duration;

use wgpu::{BufferUsages, Features};

use super::Gpu;

pub(crate) struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

impl GpuTimer {
    pub(super) const FEATURES: Features =
        Features::TIMESTAMP_QUERY.union(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

    /// There is none unless the adapter has timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        gpu.device
            .features()
            .contains(Self::FEATURES)
            .then(|| Self {
                queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                    label: None,
                    ty: wgpu::QueryType::Timestamp,
                    count: 2,
                }),
                resolved: gpu.buffer(16, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
                readable: gpu.buffer(16, BufferUsages::MAP_READ),
            })
    }

    pub(super) fn start(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.write_timestamp(&self.queries, 0);
    }

    pub(super) fn stop(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.write_timestamp(&self.queries, 1);
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, 16);
    }

    /// Waits for the last frame, and returns its time.
    pub fn read(&self, gpu: &Gpu) -> Option<Duration> {
        self.readable.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.wait().ok()?;
        let [start, stop]: [u64; 2] =
            bytemuck::pod_read_unaligned(&self.readable.get_mapped_range(..).ok()?);
        self.readable.unmap();
        Some(
            Duration::from_nanos(stop.checked_sub(start)?)
                .mul_f32(gpu.queue.get_timestamp_period()),
        )
    }
}
