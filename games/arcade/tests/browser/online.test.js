// Tabs against each other, and against the desktop program.

import assert from "node:assert/strict";
import test from "node:test";
import { PHONE, Tab, afterglow, openBrowser, serve, sleep, staticHost, textOf } from "./rig.js";

const SMALL = { viewport: { width: 480, height: 270 } };

/** The desktop program goes to a room with a slow CPU. It resolves to the match's end. */
function desktopRival(t, url) {
  return afterglow(t, "join", url, "--room", "DEN", "--name", "DESK", "--players", "cpu:1", "--json");
}

/** The seconds on a match's clock. */
function clockOf(state) {
  const [, minutes, seconds] = textOf(state).match(/\b(\d+):(\d\d)\b/) ?? [0, 0, 0];
  return 60 * Number(minutes) + Number(seconds);
}

function matchIsUnderWay(tab) {
  return tab.until("match", (state) => state.run?.players.length === 2 && clockOf(state) > 0);
}

/** Returns the tab's seat, which depends on who came first. */
async function joinRival(tab, url, press = (label) => tab.click(label)) {
  await tab.shows("DESK");
  await press("READY?");
  await matchIsUnderWay(tab);
  assert.equal(tab.page.url(), `${url}?room=DEN`);
  return (await tab.inspect()).text.some((line) => line.label === "PLAYER 1") ? 0 : 1;
}

async function dropOne(tab, seat, drop) {
  const before = await tab.inspect();
  await drop();
  return tab.until("drop", (state) => state.run.players[seat].pieces > before.run.players[seat].pieces, 5);
}

test("two tabs of one browser are paired, and finish a match", async (t) => {
  const context = await openBrowser(t, SMALL);
  const url = await serve(t);
  const tabs = [];
  for (const handle of ["ANN", ""]) {
    const tab = await Tab.open(context, url);
    await tab.click("CELLBLOCK");
    await tab.click("ONLINE");
    await tab.click("QUICK MATCH");
    if (handle) {
      await tab.page.keyboard.type(handle);
      await tab.keys("Enter");
      await tab.shows("LOOKING FOR A RIVAL");
    }
    tabs.push(tab);
  }
  await matchIsUnderWay(tabs[0]);
  await tabs[0].topOut(0);
  const ends = await Promise.all(tabs.map((tab) => tab.shows("REMATCH?")));
  assert.equal(ends[0].run.winner, 1);
  assert.deepEqual(ends[0].run, ends[1].run);
  tabs.forEach((tab) => tab.assertClean());
});

test("a phone follows a room's link, is reloaded in the match, and loses to the desktop program", async (t) => {
  const url = await serve(t);
  const rival = desktopRival(t, url);
  const tab = await Tab.open(await openBrowser(t, PHONE), `${url}?room=den`);
  const seat = await joinRival(tab, url, (label) => tab.tap(label));
  await dropOne(tab, seat, () => tab.tap("DROP"));
  await sleep(300);
  await tab.reload();
  await tab.until("seat", (state) => state.run?.players[seat].pieces === 1);
  await dropOne(tab, seat, () => tab.tap("DROP"));

  const { x, y } = await tab.placeOf("DROP");
  await tab.topOut(seat, () => tab.tapAt(x, y));
  const end = await tab.shows("LEAVE");
  const desktopEnd = await rival;
  assert.deepEqual([end.run.winner, end.run.checksum], [1 - seat, desktopEnd.checksum]);
  assert.ok(desktopEnd.players[seat].pieces > 8);
  tab.assertClean();
});

test("a page from a static host asks for a server, and plays on one that allows it", async (t) => {
  const host = await staticHost(t);
  const url = await serve(t, "--allow-origin", new URL(host.url).origin);
  const tab = await Tab.open(await openBrowser(t, SMALL), `${host.url}?room=DEN`);
  tab.origins.push(new URL(url).host);
  await tab.shows("THE SERVER'S ADDRESS");
  await tab.page.keyboard.type(url);
  await tab.keys("Enter");
  await tab.shows("NO SUCH ROOM");
  tab.assertClean();
});

test("a tab that is hidden for 10 s in a match catches up", async (t) => {
  const url = await serve(t);
  const rival = desktopRival(t, url);
  const tab = await Tab.open(await openBrowser(t, SMALL), `${url}?room=DEN`);
  const seat = await joinRival(tab, url);
  const before = await dropOne(tab, seat, () => tab.keys("Space"));
  await tab.setHidden(true);
  await sleep(10_000);
  await tab.setHidden(false);

  assert.ok(clockOf(await tab.inspect()) >= clockOf(before) + 10);
  await dropOne(tab, seat, () => tab.keys("Space"));
  await tab.topOut(seat);
  const end = await tab.shows("LEAVE");
  assert.equal(end.run.checksum, (await rival).checksum);
  tab.assertClean();
});

test("a room's link that is opened again in a new tab returns to the seat", async (t) => {
  const context = await openBrowser(t, SMALL);
  const url = await serve(t);
  const first = await Tab.open(context, `${url}?room=DEN`);
  await first.click("SEAT A CPU");
  await first.click("READY?");
  await matchIsUnderWay(first);
  await dropOne(first, 0, () => first.keys("Space"));
  await sleep(300);
  await first.page.close({ runBeforeUnload: true });

  const second = await Tab.open(context, `${url}?room=den`);
  await second.until("seat", (state) => state.run?.players[0].pieces === 1);
  await dropOne(second, 0, () => second.keys("Space"));
  second.assertClean();
});
