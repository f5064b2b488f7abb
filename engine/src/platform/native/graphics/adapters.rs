//! Choosing among a desktop's adapters, and waiting for one. A browser allows neither.

use std::thread::JoinHandle;

use afterglow_shell::GpuChoice;
use wgpu::{Adapter, Backends, DeviceType, Instance, InstanceDescriptor};

use super::adapter_order::AdapterOrder;
use crate::error::Error;
use crate::gpu::device::{Gpu, describe};
use crate::platform::native::system::may_have_gpu;

/// Some back ends, loaded, and their adapters.
pub(crate) struct Drivers {
    instance: Instance,
    adapters: Vec<Adapter>,
}

impl Drivers {
    fn load(descriptor: InstanceDescriptor) -> Self {
        let instance = Instance::new(descriptor);
        let adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
        Self { instance, adapters }
    }

    /// Loading drivers is most of the time to the first frame, so it goes on while the window opens.
    /// GL is left out: it is seldom needed, and cannot be loaded without the display.
    pub fn load_in_background() -> JoinHandle<Self> {
        let mut descriptor = InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends.remove(Backends::GL);
        std::thread::spawn(|| Self::load(descriptor))
    }

    fn try_each<T>(
        mut self,
        order: &AdapterOrder,
        prepare: &mut impl FnMut(&Instance, Gpu) -> Result<T, String>,
    ) -> Result<T, Error> {
        if self.adapters.is_empty() {
            return Err(Error::NoAdapter("none was found".into()));
        }
        self.adapters.sort_by_cached_key(|adapter| {
            let info = adapter.get_info();
            order.key(&info.name, info.device_type, info.backend)
        });
        let mut refusals = Vec::new();
        for adapter in self.adapters {
            let name = describe(&adapter);
            let gpu = pollster::block_on(Gpu::on(adapter));
            match gpu.and_then(|gpu| prepare(&self.instance, gpu)) {
                Ok(prepared) => {
                    log::info!("drawing on {name}");
                    return Ok(prepared);
                }
                Err(cause) => refusals.push(format!("{name}: {cause}")),
            }
        }
        Err(Error::NoAdapter(refusals.join("; ")))
    }
}

impl Gpu {
    /// Tries each adapter until `prepare` accepts one. If one of `loaded` will do, and GL could have
    /// no better, nothing more is loaded.
    pub fn open<T>(
        loaded: Option<Drivers>,
        all: InstanceDescriptor,
        choice: GpuChoice,
        mut prepare: impl FnMut(&Instance, Self) -> Result<T, String>,
    ) -> Result<T, Error> {
        let order = AdapterOrder::from_environment(choice);
        if let Some(mut drivers) = loaded {
            drivers.adapters.retain(|adapter| {
                let info = adapter.get_info();
                let is_best_kind = info.device_type != DeviceType::Cpu || !may_have_gpu();
                is_best_kind && order.has_wanted_name(&info.name)
            });
            if let Ok(prepared) = drivers.try_each(&order, &mut prepare) {
                return Ok(prepared);
            }
        }
        Drivers::load(all).try_each(&order, &mut prepare)
    }

    /// Waits until all that was submitted has been drawn.
    pub fn wait(&self) -> Result<(), Error> {
        if self.is_lost() {
            return Err(Error::graphics("the GPU was lost"));
        }
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(Error::graphics)?;
        Ok(())
    }
}
