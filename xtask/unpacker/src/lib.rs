//! Unpacks the browser client in its page.
//!
//! The client is a quarter smaller in LZMA than in gzip, which is the best that every browser can
//! unpack by itself.

use std::io::Read;

use lzma_rust2::LzipReader;
use wasm_bindgen::prelude::wasm_bindgen;

/// The contents of an lzip file, or what is wrong with it.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    LzipReader::new(packed)
        .read_to_end(&mut bytes)
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}
