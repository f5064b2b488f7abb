// Downloads the program under a loading bar, and starts it. All else is the program's doing.

const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** @param {string} text */
function showFailure(text) {
  message.textContent = text;
  document.body.dataset.state = "failed";
}

/**
 * The code is stored compressed and is unpacked here, so it is small on any host.
 * @param {string} name
 * @param {string} type
 * @returns {Promise<Response>}
 */
async function download(name, type) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`the host answers ${response.status}`);
  }
  /** @type {TransformStream<Uint8Array<ArrayBuffer>, BufferSource>} */
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": type } });
}

/** @returns {Promise<typeof import("./afterglow.js")>} */
async function importGlue() {
  const response = await download("afterglow.js.gzip", "text/javascript");
  return import(URL.createObjectURL(await response.blob()));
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
  if (!("WebAssembly" in window && "DecompressionStream" in window)) {
    showFailure("This browser is too old for Afterglow. Try a recent Chrome, Firefox or Safari.");
    return;
  }
  try {
    const [glue, program, isServer] = await Promise.all([
      importGlue(),
      download("afterglow.wasm.gzip", "application/wasm"),
      isOwnServer(),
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

export {};
