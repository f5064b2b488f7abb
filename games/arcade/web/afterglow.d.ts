// The part of wasm-bindgen's glue that the loader uses.

export default function start(options: { module_or_path: BufferSource }): Promise<unknown>;
