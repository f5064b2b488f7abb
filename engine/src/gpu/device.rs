//! A device on an adapter.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use afterglow_shell::Preset;
use glam::UVec2;
use wgpu::{Backend, DeviceType, Features, TextureFormat};

/// What it takes to time a frame on the GPU itself.
const TIMESTAMPS: Features =
    Features::TIMESTAMP_QUERY.union(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

const FORMATS: [TextureFormat; 2] = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];

/// An open device.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub backend: Backend,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    is_lost: Arc<AtomicBool>,
}

impl Gpu {
    pub async fn on(adapter: wgpu::Adapter) -> Result<Self, String> {
        let has_timestamps = adapter.features().contains(TIMESTAMPS);
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits {
                max_buffer_size: adapter.limits().max_buffer_size,
                ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
            },
            required_features: if has_timestamps {
                TIMESTAMPS
            } else {
                Features::empty()
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|error| error.to_string())?;

        // After a loss or an error the device is not to be trusted, and its owner builds a new one.
        let is_lost = Arc::new(AtomicBool::new(false));
        let on_loss = Arc::clone(&is_lost);
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        let on_error = Arc::clone(&is_lost);
        device.on_uncaptured_error(Arc::new(move |error| {
            if !on_error.swap(true, Ordering::Relaxed) {
                log::error!("the GPU failed: {error}");
            }
        }));
        Ok(Self {
            backend: adapter.get_info().backend,
            adapter,
            device,
            queue,
            is_lost,
        })
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    pub fn name(&self) -> String {
        describe(&self.adapter)
    }

    /// Whether it is the processor that draws.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// Where automatic quality starts on an adapter that it knows nothing else about.
    pub fn likely_preset(&self) -> Preset {
        if self.is_software() {
            Preset::Low
        } else if self.backend == Backend::Gl {
            Preset::Medium
        } else {
            Preset::High
        }
    }

    /// How to set a surface up for the renderer, if this GPU can draw to it.
    pub fn surface_config(
        &self,
        surface: &wgpu::Surface,
        window: UVec2,
    ) -> Option<wgpu::SurfaceConfiguration> {
        let offered = surface.get_capabilities(&self.adapter).formats;
        // The first is the one that the system prefers. The shaders' colours are sRGB already.
        let format = offered
            .into_iter()
            .find(|format| FORMATS.contains(format))?;
        let size = self.clamp(window);
        let defaults = surface.get_default_config(&self.adapter, size.x, size.y)?;
        Some(wgpu::SurfaceConfiguration {
            format,
            present_mode: wgpu::PresentMode::Fifo,
            ..defaults
        })
    }

    /// The nearest size that a texture can have.
    pub fn clamp(&self, size: UVec2) -> UVec2 {
        size.clamp(
            UVec2::ONE,
            UVec2::splat(self.device.limits().max_texture_dimension_2d),
        )
    }

    pub fn texture(
        &self,
        size: UVec2,
        format: TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    pub fn buffer(&self, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }
}

pub(crate) fn describe(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} through {:?}", info.name, info.backend)
}

pub(crate) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}
