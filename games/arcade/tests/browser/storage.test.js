// What is kept in the browser: runs, replays, files, and what happens when it cannot be.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { ROOT, Tab, afterglow, openBrowser, recordMatch, serve, sleep, textOf } from "./rig.js";

const SPRINT = "?game=blocks&mode=sprint";

/** Every stored file's text, read as `docs/formats.md` lays the database out. */
function storedFiles(tab) {
  return tab.page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("afterglow"));
    const pages = database.transaction("pages").objectStore("pages");
    const [keys, contents] = await Promise.all([done(pages.getAllKeys()), done(pages.getAll())]);
    database.close();
    const files = {};
    keys.forEach(([path], index) => (files[path] = (files[path] ?? "") + new TextDecoder().decode(contents[index])));
    return files;
  });
}

async function pauseAndSave(tab) {
  await tab.keys("Escape");
  await tab.shows("PAUSED");
  await tab.keys("ArrowUp");
  return tab.shows("Continue brings you back to this moment");
}

test("a reload continues a run, and settings and scores are kept", async (t) => {
  const url = await serve(t);
  const tab = await Tab.open(await openBrowser(t), `${url}?game=blocks&mode=marathon`);
  await tab.playing();
  await tab.keys("Space ArrowLeft Space n");
  const paused = await pauseAndSave(tab);
  await tab.reload();
  assert.deepEqual((await tab.inspect()).run, paused.run);

  await tab.click("RESUME");
  await tab.playing();
  await tab.keys("Space");
  await sleep(1500);
  await tab.reload();
  await tab.click("RESUME");
  assert.equal((await tab.playing()).run.players[0].pieces, 3);
  const end = await tab.topOut(0);
  await tab.shows("PLAY AGAIN");
  await tab.go(url);
  await tab.click("SCORES");
  await tab.shows(String(end.run.players[0].score));
  assert.match((await storedFiles(tab))["settings.toml"], /music = false/);
  tab.assertClean();
});

test("two tabs keep each other's scores, and a run is played in only one", async (t) => {
  const context = await openBrowser(t);
  const url = await serve(t);
  const first = await Tab.open(context, url + SPRINT);
  await first.playing();
  await pauseAndSave(first);
  const second = await Tab.open(context, url);
  await second.until("front without CONTINUE", (state) => !textOf(state).includes("CONTINUE"));

  await first.go(`${url}?game=blocks&mode=marathon`);
  await second.go(`${url}?game=blocks&mode=wide`);
  await Promise.all([first, second].map(async (tab) => {
    await tab.playing();
    await tab.topOut(0);
    await tab.shows("PLAY AGAIN");
  }));
  const tables = Object.keys(JSON.parse((await storedFiles(first))["scores.json"]).tables).join();
  assert.ok(tables.includes("marathon") && tables.includes("wide"), tables);
  first.assertClean();
  second.assertClean();
});

test("every sample replay ends as it does on the desktop", async (t) => {
  const tab = await Tab.open(await openBrowser(t, { viewport: { width: 480, height: 270 } }), await serve(t));
  const samples = fs.readdirSync(path.join(ROOT, "samples"), { recursive: true }).filter((name) => name.endsWith(".replay"));
  assert.ok(samples.length > 20);
  await tab.click("REPLAYS");
  for (const [index, sample] of samples.entries()) {
    const file = path.join(ROOT, "samples", sample);
    const expected = await afterglow(t, "replay", file, "--json");
    // The list is in falling order of name, so each new one is on top.
    const name = `sample ${100 + index}`;
    await tab.addFiles({ name: `${name}.replay`, mimeType: "application/octet-stream", buffer: fs.readFileSync(file) });
    await tab.click(name);
    await tab.click("WATCH");
    const { x, y } = await tab.placeOf("LEAVE");
    await tab.page.mouse.click(x, y - 15);
    const end = await tab.until(`end of ${sample}`, (state) => state.run.tick >= expected.tick);
    assert.equal(end.run.checksum, expected.checksum, sample);
    await tab.keys("Escape");
  }
  tab.assertClean();
});

test("a review here is the desktop's, and a mark can be tried again", async (t) => {
  const file = await recordMatch(t, 6, 20);
  const [expected] = (await afterglow(t, "replay", file, "--review")).players;
  const tab = await Tab.open(await openBrowser(t), await serve(t));
  await tab.click("REPLAYS");
  await tab.addFiles({ name: "match.replay", mimeType: "application/octet-stream", buffer: fs.readFileSync(file) });
  await tab.click("match");
  await tab.click("WATCH");
  await tab.click("REVIEW");
  await tab.shows(`${expected.accuracy.toFixed(1)}%`);
  await tab.click("MARK ▶");
  await tab.shows(`Mark 1 of ${expected.notes.length}`);
  await tab.click("TRY AGAIN");
  await tab.until("practice", (state) => state.run?.game === "blocks");
  tab.assertClean();
});

