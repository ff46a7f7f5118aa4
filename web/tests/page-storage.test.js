// What the page keeps, and how it copes with a browser that lacks something. The code is the same in
// every browser, so Chromium stands for them all.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { OLD } from "./version-1.js";
import { PAGE, PHONE, Visitor, afresh, launch } from "./visitor.js";

const BACK_RANK = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1";
const blunder = (black) =>
  `[White "Ann"]\n[Black "${black}"]\n[FEN "${BACK_RANK}"]\n\n1. Rd7 Ra1+ 2. Rd1 Rxd1# 0-1\n\n`;

let browser;
before(async () => (browser = await launch("chrome")));
after(() => browser?.close());

/** Lets a test fill the storage, and keep a worker from hearing of reviews. It runs in the page. */
function addSwitches() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...args) {
    const request = put.apply(this, args);
    // That is how a full disk shows: the transaction fails as a whole.
    if (window.isFull) request.addEventListener("success", () => this.transaction.abort(), { once: true });
    return request;
  };
  const { postMessage } = Worker.prototype;
  window.orders = [];
  Object.defineProperties(navigator, { hardwareConcurrency: { value: 3 }, deviceMemory: { value: 8 } });
  Worker.prototype.postMessage = function (message) {
    const order = JSON.parse(message.request ?? "{}").review;
    if (order) window.orders.push(order.number);
    if (!order || order.number <= Number(sessionStorage.lastGame ?? Infinity)) postMessage.call(this, message);
  };
}

it("plays on a phone while storage is full, says so, and stores it all when there is room", () =>
  afresh(browser, { viewport: PHONE, prepare: addSwitches }, async (me) => {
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
    await me.read("li", /Player – Rokade.*Not kept/);
    await me.drop("games.pgn", "1. c4 *");
    await me.read(".outcome", /Imported: 1 game\..*no room for 2 records/);
    assert.equal(JSON.parse(await me.download("Save a backup")).games.length, 2);
    assert.deepEqual(await me.stored("games"), []);
    await me.page.evaluate(() => (window.isFull = false));
    await me.tab("rules");
    await me.tab("games");
    await me.count("li .cause", 0);
    assert.equal((await me.stored("games")).length, 2);
  }));

it("leaves version 1's records where they are while the database is refused", () => {
  const prepare = () => Object.defineProperty(window, "indexedDB", { value: undefined });
  return afresh(browser, { address: "#games", prepare }, async (me) => {
    await me.page.evaluate((local) => void Object.assign(localStorage, local), OLD.local);
    await me.page.reload();
    await me.read("li", /Player – Rokade/);
    await me.read(".notice", /refuses to store/);
    assert.deepEqual(await me.page.evaluate(() => Object.keys(localStorage).sort()), Object.keys(OLD.local).sort());
  });
});

