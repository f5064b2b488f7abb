//! Where bytes are kept. The `store` module gives them their meaning.

mod backend;
mod disk;
mod memory;

pub use backend::{Durability, FileStatus, Job, JobQueue, Storage};
pub(crate) use disk::{Disk, Task};
pub use memory::{Fault, MemoryStorage};
