//! Choosing among a desktop's adapters, and waiting for one. A browser allows neither.

use afterglow_shell::GpuChoice;

use super::adapter_order::AdapterOrder;
use crate::error::Error;
use crate::gpu::device::{Gpu, describe};

impl Gpu {
    /// Tries each adapter until `prepare` accepts one.
    pub fn open<T>(
        instance: &wgpu::Instance,
        choice: GpuChoice,
        mut prepare: impl FnMut(Self) -> Result<T, String>,
    ) -> Result<T, Error> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        let order = AdapterOrder::from_environment(choice);
        adapters.sort_by_cached_key(|adapter| {
            let info = adapter.get_info();
            order.key(&info.name, info.device_type, info.backend)
        });
        if adapters.is_empty() {
            return Err(Error::NoAdapter("none was found".into()));
        }
        let mut refusals = Vec::new();
        for adapter in adapters {
            let name = describe(&adapter);
            match pollster::block_on(Self::on(adapter)).and_then(&mut prepare) {
                Ok(prepared) => {
                    log::info!("drawing on {name}");
                    return Ok(prepared);
                }
                Err(cause) => refusals.push(format!("{name}: {cause}")),
            }
        }
        Err(Error::NoAdapter(refusals.join("; ")))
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
