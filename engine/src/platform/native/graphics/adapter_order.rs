//! The order in which adapters are tried.

use afterglow_shell::GpuChoice;
use wgpu::{Backend, DeviceType, PowerPreference};

pub(super) struct AdapterOrder {
    /// A part of the wanted adapter's name, in lower case.
    name: String,
    kind: Option<DeviceType>,
}

impl AdapterOrder {
    /// The environment's choice stands over the player's setting.
    pub fn from_environment(choice: GpuChoice) -> Self {
        let name = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default();
        Self::new(&name, PowerPreference::from_env(), choice)
    }

    fn new(name: &str, power: Option<PowerPreference>, choice: GpuChoice) -> Self {
        let kind = match (power, choice) {
            (Some(PowerPreference::LowPower), _) | (None, GpuChoice::Integrated) => {
                Some(DeviceType::IntegratedGpu)
            }
            (Some(PowerPreference::HighPerformance), _) | (None, GpuChoice::Discrete) => {
                Some(DeviceType::DiscreteGpu)
            }
            _ => None,
        };
        Self {
            name: name.to_lowercase(),
            kind,
        }
    }

    pub fn has_wanted_name(&self, name: &str) -> bool {
        name.to_lowercase().contains(&self.name)
    }

    /// Hardware sorts before software, and GL last of each. Equals keep the system's own order,
    /// because on some laptops the other GPU cannot reach the screen.
    pub fn key(&self, name: &str, kind: DeviceType, backend: Backend) -> [bool; 4] {
        [
            !self.has_wanted_name(name),
            kind == DeviceType::Cpu,
            backend == Backend::Gl,
            Some(kind) != self.kind,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(name: &str, power: Option<PowerPreference>, choice: GpuChoice) -> &'static str {
        let mut adapters = [
            ("llvmpipe", DeviceType::Cpu, Backend::Vulkan),
            ("Intel on GL", DeviceType::IntegratedGpu, Backend::Gl),
            ("Intel", DeviceType::IntegratedGpu, Backend::Vulkan),
            ("NVIDIA GeForce", DeviceType::DiscreteGpu, Backend::Vulkan),
        ];
        let order = AdapterOrder::new(name, power, choice);
        adapters.sort_by_key(|(name, kind, backend)| order.key(name, *kind, *backend));
        adapters[0].0
    }

    #[test]
    fn the_systems_choice_comes_first_unless_another_is_asked_for() {
        use GpuChoice::{Discrete, System};
        assert_eq!(first("", None, System), "Intel");
        assert_eq!(first("", None, Discrete), "NVIDIA GeForce");
        assert_eq!(
            first("", Some(PowerPreference::HighPerformance), System),
            "NVIDIA GeForce"
        );
        assert_eq!(
            first("", Some(PowerPreference::LowPower), Discrete),
            "Intel"
        );
        assert_eq!(first("LLVM", None, Discrete), "llvmpipe");
        assert_eq!(first("none such", None, System), "Intel");
    }
}
