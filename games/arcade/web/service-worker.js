// Keeps one whole version of the client, for play offline.
//
// Each version's code is in a folder of its own name, and its page names only that folder. So the
// page, whether from the host or from here, can never load a file of another version.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const APP = "{{app}}";
const PAGE = "./";
/** These keep their names from version to version, so the host is asked first. */
const FIXED_FILES = [PAGE, "server.json", "manifest.webmanifest", "icon.svg", "icon-512.png"];
const CODE = ["loader.js", "unpacker.js", "unpacker.wasm", "afterglow.js.lz", "afterglow.wasm.lz"];
const APP_FILES = CODE.map((name) => `${APP}/${name}`);
/** One site may have several copies, each in a folder. */
const CACHE_PREFIX = `afterglow ${worker.registration.scope} `;
const CACHE = CACHE_PREFIX + APP;
/** A host that has not answered in this many milliseconds counts as absent. */
const PATIENCE = 2500;

async function install() {
  const cache = await caches.open(CACHE);
  const fixed = FIXED_FILES.map((path) => new Request(path, { cache: "no-cache" }));
  await cache.addAll([...fixed, ...APP_FILES]);
  const page = await (await cache.match(PAGE))?.text();
  if (!page?.includes(APP)) {
    await caches.delete(CACHE);
    throw new Error("the host is between two versions");
  }
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) {
      await caches.delete(name);
    }
  }
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function fromHostOrCache(request, path) {
  const fromHost = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fromHost.catch(() => undefined), timeout]);
  if (response && response.status < 500) {
    return response;
  }
  return (await caches.match(path, { cacheName: CACHE })) ?? fromHost;
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function fromCacheOrHost(request) {
  return (await caches.match(request, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.replace(worker.registration.scope, "");
  const path = name === "" || name === "index.html" ? PAGE : name;
  if (FIXED_FILES.includes(path)) {
    event.respondWith(fromHostOrCache(event.request, path));
  } else if (APP_FILES.includes(path)) {
    event.respondWith(fromCacheOrHost(event.request));
  }
});