describe("imports and deletions", () => {
  const requests = [];
  let me;
  before(async () => {
    me = await Visitor.open(await browser.createBrowserContext(), { address: "#games" });
    me.page.on("request", (request) => requests.push(request.url()));
  });
  after(() => me.page.close());

  async function imports(name, text, outcome) {
    await me.tab("rules");
    await me.tab("games");
    await me.drop(name, text);
    await me.read(".outcome", outcome);
  }

  it("take a backup of version 1 whole, and do not double what has moved on", async () => {
    await imports("old.json", OLD.backup, /Imported: 2 games, 1 analysis, 1 puzzle\./);
    await me.click("Continue");
    await me.hear(/Rokade plays 2/);
    await me.type("Bg2");
    await me.hear(/Bg2.*Rokade plays 3/);
    await me.tab("games");
    await me.click("Open");
    await me.type("c5");
    await me.read(".tree", /c5/);
    await me.enter("name", 'My "best" line');
    await imports("old.json", OLD.backup, /Nothing is new/);
    await me.read(".analyses li", /My "best" line/);
    await imports("later.json", '{"format": "rokade-page", "version": 3}', /from a later Rokade/);
  });

  it("let a later version take the place of an earlier one, until that is undone", async () => {
    const backup = await me.download("Save a backup");
    await afresh(browser, { address: "#games" }, async (other) => {
      await other.drop("old.json", OLD.backup);
      await other.read("li", /unfinished · 2 moves/);
      await other.drop("new.json", backup);
      await other.read("li", /unfinished · 3 moves/);
      await other.count("li", 3);
      await other.click("Undo that", { count: 2 });
      await other.read("li", /unfinished · 2 moves/);
      await other.count("li", 3);
    });
  });

  it("put exported analyses and puzzles back into their own lists", async () => {
    const text = `${await me.download("Export analyses")}\n${await me.download("Export puzzles")}`;
    await me.press('.analyses [name="Delete"]', { count: 2 });
    await me.read("p", /^Deleted: My "best" line/);
    await me.tab("puzzles");
    await me.click("Delete this puzzle");
    await me.read("p", /^Deleted: puzzle 1 of 1/);
    await imports("both.pgn", text, /Imported: 1 analysis, 1 puzzle\./);
    await me.read(".analyses li", /My "best" line/);
    assert.equal((await me.stored("games")).length, 2);
  });

  it("delete one game for a double click, and many on request", async () => {
    await imports("four.pgn", ["Bø", "Cé", "Di", "<i>Ed"].map(blunder).join(""), /Imported: 4 games/);
    await me.read("li", /<i>Ed/);
    await me.click("Delete", { count: 2 });
    await me.read("p", /^Deleted: Ann – <i>Ed \(0-1/);
    assert.equal((await me.stored("games")).length, 5);
    await me.click("Undo that");
    await me.enter("search", "ce ANN");
    await me.read("h2", /Games: 1 found/);
    await me.enter("search", "ann");
    await me.read("h2", /Games: 4 found/);
    await me.click("all");
    await me.click("Delete these", { count: 2 });
    await me.read("p", /^Deleted: 4 games/);
    assert.equal((await me.stored("games")).length, 2);
    await me.click("Undo that");
    await me.count(".games li", 4);
  });

  it("delete one puzzle for a double click", async () => {
    const puzzles = ["7R", "6R1"].map((rank) => `[FEN "k7/8/1K6/8/8/8/8/${rank} w - - 0 1"]\n\n1. Kc6 *\n\n`);
    await me.tab("puzzles");
    await me.hear(/to move/);
    await me.drop("puzzles.pgn", puzzles.join(""));
    await me.click("Solve today's");
    await me.click("Delete this puzzle", { count: 2 });
    await me.read("h2", /Puzzle 2 of 3/);
    assert.equal((await me.stored("puzzles")).filter(({ is_deleted }) => is_deleted).length, 1);
    await me.click("Undo that");
    await me.read("h2", /Puzzle 1 of 3/);
  });

  it("give a new main line its own result, and the old one back", async () => {
    await me.tab("analyse");
    await me.read(".tree");
    await me.drop("game.pgn", '[Termination "time forfeit"]\n\n1. e4 $1 f6 2. d4 g5 3. a3 ({Sooner} 3. Qh5#) 0-1');
    await me.read(".tree", /1\. e4!.*Sooner3\. Qh5#.*0-1$/);
    await me.press(".variation button");
    await me.read(".variation [aria-current]");
    await me.click("Main line", { count: 2 });
    await me.read("p", /^3\. Qh5# is the main line/);
    const promoted = await me.download("Save");
    assert.match(promoted, /Result "1-0".*3\. Qh5# .* 1-0\n$/s);
    assert.doesNotMatch(promoted, /Termination/);
    await me.click("Undo that");
    await me.read(".tree", /0-1$/);
    assert.match(await me.download("Save"), /time forfeit.*3\. a3.*0-1/s);
  });

  it("have thrown nothing, and sent nothing", () => {
    assert.deepEqual(me.failures, []);
    assert.deepEqual(
      requests.filter((url) => !/^(data|blob):/.test(url) && !url.startsWith(PAGE)),
      [],
    );
  });
});

describe("reviews", () => {
  const orders = () => me.page.evaluate(() => window.orders.splice(0));
  let me;
  before(async () => {
    me = await Visitor.open(await browser.createBrowserContext(), { address: "#review", prepare: addSwitches });
    await me.enter("effort", "0.15");
  });
  after(() => assert.deepEqual(me.failures, []));

  async function order(blacks, player) {
    await me.drop("games.pgn", blacks.map(blunder).join(""));
    await me.read("[role=status]", /in games\.pgn/);
    if (player !== undefined) await me.enter("player", player);
    await me.click("Review");
  }

  it("keep each finished game, and go on after Cancel and a reload", async () => {
    await me.page.evaluate(() => (sessionStorage.lastGame = 1));
    await order(["Bo", "Cy", "Di"], "");
    await me.read("[role=status]", /^1 of 3 games are reviewed/);
    // Two workers are at it.
    await me.until(() => window.orders.length === 3);
    await me.click("Cancel");
    await me.read(".heading h2", /Ann.*Bo/);
    await me.click("Go on");
    await me.read("h2", /The review of 3 games/);
    await order(["Ed"]);
    await me.read(".cause", /Choose whose game it is/);
    await order(["Ed"], "Ann");
    await me.read("[role=status]", /waits for its turn/);
    await me.page.evaluate(() => sessionStorage.removeItem("lastGame"));
    await me.page.reload();
    await me.read(".heading h2", /Ann.*Ed/);
    assert.deepEqual((await orders()).sort(), [1, 2, 3]);
    assert.equal((await me.stored("reviews")).length, 4);
  });

  it("are not made twice, and do not bring a deleted puzzle back", async () => {
    await me.tab("puzzles");
    await me.click("Delete this puzzle");
    await me.read("p", /^Deleted: puzzle/);
    await me.tab("review");
    await order(["Di", "Fay", "Bo", "Fay"], "");
    await me.read("[name=game]", /./);
    await me.read(".heading h2", /Ann.*Di/);
    assert.deepEqual(await orders(), [2]);
    assert.deepEqual(
      (await me.stored("puzzles")).map(({ is_deleted }) => is_deleted),
      [true],
    );
  });

  it("make a report of all games, which comes first", async () => {
    await order(["Bo", "Gil"], "Ann");
    await me.read(".report:has(+ .viewer)", /Report on .Ann.*2 games, 0 won, 0 drawn, 2 lost/);
    assert.deepEqual(await orders(), [2]);
  });

  it("are deleted one at a time, and are whole in a backup", async () => {
    await me.click("Other reviews");
    await me.count("li", 4);
    await me.click("Delete", { count: 2 });
    await me.read("p", /^Deleted: the review of 2 games of Ann/);
    assert.deepEqual([(await me.stored("batches")).length, (await me.stored("reviews")).length], [3, 5]);
    await me.click("Undo that");
    await me.count("li", 4);
    await me.tab("games");
    const backup = await me.download("Save a backup");
    await afresh(browser, { address: "#games" }, async (other) => {
      await other.drop("backup.json", backup);
      await other.read(".outcome", /Imported: 4 reviews/);
      for (const name of ["reviews", "batches", "puzzles"])
        assert.deepEqual(await other.stored(name), await me.stored(name));
    });
  });

  it("refuse a file past the limit at once", async () => {
    await me.tab("review");
    await me.page.evaluate(() => {
      const dataTransfer = { files: [new File(Array(101).fill(new Blob([new Uint8Array(1e6)])), "huge.pgn")] };
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    });
    await me.read(".cause", /over 100 MB/);
  });
});

it("waits with what is asked while Rokade thinks, and does not charge it for a tab's sleep", () =>
  afresh(browser, {}, async (me) => {
    await me.newGame({ preset: "other", clock: " " }, "Level, clock, side…");
    await me.read(".cause", /Type a clock/);
    await me.enter("clock", "60");
    await me.click("Start");
    await me.until(() => document.activeElement.name === "move");
    // The timer of the pause before Rokade's reply fires only when the test says so.
    await me.page.evaluate(() => {
      const { setTimeout: plan } = window;
      window.setTimeout = (action, delay) => (delay === 300 ? void (window.wake = action) : plan(action, delay));
    });
    await me.type("Nf3");
    await me.type("g3");
    await me.hear(/You play 1\. Nf3.*“g3” waits/);
    for (const worker of me.page.workers()) {
      await worker.evaluate((now) => void (Date.now = () => now), Date.now() + 2 * 3_600_000);
    }
    await me.page.evaluate(() => window.wake());
    await me.hear(/You play 2\. g3/);
    await me.click("What if?");
    await me.page.evaluate(() => window.wake());
    await me.hear(/not played.*Rokade plays 2/);
    await me.tap("e1", "h1");
    await me.hear(/Illegal move: .*f1 is in the way/);
    await me.type("Bg2");
    await me.hear(/Bg2 would/);
    assert.match((await me.stored("games"))[0].pgn, /BlackClock "1:00:00".*2\. g3 \S+ \*/s);
    await me.page.evaluate(
      () => (OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (window.hasSounded = true)),
    );
    for (const hasSounded of [true, false]) {
      await me.page.evaluate(() => (window.hasSounded = false));
      await me.click("Resign");
      await me.hear(/White resigns/);
      assert.equal(await me.page.evaluate(() => window.hasSounded), hasSounded);
      await me.click("Undo");
      await me.click("Sound");
    }
    await me.enter("level", "1500");
    await me.hear(/level 1500/);
    await me.click("New game", { count: 2 });
    await me.read("output", /1500/);
    assert.equal(await me.page.evaluate(() => document.querySelectorAll("dialog").length), 1);
  }));

it("says plainly that a browser lacks the vector instructions", () =>
  afresh(browser, { prepare: () => (WebAssembly.validate = () => false) }, async ({ page }) => {
    assert.match(await page.evaluate(() => document.body.innerText), /cannot run Rokade.*vector instructions/s);
  }));
