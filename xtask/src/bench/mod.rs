//! Speed as ratios, from interleaved rounds in one run. `docs/performance.md` has the method.

mod earlier;
mod measure;
mod peers;
pub mod probe;

pub use earlier::against_commit;
pub use peers::against_peers;
