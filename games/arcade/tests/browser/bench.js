// Measures the client: `cargo xtask bench --web`. `docs/performance.md` has the method.

import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { ROOT, Tab, WEBGL, WEBGPU, afterglow, openBrowser, recordMatch, scratchFolder, serve, sleep } from "./rig.js";

const BACKENDS = [["WebGL2", WEBGL], ["WebGPU", WEBGPU]];
const LINK = { offline: false, latency: 40, downloadThroughput: 20e6 / 8, uploadThroughput: 5e6 / 8 };
const VISITS = 5;
const SCENES = { blocks: "blocks", cellblock: "cellblock-local", breakout: "breakout" };
const FRAME = 1000 / 60;

function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

for (const [name, flags] of BACKENDS) {
  test(`the first frame on ${name}`, async (t) => {
    const url = await serve(t);
    const times = [];
    for (let visit = 0; visit < VISITS; visit += 1) {
      const context = await openBrowser(t, { viewport: { width: 1280, height: 720 } }, flags);
      await context.addInitScript(() => {
        // The frame is on screen when the browser asks for the one after the next.
        const shown = () => requestAnimationFrame(() => requestAnimationFrame(() => (window.shownAt = performance.now())));
        new MutationObserver(shown).observe(document, { subtree: true, attributeFilter: ["data-state"] });
      });
      const page = await context.newPage();
      const devtools = await context.newCDPSession(page);
      await devtools.send("Network.emulateNetworkConditions", LINK);
      await page.goto(url);
      times.push(await (await page.waitForFunction(() => window.shownAt, null, { polling: 100 })).jsonValue());
      await context.browser().close();
    }
    t.diagnostic(`median ${quantile(times, 0.5).toFixed(0)} ms, of ${times.map((time) => time.toFixed(0)).join(" ")}`);
  });
}

/**
 * With no GPU, frames come slowly. So the program is told that they are a sixtieth of a second
 * apart, and each has the ticks and makes the sound that it would on a real one.
 */
function paceFrames(frame) {
  const request = window.requestAnimationFrame.bind(window);
  let lastTime;
  window.frameCount = 0;
  Object.defineProperty(AudioContext.prototype, "currentTime", { get: () => (window.frameCount * frame) / 1000 });
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (time !== lastTime) {
        lastTime = time;
        window.frameCount += 1;
      }
      callback(window.frameCount * frame);
    });
}

/** The software renderer shares the processors, so the time on the page's own thread is given too. */
async function measureFrames(tab, count) {
  const browser = tab.page.context().browser();
  await browser.startTracing(tab.page, { categories: ["devtools.timeline"] });
  const frameCount = () => tab.page.evaluate(() => window.frameCount);
  const last = (await frameCount()) + count;
  while ((await frameCount()) < last) {
    await sleep(500);
  }
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const frames = traceEvents.filter((event) => event.name === "FireAnimationFrame" && event.tdur).slice(0, count);
  const figure = (key, share) => (quantile(frames.map((frame) => frame[key]), share) / 1000).toFixed(1);
  return `median ${figure("tdur", 0.5)} ms and p95 ${figure("tdur", 0.95)} on its thread, median ${figure("dur", 0.5)} by the clock`;
}

for (const [name, flags] of BACKENDS) {
  test(`the busiest scenes on ${name}, on high`, async (t) => {
    const context = await openBrowser(t, { viewport: { width: 640, height: 360 } }, flags);
    await context.addInitScript(paceFrames, FRAME);
    const tab = await Tab.open(context, await serve(t));
    await tab.click("SETTINGS");
    await tab.keys("ArrowDown ArrowRight Escape");
    await tab.until("high quality", (state) => state.quality === "high");
    await tab.click("REPLAYS");
    for (const [game, folder] of Object.entries(SCENES)) {
      const replay = path.join(scratchFolder(t), `${game}.replay`);
      const end = await afterglow(t, "run", path.join(ROOT, "games", folder, "busiest.toml"), "--record", replay);
      await tab.addFiles({ name: `${game}.replay`, mimeType: "application/octet-stream", buffer: fs.readFileSync(replay) });
      await tab.click(game);
      await tab.click("WATCH");
      const measure = async (label) => t.diagnostic(`${label}: ${await measureFrames(tab, end.tick / 2)}`);
      await measure(game);
      if (game === "cellblock") {
        // Taken over from its start, the other three seats are CPUs that think.
        await tab.click("PLAY");
        await tab.click("TAKE OVER");
        await tab.playing();
        await measure("cellblock, with its CPUs");
        await tab.keys("Escape ArrowUp Enter");
      }
      await tab.keys("Escape");
    }
  });
}

for (const seats of [2, 4]) {
  test(`the review of a two-minute match of ${seats}`, async (t) => {
    const file = await recordMatch(t, 10, 120, seats);
    const tab = await Tab.open(await openBrowser(t), await serve(t));
    await tab.click("REPLAYS");
    await tab.addFiles({ name: "match.replay", mimeType: "application/octet-stream", buffer: fs.readFileSync(file) });
    const times = [];
    for (let visit = 0; visit < VISITS; visit += 1) {
      await tab.click("match");
      await tab.click("WATCH");
      await tab.click("PAUSE");
      const { x, y } = await tab.placeOf("REVIEW");
      const start = performance.now();
      await tab.page.mouse.click(x, y);
      await tab.shows("SUMMARY");
      times.push(performance.now() - start);
      await tab.keys("Escape");
    }
    t.diagnostic(`median ${quantile(times, 0.5).toFixed(0)} ms, of ${times.map((time) => time.toFixed(0)).join(" ")}`);
  });
}
