// Each game, with each kind of device, and the page round it.

import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, LAN_HOST, PHONE, Tab, WEBGL, WEBGPU, openBrowser, serve, sleep, textOf } from "./rig.js";

const pieces = (state) => state.run.players[0].pieces;
const leftmost = (state) => Math.min(...state.run.players[0].cells.map(([x]) => x));

/** The share of a screenshot's pixels that are bright. A canvas that nothing reaches has none. */
async function litShare(tab, clip) {
  const png = (await tab.page.screenshot({ clip })).toString("base64");
  return tab.page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return data.filter((level, index) => index % 4 === 0 && level > 128).length / (data.length / 4);
  }, png);
}

test("a frame whose last layer is clipped is shown whole", async (t) => {
  const tab = await Tab.open(await openBrowser(t, PHONE), await serve(t));
  await tab.tap("▶");
  for (const label of ["CELLBLOCK", "ONLINE", "QUICK MATCH"]) {
    await tab.tap(label);
  }
  await tab.page.keyboard.type("ANN");
  await tab.keys("Enter");
  await tab.shows("LOOKING FOR A RIVAL");
  const { x, y } = await tab.placeOf("HOLD");
  await tab.tapAt(x, y);
  // The warm-up's well is the last to be drawn, and its walls reach down to here.
  assert.ok((await litShare(tab, { x: 0, y: 600, width: 390, height: 200 })) > 0);
  tab.assertClean();
});

test("Back pauses and goes up a screen, and leaves the page only from the front", async (t) => {
  const tab = await Tab.open(await openBrowser(t, PHONE), `${await serve(t)}?game=blocks&mode=sprint`);
  const back = () => tab.page.evaluate(() => void setTimeout(() => history.back()));
  await tab.playing();
  await tab.tap("DROP");
  await back();
  await tab.shows("PAUSED");
  await tab.reload();
  await tab.tap("QUIT");
  await tab.until("modes", (state) => state.screen === "Modes");
  const loadedAt = () => tab.page.evaluate(() => performance.timeOrigin);
  const before = await loadedAt();
  await back();
  await tab.until("front", (state) => state.screen === "Front");
  assert.equal(await loadedAt(), before);
  tab.assertClean();
  await back();
  await tab.page.waitForURL("about:blank");
});

test("each game is played with keys, from the front screen", async (t) => {
  const tab = await Tab.open(await openBrowser(t), await serve(t));
  assert.ok(!textOf(await tab.inspect()).includes("QUIT"));
  const quit = async () => {
    await tab.keys("Escape");
    await tab.shows("PAUSED");
    await tab.keys("ArrowUp Enter");
    await tab.until("menu", (state) => state.screen === "Modes");
    await tab.keys("Escape ArrowRight Enter");
  };

  await tab.keys("Enter Enter");
  const start = await tab.playing();
  await tab.keys("ArrowLeft");
  await tab.until("shift", (state) => leftmost(state) < leftmost(start));
  await tab.keys("Space");
  await tab.until("drop", (state) => pieces(state) === 1);
  await quit();

  await tab.keys("Enter Space");
  await tab.click("SEAT A CPU");
  await tab.click("READY?");
  await tab.playing();
  await tab.keys("Space");
  await tab.until("drop", (state) => pieces(state) === 1 && state.run.players.length === 2);
  await tab.topOut(0);
  await tab.shows("REMATCH");
  await sleep(1500);
  await tab.click("TO THE MENUS");
  await tab.keys("Escape ArrowRight Enter Enter");

  const served = await tab.playing();
  assert.equal(served.run.game, "breakout");
  await tab.page.keyboard.down("ArrowRight");
  await tab.until("move", (state) => state.run.players[0].x > served.run.players[0].x + 20);
  await tab.page.keyboard.up("ArrowRight");
  await tab.keys("Space");
  await tab.until("launch", (state) => state.run.balls[0].vy !== 0);
  tab.assertClean();
});

