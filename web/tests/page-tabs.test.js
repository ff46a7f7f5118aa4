// Clocks and several tabs, with real changes of focus.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { BROWSERS, Visitor, launch } from "./visitor.js";

/** Lets a test move the page's time on, a second for each look at the clock. It runs there. */
function addFastTime() {
  const now = performance.now.bind(performance);
  let gained = 0;
  performance.now = () => now() + (gained += window.isFast ? 1000 : 0);
}

async function front(visitor, ...others) {
  await visitor.page.bringToFront();
  await visitor.until(() => document.hasFocus() && !document.hidden);
  for (const other of others) await other.until(() => !document.hasFocus());
}

async function play(visitor, move) {
  await visitor.type(move);
  await visitor.hear(RegExp(`${move} .*Rokade plays`));
}

/** Lets the page's time run on by more than the game's hour. */
async function waitForHours(visitor) {
  const wait = () => {
    window.isFast = true;
    for (let second = 0; second < 4000; second++) performance.now();
    window.isFast = false;
  };
  await visitor.page.evaluate(wait);
}

for (const name of BROWSERS.filter((name) => name !== "webkit")) {
  describe(`two tabs in ${name}`, () => {
    let browser, me, other;

    before(async () => {
      browser = await launch(name);
      me = await Visitor.open(browser, { prepare: addFastTime });
      await me.newGame({ preset: "other", clock: "60" }, "Level, clock, side…");
      await me.read(".near .clock", /59:/);
    });
    after(() => browser?.close());

    it("share one game, of which a loading tab misses no move", async () => {
      other = await Visitor.open(browser, { prepare: addFastTime });
      await front(me, other);
      await play(me, "Nf3");
      await front(other, me);
      await other.hear(/Rokade plays 1/);
      await play(other, "g3");
      await front(me, other);
      await me.hear(/Rokade plays 2/);
      assert.equal((await me.stored("games")).length, 1);
    });

    it("let no flag fall where nobody sees the board", async () => {
      await other.page.evaluate(() => (window.isFast = true));
      await waitForHours(other);
      await me.tab("rules");
      await waitForHours(me);
      await me.tab("play");
      // A device that sleeps sends no event.
      await waitForHours(me);
      await play(me, "Bg2");
      const [{ clocks, result }] = await me.stored("games");
      assert.equal(result, "*");
      assert.ok(clocks[0] > 45 * 60_000, String(clocks));
    });

    it("let the flag fall where the board is seen, and both show it", async () => {
      await other.page.evaluate(() => (window.isFast = false));
      await me.newGame({ preset: "1+0" });
      await me.count("dialog h2, .moves button", 0);
      await me.page.evaluate(() => (window.isFast = true));
      await me.hear(/White has run out of time/);
      await me.read(".result", /^0-1$/);
      await front(other, me);
      await other.tab("games");
      await other.read("li", /unfinished/);
      assert.deepEqual((await other.stored("games")).map(({ result }) => result).sort(), ["*", "0-1"]);
    });

    it("do not undo a deletion over a newer change", async () => {
      await other.click("Delete");
      await other.count(".games li", 0);
      await front(me, other);
      await me.page.evaluate(() => (window.isFast = false));
      await me.tab("analyse");
      await me.read(".tree");
      await me.type("e4");
      await me.read(".tree", /e4/);
      await front(other, me);
      await other.read(".analyses li", /1 move/);
      await other.press('.analyses [name="Delete"]');
      await other.count(".analyses li", 0);
      await front(me, other);
      for (const move of ["e5", "d4"]) await me.type(move);
      await me.read(".tree", /d4/);
      await front(other, me);
      await other.click("Undo that");
      await other.read("p", /1 record has changed since, and stays/);
      await other.read(".analyses li", /2 moves/);
      assert.deepEqual([...me.failures, ...other.failures], []);
    });
  });
}
