// Drives the file of a real `review --html` in Chromium and in Firefox. ROKADE names the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { files } from "../page/viewer/build.js";
import { BROWSERS, launch, resize } from "./visitor.js";

const SHUFFLE = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 d4 d5 e4 e5 f4 f5";
const GAMES = `[White "Ann"]
[Black "<b>Bo"]
[Date "2024.03.01"]

1. e4 e5 2. Bc4 $14 {[%clk 0:04:59]} (2. f4!? {<i>bold} exf4 (2... d5)) Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1

[White "Ann"]
[Black "أحمد"]

${SHUFFLE} g4 g5 h4 h5 ${"Ra2 Ra7 Ra1 Ra8 ".repeat(16)} 1-0
`;

const folder = mkdtempSync(join(tmpdir(), "rokade-page-"));
const file = join(folder, "review.html");
const rokade = process.env.ROKADE ?? fileURLToPath(new URL("../../target/debug/rokade", import.meta.url));
execFileSync(rokade, ["review", "-", "--nodes", "300", "--player", "Ann", "--html", file], {
  input: GAMES,
  stdio: "pipe",
});
after(() => rmSync(folder, { recursive: true }));

it("has a fresh bundle", () => {
  for (const [url, text] of files()) assert.ok(readFileSync(url, "utf8") === text, "run `scripts/web viewer`");
});

for (const name of BROWSERS.filter((name) => name !== "webkit")) {
  describe(name, () => {
    let browser;
    let page;
    const failures = [];
    const text = (selector) => page.$eval(selector, (node) => node.textContent);
    const open = async (address, width = 1100, height = 800) => {
      await resize(page, { width, height });
      await page.goto("about:blank");
      await page.goto(`${pathToFileURL(file)}#${address}`);
    };

    /** Each arrow as its squares and its tone, once the board has had a frame to draw it. */
    const arrows = () =>
      page.evaluate(async () => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        const shapes = [...document.querySelectorAll(".cg-shapes g[cgHash]")];
        return shapes.map((shape) => /[a-h]\d,[a-h]\d,\w+/.exec(shape.getAttribute("cgHash"))[0].split(","));
      });

    before(async () => {
      browser = await launch(name);
      page = await browser.newPage();
      page.setDefaultTimeout(300_000);
      page.on("pageerror", (error) => failures.push(error));
    });
    after(() => browser?.close());

    it("draws each arrow from a piece of the side to move", async () => {
      await open("game=1");
      const kinds = new Set();
      for (let ply = 0; ply <= 8; ply++) {
        const label = await page.$eval(".surface", (board) => board.getAttribute("aria-label"));
        const [, own] = /^(?:White to move\. White:|Black.*Black:)([^.]*)/.exec(label);
        for (const [from, , kind] of await arrows()) {
          assert.ok(own.includes(from), `${from} in ${label}`);
          kinds.add(kind);
        }
        await page.keyboard.press("ArrowRight");
      }
      assert.deepEqual([...kinds].sort(), ["bad", "good"]);
    });

    it("shows 1-0 from left to right after an Arabic name", async () => {
      await open("game=2");
      const [dash, one, zero] = await page.$eval(".heading h2", ({ firstChild: title }) =>
        [title.data.indexOf("–"), title.length - 3, title.length - 1].map((index) => {
          const range = new Range();
          range.setStart(title, index);
          range.setEnd(title, index + 1);
          return range.getBoundingClientRect().left;
        }),
      );
      assert.ok(dash < one && one < zero);
    });

    it("shows the file's date, clocks, glyphs and variations as text", async () => {
      await open("game=1&ply=3&line=variation1&step=1");
      assert.match(await text(".heading p"), /2024\.03\.01.*Bishop's Opening/);
      assert.match(await text(".near"), /4:59/);
      assert.match(await text(".far"), /<b>Bo/);
      assert.match(await text(".now"), /Bc4.* \+=.*<i>bold.*2\. f4!\?exf4.*2\.\.\. d5/);
    });

    it("gives a line its own score and a way back", async () => {
      await open("game=1&ply=7");
      const score = await text(".score");
      await page.click(".line.better button");
      assert.equal(await text(".score"), "mate in 1");
      assert.deepEqual(await arrows(), [["h5", "f7", "good"]]);
      await page.click(".leave");
      assert.equal(await text(".score"), score);
    });

    it("keeps each side's errors apart", async () => {
      await open("game=1");
      assert.match(await text(".errors > :first-child"), /Ann.*4\. d3\?\?/);
      assert.doesNotMatch(await text(".errors > :first-child"), /Nf6\?\?/);
    });

    it("has the list and the board agree after Back", async () => {
      await open("game=1&ply=6");
      await page.select("[name=game]", "2");
      assert.match(await text(".heading h2"), /1-0/);
      await page.evaluate(() => history.back());
      // `waitForFunction` needs eval, which the viewer's policy forbids in Firefox 140.
      await page.evaluate(async () => {
        while (!document.title.endsWith("0-1")) await new Promise((resolve) => setTimeout(resolve, 20));
      });
      assert.equal(await page.$eval("[name=game]", (list) => list.value), "1");
      assert.match(await text(".now b"), /3\.\.\. Nf6/);
    });

    it("leads from the report to its positions", async () => {
      await open("game=2");
      const link = '.report button[name*=" in game "]';
      const [, move, number] = (await text(link)).match(/(.*) in game (\d)/);
      await page.click(link);
      assert.ok((await text(".now b")).startsWith(move));
      assert.equal(await page.$eval("[name=game]", (list) => list.value), number);
    });

    it("leaves a move that is clicked under the pointer", async () => {
      await open("game=2&ply=999", 800, 800);
      const places = await page.$eval(".tree", async (list) => {
        const button = [...list.querySelectorAll("button")].find(
          (move) => move.getBoundingClientRect().bottom > list.getBoundingClientRect().top,
        );
        const top = button.getBoundingClientRect().top;
        button.focus({ preventScroll: true });
        button.click();
        await new Promise(requestAnimationFrame);
        return [list.scrollTop, top, button.getBoundingClientRect().top];
      });
      assert.ok(places[0] > 0);
      assert.equal(places[1], places[2]);
    });

    it("fits the board and the explanation on a phone", async () => {
      for (const [width, height] of [
        [375, 667],
        [390, 844],
        [667, 375],
        [844, 390],
      ]) {
        await open("game=1&ply=7", width, height);
        for (const selector of [".board", ".now p", ".line.better"]) {
          const box = await page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
          assert.ok(box.bottom <= height && box.right <= width, `${selector}, ${width} wide`);
        }
      }
    });

    it("has thrown nothing", () => assert.deepEqual(failures, []));
  });
}
