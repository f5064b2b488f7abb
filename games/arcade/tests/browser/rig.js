// Chromium, the servers that it talks to, and a player's hands and eyes on a tab.
// `cargo xtask test --web` builds what these need, and names it in the environment.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

function required(variable) {
  assert.ok(process.env[variable], `${variable} is not set: run these through cargo xtask`);
  return process.env[variable];
}

export const PROGRAM = required("AFTERGLOW_PROGRAM");
export const CLIENT = required("AFTERGLOW_CLIENT");
export const ROOT = path.resolve(path.dirname(new URL(import.meta.url).pathname), "../../../..");

/** There is no GPU, so windows are small. */
export const DESKTOP = { viewport: { width: 640, height: 360 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

export const WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
export const WEBGPU = [
  ...WEBGL,
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
/** A name that is not this machine's own, so that its pages are as insecure as at a LAN party. */
export const LAN_HOST = "party.test";
/** No name but that one leads anywhere. */
export const LOOPBACK_ONLY = `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
/** Playwright would pass these, and a player's browser has none of them. */
const NO_THROTTLING = [
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-renderer-backgrounding",
];
/** Whatever is started ends by itself after this long. */
export const LIFETIME = 10 * 60_000;

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function scratchFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "afterglow-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Runs the desktop program, and returns the JSON that it prints. */
export async function afterglow(t, ...words) {
  const all = ["--data-dir", scratchFolder(t), ...words];
  const { stdout } = await promisify(execFile)(PROGRAM, all, { timeout: LIFETIME, signal: t.signal });
  return JSON.parse(stdout);
}

/** Starts `afterglow serve`, and returns its address. A program with no client of its own is lent one. */
export async function serve(t, ...flags) {
  const client = process.env.AFTERGLOW_BUILT_IN_CLIENT ? [] : ["--web-dir", CLIENT];
  const words = ["serve", "--addr", "127.0.0.1:0", ...client, ...flags];
  const server = spawn(PROGRAM, words, { stdio: ["ignore", "pipe", "ignore"], timeout: LIFETIME, killSignal: "SIGKILL" });
  t.after(() => server.kill("SIGKILL"));
  const [line] = await once(createInterface(server.stdout), "line");
  return `${line.replace("listening on ", "")}/`;
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** A host that knows nothing of Afterglow, with the client in a folder. Its `files` can be changed. */
export async function staticHost(t) {
  const host = { files: new Map(), isDown: false };
  for (const name of fs.readdirSync(CLIENT, { recursive: true })) {
    if (fs.statSync(path.join(CLIENT, name)).isFile()) {
      host.files.set(name, fs.readFileSync(path.join(CLIENT, name)));
    }
  }
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace("/some/folder/", "") || "index.html";
    if (host.isDown) {
      request.socket.destroy();
    } else if (host.files.has(name)) {
      response.setHeader("Content-Type", TYPES[path.extname(name)] ?? "application/octet-stream");
      response.end(host.files.get(name));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  host.url = `http://127.0.0.1:${server.address().port}/some/folder/`;
  return host;
}

/** Records some CPUs of a level at three pieces a second, and returns the replay's file. */
export async function recordMatch(t, level, seconds, seats = 2) {
  const [scenario, replay] = ["match.toml", "match.replay"].map((name) => path.join(scratchFolder(t), name));
  // None attacks much, so the match lasts.
  const seat = `[[players]]\ncpu = ${level}\npace = 180\nhandicap = 50\n`;
  fs.writeFileSync(scenario, `game = "cellblock"\nmode = "tournament"\nticks = ${120 * seconds}\n${seat.repeat(seats)}`);
  const end = await afterglow(t, "run", scenario, "--record", replay);
  assert.equal(end.tick, 120 * seconds);
  return replay;
}

export function chromiumPath() {
  const folders = process.env.PATH.split(path.delimiter);
  const found = process.env.AFTERGLOW_CHROMIUM ?? folders.map((folder) => path.join(folder, "chromium")).find(fs.existsSync);
  assert.ok(found, "chromium is not on the path, and AFTERGLOW_CHROMIUM does not name it");
  return found;
}

/** One browser with a new profile. Its tabs share their storage. */
export async function openBrowser(t, device = DESKTOP, flags = WEBGL) {
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: [...flags, LOOPBACK_ONLY], ignoreDefaultArgs: NO_THROTTLING });
  t.after(() => browser.close());
  return browser.newContext(device);
}

export class Tab {
  /** Opens a page, and waits for its first frame. */
  static async open(context, url) {
    const tab = new Tab(await context.newPage(), url);
    await tab.go(url);
    return tab;
  }

