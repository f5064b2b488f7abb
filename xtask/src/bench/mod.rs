//! Speed as ratios, from interleaved rounds in one run. `docs/performance.md` has the method.

mod earlier;
pub mod latency;
mod measure;
mod peers;
pub mod probe;
mod targets;

pub use earlier::against_commit;
pub use peers::against_peers;
