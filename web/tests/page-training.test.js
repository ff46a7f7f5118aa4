// Follows a new user from an import of games to the training, at a desktop's and a phone's size.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { BROWSERS, PHONE, Visitor, launch } from "./visitor.js";

/** Ann is mated in the same way five times, and wins once. */
const GAMES = ["Bo", "Cy", "Di", "Ed", "Flo"]
  .map((name) => `[White "${name}"]\n[Black "Ann"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n`)
  .concat('[White "Ann"]\n[Black "Bo"]\n\n1. e4 f6 2. d4 g5 3. Qh5# 1-0\n')
  .join("\n");
const LINES = "1. e4 e5 2. Bc4 Nf6 {<b>Mine</b>} 3. d3 c6 *\n";
const VISITS = [...BROWSERS.map((name) => [name, "desktop"]), ["chrome", "phone", PHONE]];

for (const [name, size, viewport] of VISITS) {
  describe(`training in ${name} on a ${size}`, () => {
    let browser;
    /** @type {Visitor} */
    let me;
    const fits = async () =>
      assert.ok(await me.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    before(async () => {
      browser = await launch(name);
      me = await Visitor.open(browser, { viewport });
    });
    after(() => browser?.close());

    it("finds the worst opening in imported games, and where it goes wrong", async () => {
      await me.tab("train");
      await me.read(".advice", /five or more of your games/);
      await me.click("Get my games");
      await me.read("h2", /Kept in this browser/);
      await me.drop("games.pgn", GAMES);
      await me.read(".outcome", /Imported: 6 games/);
      await me.count(".lists li", 6);
      await me.press('[name^="Review all"]');
      await me.read("[role=status]", /6 games/);
      await me.enter("effort", "0.15");
      await me.click("Review");
      await me.read(".report", /The worst opening is Bishop's Opening, as Black/);
      await me.click("Study it");
      await me.read("h2", /^Bishop's Opening/);
      await me.read('[name="Nc6"]', /5: \+0 =0 −5, accuracy \d+%It goes wrong with 3\.\.\. Nf6\.\d+%/);
      await fits();
    });

    it("keeps, imports, exports and takes out lines", async () => {
      await me.click("Nf6");
      await me.read(".tree [aria-current]", /Nf6/);
      await me.click("Keep");
      await me.read("button", /Take out/);
      await me.drop("broken.pgn", "1. e4 e5 2. Ke3 *");
      await me.hear(/Ke3 is not legal/);
      await me.drop("lines.pgn", LINES);
      await me.hear(/Imported: 3 moves of a repertoire/);
      await me.click("Back");
      await me.read('[name="Nf6"]', /★.*<b>Mine<\/b>/);
      assert.match(await me.download("Export"), /RokadeRepertoire "Black".*2\. Bc4 Nf6 { <b>Mine<\/b> } 3\. d3 c6/s);
      await me.click("Take out", { count: 2 });
      await me.read("p", /^Taken out: 2\. Bc4 and 3 moves after it/);
      await me.click("Undo that");
      await me.read('[name="Nf6"]', /★/);
    });

    it("drills the repertoire, and makes a puzzle of a missed move", async () => {
      await me.click("Drill");
      await me.hear(/Black to move\. Play your repertoire/);
      await me.type("Nf6");
      await me.hear(/Right\. The reply is 3\. d3/);
      await me.type("Nc6");
      await me.hear(/Nc6 is not in your repertoire/);
      await me.type("c6");
      await me.hear(/Solved.*the likeliest reply is 4\..*comes back as a puzzle tomorrow/);
      const missed = async () => (await me.stored("puzzles")).find(({ pgn }) => /Repertoire.*3\.\.\. c6/s.test(pgn));
      await me.await(async () => (await missed())?.failures === 1, "the missed move");
      await me.tab("review");
      await me.read(".departure", /You left your repertoire with 2\.\.\. Nc6\. It has Nf6\./);
    });

    it("trains the first theme with own errors first, and then an ending", async () => {
      await me.tab("train");
      await me.read(".advice", /Mates, allowed, in 5 of 6 games/);
      await me.read(".progress", /Blunders0\.83 a game\. A trend takes 20 reviewed games/);
      await fits();
      await me.click("Train this");
      await me.read("h2", /^From your games: 1 of 10/);
      await me.hear(/The game went 3\.\.\. Nf6/);
      await me.type("g6");
      await me.hear(/Solved/);
      await me.click("Next puzzle");
      await me.read("h2", /^Mates: 2 of 10/);
      await me.click("Back to training");
      await me.click("The far side of the pawn");
      await me.hear(/Play on to mate/);
      await me.type("Kd2");
      await me.hear(/Kd2 throws the win away/);
      await me.type("Kc2");
      await me.hear(/Right\. The reply is 1\.\.\. K/);
    });

    it("plays a named opponent from an opening, and rates a game without help", async () => {
      await me.tab("play");
      await me.newGame({ opponent: "Mousetrap", start: "opening", opening: "sicillian" }, "Level, clock, side…");
      await me.read(".cause", /The nearest are: Sicilian Defense;/);
      await me.enter("opening", "najdorf");
      await me.click("Start");
      await me.hear(/level 1450, in the style Gambit.*5\.\.\. a6/);
      await me.page.reload();
      await me.read(".character", /Mousetrap/);
      await me.newGame({ opponent: "Mirror", start: "usual" });
      await me.hear(/level 1400\./);
      await me.type("e4");
      await me.hear(/Rokade plays/);
      await me.click("Resign");
      await me.hear(/Your rating against Rokade's levels is 1\d{3}, give or take \d+, after one game/);
      await me.newGame({});
      await me.hear(/level 1[0-2]\d0\./);
    });

    it("has the repertoire in its backup", async () => {
      await me.tab("games");
      const backup = await me.download("Save a backup");
      await me.stored("repertoire", { clears: true });
      await me.drop("backup.json", backup);
      await me.read(".outcome", /6 moves of a repertoire/);
    });

    it("has thrown nothing", () => assert.deepEqual(me.failures, []));
  });
}
