// What the page keeps, and how it copes with a browser that lacks something. The code is the same in
// every browser, so Chromium stands for them all.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { PAGE, Visitor, launch } from "./visitor.js";

const PHONE = { width: 375, height: 667, hasTouch: true, isMobile: true };
const TIMED = `[Event "Casual game"]
[Site "?"]
[Date "2025.01.01"]
[Round "-"]
[White "Rokade"]
[Black "Player"]
[Result "*"]
[BlackClock "0:01:00"]
[TimeControl "60+0"]
[WhiteClock "0:01:00"]
[WhiteElo "1000"]

1. d4 *
`;

let browser;
before(async () => (browser = await launch("chrome")));
after(() => browser?.close());

/** Runs `work` in a browser profile that has stored nothing. */
async function afresh(options, work) {
  const context = await browser.createBrowserContext();
  const me = await Visitor.open(context, options);
  await work(me, context);
  assert.deepEqual(me.failures, []);
  await context.close();
}

async function play(visitor, move) {
  await visitor.page.bringToFront();
  await visitor.type(move);
  await visitor.hear(RegExp(`${move} .*Rokade plays`));
}

async function startAnHoursGame(me) {
  await me.click("Level, clock, side…");
  await me.enter("preset", "other");
  await me.enter("clock", "60");
  await me.click("Start");
  await me.hear(/You play White/);
  await me.read(".near .clock", /59:/);
}

/** Lets a test fill a tab's storage, and freeze the tab so that it misses what others do. It runs there. */
function addSwitches() {
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (key, text) {
    if (window.isFull) throw new DOMException("full", "QuotaExceededError");
    setItem.call(this, key, text);
  };
  addEventListener("storage", (event) => window.isDeaf && event.stopImmediatePropagation());
  document.hasFocus = () => false;
}

it("follows a game in a second tab, and keeps both if they part", () =>
  afresh({ prepare: addSwitches }, async (me, context) => {
    await startAnHoursGame(me);
    const other = await Visitor.open(context, { prepare: addSwitches });
    await other.hear(/You play White/);
    await other.page.evaluate(() => (window.isFull = true));
    await play(me, "Nf3");
    await other.hear(/Rokade plays 1/);
    // A tab without the focus has not tried to store its clock.
    await other.page.bringToFront();
    await other.read(".near .clock", RegExp(`^(?!${await other.read(".near .clock")})`));
    assert.equal(await other.page.$(".notice"), null);
    await play(other, "c3");
    await play(me, "g3");
    await other.hear(/You play White.*Rokade plays 2/);
    await other.page.evaluate(() => Object.assign(window, { isFull: false, isDeaf: true }).isDeaf);
    await play(me, "Bg2");
    await play(other, "b3");
    const own = (await other.stored("game")).map(({ pgn }) => pgn.match(/(?<=\s[23]\.\s)\S+/g).join(" "));
    assert.deepEqual(own.sort(), ["c3", "g3 Bg2", "g3 b3"]);
  }));

it("plays on a phone while storage is full, says so, and exports the game", async () => {
  await afresh({ viewport: PHONE, prepare: addSwitches }, async (me) => {
    await me.page.evaluate(() => (window.isFull = true));
    await me.click("Play");
    await me.hear(/You play White/);
    await me.tap("e2", "e4");
    await me.hear(/1\. e4.*Rokade plays/);
    await me.read(".notice", /storage is full/);
    for (const view of ["review", "puzzles", "rules", "games"]) {
      await me.tab(view);
      assert.equal(await me.page.evaluate(() => document.documentElement.scrollWidth), PHONE.width, view);
    }
    assert.match(await me.download("Export as PGN"), /\[White "Player"\].*1\. e4 \S+ \*/s);
    await me.drop("games.pgn", "1. c4 *");
    await me.read(".outcome", /Imported: 1 game\..*no room for 2 records/);
  });
});

