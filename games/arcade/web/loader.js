// Downloads the program under a loading bar, and starts it. All else is the program's doing.

import startUnpacker, { unpack } from "./unpacker.js";

const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** @param {string} text */
function showFailure(text) {
  message.textContent = text;
  document.body.dataset.state = "failed";
}

/**
 * @param {string} name
 * @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>}
 */
async function request(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`the host answers ${response.status}`);
  }
  return response.body;
}

async function loadUnpacker() {
  const bytes = await new Response(await request("unpacker.wasm")).arrayBuffer();
  await startUnpacker({ module_or_path: bytes });
}

/**
 * The code is stored compressed and is unpacked here, so it is small on any host.
 * @param {string} name
 * @param {Promise<void>} unpacker
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function download(name, unpacker) {
  /** @type {TransformStream<Uint8Array<ArrayBuffer>, BufferSource>} */
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const packed = await new Response((await request(name)).pipeThrough(counter)).arrayBuffer();
  await unpacker;
  return unpack(new Uint8Array(packed));
}

/**
 * @param {Promise<void>} unpacker
 * @returns {Promise<typeof import("./afterglow.js")>}
 */
async function importGlue(unpacker) {
  const glue = new Blob([await download("afterglow.js.lz", unpacker)], { type: "text/javascript" });
  return import(URL.createObjectURL(glue));
}

/**
 * An Afterglow server answers for this file itself. Any other host sends the one that says no.
 * @returns {Promise<boolean>}
 */
async function isOwnServer() {
  const response = await fetch("server.json", { cache: "no-cache" });
  return response.ok && (await response.json()).is_server === true;
}

/** Only a page that came by https, or from this machine, can be kept for play offline. */
async function keepForOffline() {
  await navigator.serviceWorker?.register("service-worker.js");
  // Some browsers ask the player about this, so it waits until they have installed the game.
  if (matchMedia("(display-mode: standalone)").matches) {
    await navigator.storage?.persist();
  }
}

async function start() {
  if (!("WebAssembly" in window && "TransformStream" in window)) {
    showFailure("This browser is too old for Afterglow. Try a recent Chrome, Firefox or Safari.");
    return;
  }
  try {
    const unpacker = loadUnpacker();
    const [glue, program, isServer] = await Promise.all([
      importGlue(unpacker),
      download("afterglow.wasm.lz", unpacker),
      isOwnServer(),
      unpacker,
    ]);
    if (isServer) {
      document.body.dataset.server = "own";
    }
    await glue.default({ module_or_path: program });
  } catch (cause) {
    showFailure(`Afterglow could not be loaded. Check the connection, and reload the page. (${cause})`);
    return;
  }
  keepForOffline().catch((cause) => console.warn(`it will not play offline: ${cause}`));
}

start();
