// The part of the unpacker's glue that the loader uses.

export default function start(options: { module_or_path: BufferSource }): Promise<unknown>;
export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer>;