it("imports version 1 of a backup and PGN once, and leaves a later version alone", () =>
  afresh({ address: "#games" }, async (me) => {
    const requests = [];
    const game = {
      pgn: TIMED,
      players: ["Rokade", "Player"],
      date: "2025.01.01",
      result: "*",
      is_over: false,
      moves: 1,
    };
    const puzzle = { fen: "k7/8/1K6/8/8/8/8/7R w - - 0 1", due: "2025-01-02", failures: 1, streak: 0, tried: 5 };
    const backup = {
      format: "rokade-page",
      version: 1,
      games: [{ ...game, fen: null, clocks: [60_000, 1], updated: 7 }],
      analyses: [],
      puzzles: [{ ...puzzle, pgn: `[FEN "${puzzle.fen}"]\n\n1. Rh8# *\n` }],
    };
    me.page.on("request", (request) => requests.push(request.url()));
    await me.page.evaluate(() => localStorage.setItem("rokade:game:later", '{"version":2}'));
    await me.drop("backup.json", JSON.stringify(backup));
    await me.read(".outcome", /1 game, 0 analyses, 1 puzzle/);
    await me.read(".notice", /later Rokade/);
    await me.drop("backup.json", await me.download("Save a backup"));
    await me.read(".outcome", /0 games, 0 analyses, 0 puzzles/);
    await me.click("Continue");
    await me.hear(/Black has run out of time/);
    await me.tab("puzzles");
    await me.hear(/White to move/);
    await me.drag("h1", "h8");
    await me.hear(/Solved.*It comes back on/);
    await me.tab("games");
    await me.drop("games.pgn", `${await me.download("Export as PGN")}\n[White "<i>Ann"]\n\n1. e4 {mine} 1-0`);
    await me.read(".outcome", /Imported: 1 game\. 1 game is here already/);
    await me.read("li", /<i>Ann/);
    assert.ok((await me.stored("game")).some(({ version }) => version === 2));
    assert.deepEqual(
      requests.filter((url) => !/^(data|blob):/.test(url) && !url.startsWith(PAGE)),
      [],
    );
  }));

describe("one visit", () => {
  let me;
  before(async () => (me = await Visitor.open(browser)));
  after(() => assert.deepEqual(me.failures, []));

  it("does not charge Rokade for a tab's sleep, and lists a game as it changes", async () => {
    await startAnHoursGame(me);
    // The timer of the pause before Rokade's reply fires only when the test says so.
    await me.page.evaluate(() => {
      const { setTimeout: plan } = window;
      window.setTimeout = (action, delay) => (delay === 300 ? void (window.wake = action) : plan(action, delay));
    });
    await me.type("e4");
    await me.hear(/You play 1\. e4/);
    await me.tab("games");
    for (const worker of me.page.workers()) {
      await worker.evaluate((now) => void (Date.now = () => now), Date.now() + 2 * 3_600_000);
    }
    const row = await me.page.$(".games li");
    await me.page.evaluate(() => window.wake());
    await me.page.waitForFunction((row) => !row.isConnected, { polling: 25 }, row);
    assert.match(await me.download("Export as PGN"), /BlackClock "1:00:00".*1\. e4 \S+ \*/s);
  });

  it("refuses a file past the limit at once, and cancels a review", async () => {
    await me.tab("review");
    await me.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(Array(101).fill(new Blob([new Uint8Array(1e6)])), "huge.pgn"));
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    });
    await me.read(".cause", /over 100 MB/);
    await me.enter("pgn", `${"Nf3 Nf6 Nc3 Nc6 Ng1 Ng8 Nb1 Nb8 ".repeat(100)} *`);
    await me.enter("effort", "4");
    await me.click("Review");
    await me.click("Cancel");
    await me.read(".cause", /The review is cancelled/);
  });
});

it("says plainly that a browser lacks the vector instructions", () =>
  afresh({ prepare: () => (WebAssembly.validate = () => false) }, async ({ page }) => {
    assert.match(await page.evaluate(() => document.body.innerText), /cannot run Rokade.*vector instructions/s);
  }));