test("each game is played with touch on a phone, on a page without TLS", async (t) => {
  const url = (await serve(t)).replace("127.0.0.1", LAN_HOST);
  const tab = await Tab.open(await openBrowser(t, PHONE), url);
  assert.equal(await tab.page.evaluate(() => window.isSecureContext), false);
  const quit = async () => {
    await tab.tapAt(368, 22);
    await tab.tap("QUIT");
    await tab.tap("BACK");
    await tab.tap("▶");
  };

  await tab.tap("BLOCKS");
  await tab.tap("PLAY");
  const start = await tab.playing();
  await tab.stroke([{ x: 200, y: 400 }, { x: 170, y: 400 }, { x: 140, y: 400 }]);
  await tab.until("shift", (state) => leftmost(state) < leftmost(start));
  await tab.stroke([{ x: 200, y: 500 }, { x: 200, y: 450 }, { x: 200, y: 380 }]);
  await tab.until("drop", (state) => pieces(state) === 1);
  await quit();

  await tab.tap("CELLBLOCK");
  await tab.tap("PLAY");
  await tab.tap("TAP TO START");
  await tab.tap("HANDLE");
  await tab.page.locator("#keyboard").tap();
  // A phone's keyboard changes the text with no key pressed.
  await tab.page.keyboard.insertText("Zoé");
  await tab.page.keyboard.press("Enter");
  await tab.tap("SEAT A CPU");
  await tab.tap("READY?");
  await tab.playing();
  await tab.tap("DROP");
  const state = await tab.until("drop", (state) => pieces(state) === 1);
  assert.ok(textOf(state).includes("Zoé"), textOf(state));
  assert.ok(state.buttons.every((button) => Math.min(button.width, button.height) >= 44));
  await tab.tapAt(368, 22);
  await tab.shows("PAUSED");

  await tab.go(`${url}?game=breakout`);
  const served = await tab.playing();
  await tab.stroke([{ x: 195, y: 600 }, { x: 260, y: 600 }, { x: 320, y: 600 }]);
  await tab.until("move", (state) => state.run.players[0].x > served.run.players[0].x + 20);
  await tab.tapAt(320, 600);
  await tab.until("launch", (state) => state.run.balls[0].vy !== 0);
  tab.assertClean();
});

test("a phone's page keeps to its safe area, turns, and neither scrolls nor zooms", async (t) => {
  const tab = await Tab.open(await openBrowser(t, { ...PHONE, deviceScaleFactor: 2 }), await serve(t));
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const canvas = () => tab.page.locator("canvas").evaluate((canvas) => [canvas.getBoundingClientRect().top, canvas.width, canvas.height]);
  assert.deepEqual(await canvas(), [0, 780, 1688]);
  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 47, bottom: 34 } });
  await tab.nextFrames();
  assert.deepEqual(await canvas(), [47, 780, 1526]);
  await tab.tap("SCORES");
  await tab.shows("No scores here yet");

  await devtools.send("Input.synthesizePinchGesture", { x: 195, y: 500, scaleFactor: 2, relativeSpeed: 2000 });
  await tab.stroke([{ x: 200, y: 700 }, { x: 200, y: 500 }, { x: 200, y: 200 }]);
  assert.deepEqual(await tab.page.evaluate(() => [visualViewport.scale, scrollY, String(getSelection())]), [1, 0, ""]);

  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 0, bottom: 0 } });
  await tab.page.setViewportSize({ width: 844, height: 390 });
  await tab.nextFrames();
  assert.deepEqual(await canvas(), [0, 1688, 780]);
  tab.assertClean();
});

test("a pad works the menus and a run, rumbles, and pauses the run when it goes", async (t) => {
  const context = await openBrowser(t);
  await context.addInitScript(() => {
    window.rumbles = [];
    window.pad = {
      id: "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)",
      index: 0,
      connected: true,
      mapping: "standard",
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 17 }, () => ({ value: 0 })),
      vibrationActuator: { playEffect: async (_kind, effect) => window.rumbles.push(effect) },
    };
    navigator.getGamepads = () => [window.pad, null];
  });
  const tab = await Tab.open(context, await serve(t));
  const press = async (button) => {
    for (const value of [1, 0]) {
      await tab.page.evaluate(([button, value]) => (window.pad.buttons[button].value = value), [button, value]);
      await tab.nextFrames();
      await sleep(120);
    }
  };
  const [SOUTH, UP] = [0, 12];
  await press(SOUTH);
  await tab.shows("PAD");
  await press(SOUTH);
  await tab.playing();
  await press(UP);
  await tab.until("drop", (state) => pieces(state) === 1);
  assert.ok((await tab.page.evaluate(() => window.rumbles))[0].duration > 0);
  await tab.page.evaluate(() => (window.pad = null));
  await tab.shows("PAUSED");
  tab.assertClean();
});

