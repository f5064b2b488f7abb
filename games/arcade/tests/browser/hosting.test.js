// The client as files on a host: its size, play offline, and updates.

import assert from "node:assert/strict";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { DESKTOP, LOOPBACK_ONLY, Tab, WEBGL, chromiumPath, openBrowser, scratchFolder, staticHost } from "./rig.js";
import { chromium } from "playwright-core";

function appFolder(host) {
  return [...host.files.keys()].find((name) => name.startsWith("app-")).split("/")[0];
}

/** Puts another version on the host, which differs only in its name. It returns that. */
function deployNextVersion(host, next) {
  const app = appFolder(host);
  const rename = (name, bytes) => (/\.(html|js)$/.test(name) ? Buffer.from(String(bytes).replaceAll(app, next)) : bytes);
  host.files = new Map([...host.files].map(([name, bytes]) => [name.replace(app, next), rename(name, bytes)]));
}

/** The folders that the page's code has come from. */
async function versionsLoaded(tab) {
  const addresses = await tab.page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
  return [...new Set(addresses.flatMap((address) => address.match(/app-\w+/) ?? []))];
}

async function waitUntilKept(tab, app) {
  const isKept = async (app) => {
    const names = await caches.keys();
    return navigator.serviceWorker.controller?.state === "activated" && names.length === 1 && names[0].endsWith(app);
  };
  for (let tries = 0; !(await tab.page.evaluate(isKept, app)); tries += 1) {
    assert.ok(tries < 300, `${app} is not kept`);
    await tab.page.waitForTimeout(100);
  }
}

test("all that a visit downloads is at most 2 MB, on a host that compresses nothing", async (t) => {
  const { files } = await staticHost(t);
  files.delete("THIRD-PARTY-NOTICES.txt");
  const sizes = [...files.values()].map((bytes) => bytes.length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes, or ${[...files.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0)} from one that does`);
  assert.ok(total <= 2_000_000, `${total} bytes`);
});

test("from a folder of a static host it can be installed, and then plays offline", async (t) => {
  const host = await staticHost(t);
  // A private window cannot install anything.
  const context = await chromium.launchPersistentContext(scratchFolder(t), { ...DESKTOP, executablePath: chromiumPath(), args: [...WEBGL, LOOPBACK_ONLY] });
  try {
    const tab = await Tab.open(context, host.url);
    await waitUntilKept(tab, appFolder(host));
    const devtools = await context.newCDPSession(tab.page);
    assert.deepEqual((await devtools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
    host.isDown = true;
    await devtools.send("Network.clearBrowserCache");
    await tab.go(`${host.url}?mock`);
    const { run } = await tab.playing();
    assert.deepEqual([run.game, run.players.length], ["cellblock", 1]);
    tab.assertClean();
  } finally {
    await context.close();
  }
});

test("an update never mixes old and new files, even if it is cut short", async (t) => {
  const host = await staticHost(t);
  const first = appFolder(host);
  const tab = await Tab.open(await openBrowser(t), host.url);
  await waitUntilKept(tab, first);

  deployNextVersion(host, "app-second");
  const program = host.files.get("app-second/afterglow.wasm.lz");
  host.files.delete("app-second/afterglow.wasm.lz");
  await tab.page.reload();
  await tab.page.getByText("could not be loaded").waitFor();
  host.isDown = true;
  await tab.reload();
  assert.deepEqual(await versionsLoaded(tab), [first]);

  host.isDown = false;
  host.files.set("app-second/afterglow.wasm.lz", program);
  await tab.reload();
  assert.deepEqual(await versionsLoaded(tab), ["app-second"]);
  await tab.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await waitUntilKept(tab, "app-second");
  host.isDown = true;
  await tab.reload();
  assert.deepEqual(await versionsLoaded(tab), ["app-second"]);
});
