//! The desktop: Linux, macOS and Windows.

pub(crate) mod launcher;