test("a run that is recorded here verifies on the desktop", async (t) => {
  const url = await serve(t);
  const tab = await Tab.open(await openBrowser(t), `${url}?game=breakout`);
  await tab.playing();
  await tab.keys("Space");
  await tab.page.mouse.move(400, 300, { steps: 10 });
  await tab.until("brick", (state) => state.run.score > 0);
  const paused = await pauseAndSave(tab);
  await tab.keys("Enter Escape");
  await tab.click("REPLAYS");
  await tab.click("BREAKOUT: Campaign");
  const verified = await afterglow(t, "replay", await tab.saveFile(), "--json");
  assert.deepEqual([verified.tick, verified.checksum], [paused.run.tick, paused.run.checksum]);
  tab.assertClean();
});

test("a level file goes in, outlasts a reload, and comes out as it was", async (t) => {
  const url = await serve(t);
  const tab = await Tab.open(await openBrowser(t), url);
  // It fills several of the database's pages.
  const buffer = Buffer.from(`\ufeff${fs.readFileSync(path.join(ROOT, "samples/levels-1.txt"))}`.replaceAll("\n", "\r\n") + "\r\n".repeat(20_000));
  const openLevels = async () => {
    await tab.click("BREAKOUT");
    await tab.click("YOUR LEVELS");
  };
  await openLevels();
  await tab.addFiles({ name: "huge.txt", mimeType: "text/plain", buffer: Buffer.alloc(2 << 20) });
  await tab.shows("larger than the limit of 1 MiB");
  await tab.addFiles({ name: "mine.txt", mimeType: "text/plain", buffer });
  await tab.shows("mine.txt is added");
  await tab.reload();
  await openLevels();
  await tab.click("mine.txt");
  assert.deepEqual(fs.readFileSync(await tab.saveFile()), buffer);
  await tab.go(`${url}?game=breakout&mode=pack&pack=levels/mine.txt`);
  await tab.playing();
  tab.assertClean();
});

test("a database of version 1 that holds release 1's data folder opens", async (t) => {
  const url = await serve(t);
  const folder = path.join(ROOT, "samples/release-1/data");
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile());
  const tab = new Tab(await (await openBrowser(t)).newPage(), url);
  await tab.page.goto(`${url}icon.svg`);
  await tab.page.evaluate(async (files) => {
    const request = indexedDB.open("afterglow", 1);
    request.onupgradeneeded = () => {
      const [revision, paths, pages] = ["revision", "files", "pages"].map((name) => request.result.createObjectStore(name));
      revision.put(1, "revision");
      for (const [path, bytes] of files) {
        paths.put(1, path);
        for (let page = 0; page * 16384 < bytes.length; page += 1) {
          pages.put(Uint8Array.from(bytes.slice(page * 16384, (page + 1) * 16384)), [path, page]);
        }
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, names.map((name) => [name, [...fs.readFileSync(path.join(folder, name))]]));
  await tab.go(url);
  await tab.click("CONTINUE");
  const { run } = await tab.until("run", (state) => state.run);
  const suspended = fs.readFileSync(path.join(ROOT, "samples/release-1/suspended.jsonl"), "utf8");
  assert.ok(suspended.includes(run.checksum), run.checksum);
});

test("where storage is refused, play goes on after one notice", async (t) => {
  const context = await openBrowser(t);
  await context.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied for this document.", "SecurityError");
        },
      });
    }
  });
  const tab = await Tab.open(context, `${await serve(t)}?game=blocks&mode=marathon`);
  await tab.shows("lets nothing be saved");
  await tab.until("end of the notice", (state) => !textOf(state).includes("saved"));
  await tab.topOut(0);
  const results = await tab.shows("WATCH THE REPLAY");
  assert.doesNotMatch(textOf(results), /saved/i);
  tab.assertClean();
});

test("when storage is full, play goes on after one notice, and all is saved once there is room", async (t) => {
  const url = await serve(t);
  const tab = new Tab(await (await openBrowser(t)).newPage(), url);
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const origin = new URL(url).origin;
  await tab.go(url);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await tab.keys("Enter Enter");
  await tab.shows("storage is full");
  await tab.keys("Space Space");
  await tab.until("end of the notice", (state) => !textOf(state).includes("is full"));
  await tab.keys("Space Escape");
  await tab.shows("PAUSED");
  await tab.keys("ArrowUp");
  const unsaved = await tab.shows("This moment is not saved yet");
  assert.ok(textOf(unsaved).includes("NOT SAVED") && !textOf(unsaved).includes("is full"));

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.shows("All is saved now", 60);
  await tab.reload();
  assert.deepEqual((await tab.inspect()).run, unsaved.run);
  tab.assertClean();
});
