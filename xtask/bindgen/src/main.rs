//! Runs wasm-bindgen: `afterglow-bindgen MODULE FOLDER NAME`.
//!
//! It is a program of its own so that the other chores do not wait for it to be built.

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let module = arguments.next().context("name a module")?;
    let folder = arguments.next().context("name a folder")?;
    let name = arguments.next().context("name the glue")?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name(&name.to_string_lossy())
        .web(true)?
        .typescript(false)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
