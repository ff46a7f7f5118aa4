// Drives dist/rokade.html from file:// in Chromium, Firefox and WebKit. Each test goes on where the
// one before it has stopped. None depends on which moves or scores the network prefers.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { checkMigration } from "./version-1.js";
import { BROWSERS, Visitor, launch } from "./visitor.js";

/** White is mated if the rook leaves the first rank. */
const BACK_RANK = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1";
const MATE_IN_ONE = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1";
/** No side can make progress, and none has for long. */
const DEAD = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 96 80";
const GAMES = `[White "Ann <img src=x onerror=alert(1)>"]
[Black "Bo"]
[FEN "${MATE_IN_ONE}"]

1. Kf1 {<b>slow</b>} Kf8 1/2-1/2

[White "Ann <img src=x onerror=alert(1)>"]
[Black "Cy"]
[FEN "${BACK_RANK}"]

1. Rd7 Ra1+ 2. Rd1 Rxd1# 0-1

[White "Di"]

1. e4 ( e5 *
`;

for (const name of BROWSERS) {
  describe(`the page in ${name}`, () => {
    let browser;
    /** @type {Visitor} */
    let me;

    before(async () => {
      browser = await launch(name);
      me = await Visitor.open(browser);
    });
    after(() => browser?.close());

    it("starts with one click, and takes dragged, tapped and typed moves", async () => {
      await me.click("Play");
      await me.hear(/You play White.*your move/);
      await me.drag("f1", "c4");
      await me.hear(/Illegal move: the pawn on e2 is in the way/);
      await me.drag("g1", "f3");
      await me.hear(/You play 1\. Nf3 \(knight g1 to f3\)\.Rokade plays 1\.\.\./);
      await me.tap("g2", "g3");
      await me.hear(/2\. g3.*Rokade plays 2\.\.\./);
      await me.type("bishop g2");
      await me.hear(/3\. Bg2.*Rokade plays 3\.\.\./);
      await me.type("undo 2");
      await me.hear(/You take back 2\. g3, 3\. Bg2/);
      assert.match(await me.position(), /^White to move\. White: king e1, .*bishop c1 f1, knight b1 f3/);
      await me.type("moves rook");
      await me.hear(/^rook: Rg1$/);
      await me.type("board");
      await me.hear(/^White to move\. White: king e1/);
    });

    it("names the fault in a FEN, and coaches a game to its mate", async () => {
      await me.newGame({ start: "fen", fen: "8/8/8/8/8/8/8/K7 w" });
      await me.read(".cause", /That FEN cannot be used: .*king/);
      await me.enter("fen", MATE_IN_ONE);
      await me.click("Start");
      await me.hear(/^You play White/);
      for (const step of [/mate in 1.*for the piece/, /rook on d1/, /Try Rd8#/]) {
        await me.click("Hint");
        await me.hear(step);
      }
      await me.click("What if?");
      await me.drag("d1", "d8");
      await me.hear(/Rd8# would be no error/);
      await me.type("Rd8");
      await me.hear(/Checkmate\. You win!/);
    });

    it("shows a threat, and offers a draw in a dead game", async () => {
      await me.newGame({ start: "fen", fen: "r5k1/5ppp/8/8/8/7N/5PPP/6K1 w - - 0 1" });
      await me.hear(/^You play White/);
      await me.click("Threats");
      await me.hear(/Ra1/);
      await me.newGame({ start: "fen", fen: DEAD, level: "2400" });
      await me.hear(/level 2400/);
      await me.type("Ke2");
      await me.hear(/Rokade offers a draw/);
      await me.page.reload();
      await me.click("Accept");
      await me.hear(/Draw by agreement/);
    });

    it("finds a lesson by the terminal's words", async () => {
      await me.type("rules pawns");
      await me.read("h2", /^Pawn$/);
      await me.hear(/^Tap each white pawn/);
      await me.type("d4");
      await me.hear(/^Tap each white pawn.*d4 .* is not the move/);
      await me.type("gxf5");
      await me.hear(/^Tap each white pawn.*Right: 1\. gxf5/);
      await me.tab("play");
    });

    it("promotes, and keeps the game and its clock through a reload", async () => {
      await me.newGame({ start: "fen", fen: "8/1P5p/7k/8/8/8/8/K7 w", preset: "30+20", level: "1000" });
      await me.read(".near .clock", /30:00|29:/);
      await me.drag("b7", "b8");
      await me.click("rook");
      await me.hear(/b8=R.*Rokade plays/);
      const position = await me.position();
      await me.page.reload();
      await me.hear(/You play White.*Rokade plays 1/);
      assert.equal(await me.position(), position);
      const [{ clocks }] = (await me.stored("games")).filter((game) => game.clocks);
      assert.ok(clocks[0] < 1_820_000 && clocks[0] !== 1_800_000);
      const seconds = Math.ceil(clocks[1] / 1000);
      await me.read(".far .clock", RegExp(`^${Math.floor(seconds / 60)}:0?${seconds % 60}$`));
    });

    it("reviews the game just played", async () => {
      await me.click("Resign");
      await me.hear(/White resigns/);
      await me.click("Review this game");
      await me.read(".heading h2", /Player.*Rokade.*0-1/);
      await me.read(".report", /Report on .Player/);
      // Whether that game has left a puzzle depends on the network.
      await me.stored("puzzles", { clears: true });
      await me.page.reload();
      await me.read(".report", /Report on .Player/);
    });

    it("gives the cause of a bad PGN, and reviews a dropped file with its names as text", async () => {
      await me.click("Other reviews");
      await me.enter("pgn", '[White "Di"]\n\n1. e4 ( e5 *');
      await me.read(".cause", /line 3: a variation has no closing/);
      await me.drop("games.pgn", GAMES);
      await me.read("[role=status]", /2 games in games\.pgn/);
      await me.enter("effort", "0.15");
      await me.click("Review");
      await me.read(".report", /Report on .Ann <img src=x/);
      await me.read(".notes", /Game 3 is passed over/);
      await me.page.keyboard.press("n");
      await me.read(".now", /1\. Kf1\?\? Blunder.*<b>slow<\/b>/);
      assert.match(await me.download("Save as PGN"), /Kf1 \$4.*\[White "Di"\]/s);
    });

    it("lets an error be tried again, and sets it again on a later day", async () => {
      await me.click("Try again");
      await me.hear(/The game went 1\. Kf1/);
      await me.drag("h2", "h3");
      await me.hear(/h3 is not the move\. After 1\.\.\./);
      await me.type("Rd8");
      await me.hear(/Solved: 1\. Rd8#.*comes back as a puzzle tomorrow/);
      await me.click("Back");
      await me.until(() => /^White to move.*rook d1/.test(document.querySelector(".surface").ariaLabel));
      await me.tab("puzzles");
      await me.hear(/The game went 1\. Rd7/);
      await me.type("Rd6");
      await me.hear(/Rd6 is not the move.*mate/);
      await me.type("h3");
      await me.hear(/Solved: 1\. h3.*comes back tomorrow/);
      await me.click("All puzzles");
      await me.read(".figures", /2coming back/);
      await me.tab("rules");
      await me.page.evaluate(() => {
        const Today = Date;
        window.Date = class extends Today {
          constructor(time = Today.now() + 25 * 3_600_000) {
            super(time);
          }
        };
      });
      await me.tab("puzzles");
      await me.read("h2", /Puzzle 1 of \d, which you missed before/);
    });

    it("analyses with several lines, and keeps variations and the review through a reload", async () => {
      await me.tab("analyse");
      await me.click("Open");
      await me.enter("text", "1. e4 e5 2. Ke3");
      await me.click("Open");
      await me.read(".cause", /Ke3 is not legal/);
      await me.click("Cancel");
      await me.drop("notes.txt", "See /usr/share/doc/chess/ for more.");
      await me.hear(/no chess game in that file/);
      await me.drop("draws.pgn", "1. c4 1/2-1/2\n\n1. d4 1/2-1/2");
      await me.read(".tree", /1\. c4/);
      await me.drop("notepad.fen", `\ufeff${MATE_IN_ONE}\r\n`);
      await me.read(".found p", /mate in 11\. Rd8#/);
      await me.read(".found p:nth-child(3)");
      assert.equal(await me.attribute(".score-bar", "aria-valuenow"), "100");
      await me.type("h3");
      await me.read(".tree", /h3/);
      await me.page.keyboard.press("ArrowLeft");
      await me.type("Rd8");
      await me.read(".variation", /1\. Rd8#/);
      await me.click("Delete", { count: 2 });
      await me.read("p", /^Deleted: 1\. Rd8# and what follows/);
      await me.read(".tree", /^1\. h3$/);
      await me.click("Undo that");
      await me.read(".variation", /1\. Rd8#/);
      await me.page.reload();
      await me.read(".variation [aria-current]", /1\. Rd8#/);
      await me.tab("review");
      await me.read(".heading h2", /Ann.*Bo/);
    });

    it("sets up a position by hand, and leaves a stopped engine off", async () => {
      await me.tab("analyse");
      await me.click("Set up");
      await me.click("Clear");
      await me.click("white king");
      await me.tap("a1", "b1", "a1");
      await me.click("Analyse");
      await me.read(".cause", /king/);
      await me.click("black king");
      await me.tap("h8");
      await me.click("black rook");
      await me.tap("h7");
      await me.click("Analyse");
      await me.read(".fen", /^7k\/7r\/8\/8\/8\/8\/8\/1K6 w -/);
      // The engine may end its search at any moment, and the button then starts a deeper one.
      await me.until(() => {
        const button = document.querySelector('[name="Stop"]');
        return button.textContent === "Start" || button.click();
      });
      await me.type("Kc1");
      await me.read(".tree", /Kc1/);
      await me.read(".lines", /The engine is off/);
    });

    it("opens what version 1 has stored", () => checkMigration(me));

    it("has thrown nothing", () => assert.deepEqual(me.failures, []));
  });
}