  constructor(page, url) {
    this.page = page;
    /** Errors in the console, and requests to other origins. */
    this.faults = [];
    this.origins = [new URL(url).host];
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error") {
        this.faults.push(message.text());
      }
    });
    const noteRequest = (request) => {
      if (!this.origins.includes(new URL(request.url().replace("blob:", "")).host)) {
        this.faults.push(`a request to ${request.url()}`);
      }
    };
    page.on("request", noteRequest);
    page.on("websocket", noteRequest);
  }

  assertClean() {
    assert.deepEqual(this.faults, []);
  }

  async go(url) {
    await this.page.goto(url);
    await this.waitForFrames();
  }

  async reload() {
    await this.page.reload();
    await this.waitForFrames();
  }

  async waitForFrames() {
    await this.page.waitForFunction(() => document.body.dataset.state !== "loading");
    assert.equal(await this.page.textContent("#message"), "");
    await this.until("some text", (state) => state.text.length > 0);
  }

  inspect() {
    return this.page.evaluate(() => window.inspectAfterglow());
  }

  /** Returns the first state that passes a check. */
  async until(what, check, seconds = 30) {
    const deadline = Date.now() + seconds * 1000;
    for (;;) {
      const state = await this.inspect();
      if (check(state)) {
        return state;
      }
      if (Date.now() > deadline) {
        assert.fail(`no ${what} on ${state.screen}: ${textOf(state)}\n${JSON.stringify(state.run)}\n${this.faults}`);
      }
      await sleep(60);
    }
  }

  shows(text, seconds) {
    return this.until(`"${text}"`, (state) => textOf(state).includes(text), seconds);
  }

  /** Waits until a run's ticks are moving. */
  async playing() {
    const first = await this.until("run", (state) => state.run);
    return this.until("play", (state) => state.run?.tick > first.run.tick);
  }

  /** Where a line of text is, once it has stopped moving. */
  async placeOf(label) {
    let before;
    let place;
    await this.until(`"${label}" at rest`, (state) => {
      before = place;
      place = state.text.findLast((line) => line.label === label);
      return place && before && Math.hypot(place.x - before.x, place.y - before.y) < 1;
    });
    return place;
  }

  async nextFrames() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async click(label) {
    const { x, y } = await this.placeOf(label);
    await this.page.mouse.click(x, y);
    await this.nextFrames();
  }

  async tap(label) {
    const { x, y } = await this.placeOf(label);
    await this.tapAt(x, y);
  }

  async tapAt(x, y) {
    await this.stroke([{ x, y }]);
  }

  /** Slides a finger through some points, and lifts it. */
  async stroke(points) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    const events = points.map((point, index) => ({ type: index === 0 ? "touchStart" : "touchMove", touchPoints: [point] }));
    events.push({ type: "touchEnd", touchPoints: [] });
    // They are sent together, since slow frames would turn a tap into a hold.
    await Promise.all(events.map((event) => this.devtools.send("Input.dispatchTouchEvent", event)));
    await this.nextFrames();
  }

  /** Presses keys one after another, by their names with spaces between. */
  async keys(names) {
    for (const name of names.split(" ")) {
      await this.page.keyboard.press(name);
      await this.nextFrames();
    }
  }

  /** Drops pieces until a seat is out, and returns the state then. */
  async topOut(seat, drop = () => this.keys("Space")) {
    for (let pieces = 0; pieces < 100; pieces += 1) {
      const state = await this.inspect();
      if (state.run.over || !state.run.players[seat].alive) {
        return state;
      }
      await drop();
    }
    assert.fail("the well does not fill");
  }

  /** Minimises the window, or brings it back. */
  async setHidden(isHidden) {
    // Playwright has every page pretend to be in view, and only its own connection can undo that.
    const own = this.page._connection.toImpl(this.page).delegate._mainFrameSession._client;
    await own.send("Emulation.setFocusEmulationEnabled", { enabled: !isHidden });
    const { windowId } = await own.send("Browser.getWindowForTarget");
    await own.send("Browser.setWindowBounds", { windowId, bounds: { windowState: isHidden ? "minimized" : "normal" } });
    await this.page.waitForFunction((isHidden) => document.hidden === isHidden, isHidden, { polling: 100 });
    if (!isHidden) {
      await this.nextFrames();
    }
  }

  /** Chooses ADD FILES, and picks these. */
  async addFiles(files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click("ADD FILES");
    await (await chooser).setFiles(files);
  }

  /** Chooses SAVE AS A FILE, and returns the path of the download. */
  async saveFile() {
    const download = this.page.waitForEvent("download");
    await this.click("SAVE AS A FILE");
    return (await download).path();
  }
}

export function textOf(state) {
  return state.text.map((line) => line.label).join(" ");
}
