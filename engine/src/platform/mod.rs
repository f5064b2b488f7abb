//! All that differs from one system to another. No `cfg` for a platform stands anywhere else.

pub(crate) mod native;