test("sound starts with the first press, and its pieces join", async (t) => {
  const context = await openBrowser(t);
  await context.addInitScript(() => {
    window.queued = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (time) {
      const peak = Math.max(...this.buffer.getChannelData(0));
      window.queued.push({ first: Math.round(time * this.buffer.sampleRate), length: this.buffer.length, peak });
      start.call(this, time);
    };
  });
  const tab = await Tab.open(context, await serve(t));
  assert.deepEqual(await tab.page.evaluate(() => window.queued), []);
  await tab.keys("ArrowDown");
  await tab.page.waitForFunction(() => window.queued.length > 60);
  const queued = await tab.page.evaluate(() => window.queued);
  assert.ok(queued.some((piece) => piece.peak > 0.02));
  const gaps = queued.slice(1).map((piece, index) => piece.first - queued[index].first - queued[index].length);
  // A frame that comes very late leaves a gap, but nothing may ever overlap.
  assert.ok(gaps.every((gap) => gap >= 0) && gaps.includes(0), String(gaps));
  tab.assertClean();
});

for (const [name, flags, backend] of [["WebGL2", WEBGL, "Gl"], ["WebGPU", WEBGPU, "BrowserWebGpu"]]) {
  test(`it draws on ${name}, and draws again after the context is lost`, async (t) => {
    const context = await openBrowser(t, DESKTOP, flags);
    await context.addInitScript(() => {
      const request = window.GPUAdapter?.prototype.requestDevice;
      if (request) {
        window.GPUAdapter.prototype.requestDevice = async function (options) {
          return (window.device = await request.call(this, options));
        };
      }
    });
    const tab = await Tab.open(context, `${await serve(t)}?game=blocks&mode=sprint`);
    const before = await tab.playing();
    assert.ok(before.adapter.endsWith(backend), before.adapter);
    assert.ok((await litShare(tab)) > 0.01);
    tab.assertClean();

    await tab.page.evaluate(() => {
      window.device?.destroy();
      document.querySelector("canvas").getContext("webgl2")?.getExtension("WEBGL_lose_context").loseContext();
    });
    await tab.shows("The graphics were lost");
    await tab.keys("Enter");
    const after = await tab.playing();
    assert.ok(after.adapter.endsWith(backend) && after.run.tick > before.run.tick, after.adapter);
    assert.ok((await litShare(tab)) > 0.01);
    tab.assertClean();
  });
}

test("a browser with no WebGL2 gets a plain message", async (t) => {
  const context = await openBrowser(t, DESKTOP, ["--disable-3d-apis"]);
  const page = await context.newPage();
  await page.goto(await serve(t));
  await page.getByText("Afterglow needs WebGL2").waitFor();
});

test("a pasted link is played in two presses, and a board is copied as a fumen", async (t) => {
  const context = await openBrowser(t);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tab = await Tab.open(context, await serve(t));
  const code = "v115@RhR4HeC8DeC8JeRQYXAFLDmClcJSAVDEHBEooRBUoA?VBJnDCAvhBTtBAAPVAlPyHBYDEfE1HoHBFb85AQo78AVAAA?A";
  await tab.page.evaluate((link) => navigator.clipboard.writeText(link), `https://example.org/?${code}`);
  await tab.keys("Control+v");
  await tab.shows("Page 1 of 3");
  await tab.keys("Enter");
  assert.deepEqual((await tab.playing()).run.players[0].board, ["SS........", "GGG....GGG"]);

  await tab.keys("Escape");
  await tab.click("QUIT");
  await tab.click("MIRROR");
  await tab.keys("Control+c");
  await tab.shows("Copied");
  await tab.click("CLEAR");
  await tab.click("PASTE");
  await tab.until("the pasted queue", (state) => !textOf(state).includes("random"));
  await tab.click("PLAY");
  assert.deepEqual((await tab.playing()).run.players[0].board, ["........ZZ", "GGG....GGG"]);
  tab.assertClean();
});

test("a level is shared as a link, and a dropped level file opens", async (t) => {
  const context = await openBrowser(t);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tab = await Tab.open(context, await serve(t));
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["title: Dropped\n1111111......"], "mine.txt"));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  });
  await tab.shows("Dropped");
  await tab.keys("Control+c");
  await tab.shows("Copied");
  await tab.go(await tab.page.evaluate(() => navigator.clipboard.readText()));
  await tab.shows("LEVEL EDITOR");
  await tab.keys("Enter");
  assert.equal((await tab.playing()).run.bricks, 7);
  tab.assertClean();
});
