// Drives the page of a real review in Chromium and in Firefox. ROKADE names the program. CHROMIUM
// and FIREFOX name the browsers, if PATH has no `chromium` or `firefox-esr`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const SHUFFLE = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 d4 d5 e4 e5 f4 f5";
const GAMES = `[White "Ann"]
[Black "<b>Bo"]
[Date "2024.03.01"]

1. e4 e5 2. Bc4 $14 {[%clk 0:04:59]} (2. f4!? {<i>bold} exf4 (2... d5)) Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1

[White "Ann"]
[Black "أحمد"]

${SHUFFLE} g4 g5 h4 h5 ${"Ra2 Ra7 Ra1 Ra8 ".repeat(16)} 1-0
`;
const TIMEOUT = 300_000;
const BROWSERS = [
  {
    browser: "chrome",
    program: process.env.CHROMIUM ?? "chromium",
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  { browser: "firefox", program: process.env.FIREFOX ?? "firefox-esr", args: [] },
];

const folder = mkdtempSync(join(tmpdir(), "rokade-page-"));
const file = join(folder, "review.html");
const rokade =
  process.env.ROKADE ?? fileURLToPath(new URL("../../target/debug/rokade", import.meta.url));
execFileSync(rokade, ["review", "-", "--nodes", "300", "--player", "Ann", "--html", file], {
  input: GAMES,
  stdio: "pipe",
});
after(() => rmSync(folder, { recursive: true }));

for (const { browser: name, program, args } of BROWSERS) {
  describe(name, () => {
    let browser;
    let page;
    const failures = [];
    const text = (selector) => page.$eval(selector, (node) => node.textContent);
    const open = async (address, width = 1100, height = 800) => {
      await page.setViewport({ width, height });
      await page.goto("about:blank");
      await page.goto(`${pathToFileURL(file)}#${address}`);
    };

    before(async () => {
      const executablePath = execFileSync("which", [program], { encoding: "utf8" }).trim();
      browser = await puppeteer.launch({ browser: name, executablePath, args, timeout: TIMEOUT });
      page = await browser.newPage();
      page.setDefaultTimeout(TIMEOUT);
      page.on("pageerror", (error) => failures.push(error));
    });
    after(() => browser?.close());

    it("draws each arrow from a piece of the side to move", async () => {
      await open("game=1");
      const kinds = new Set();
      for (let ply = 0; ply <= 8; ply++) {
        const label = await page.$eval("#board", (board) => board.getAttribute("aria-label"));
        const [placement, side] = label.split(" ").slice(2);
        const ranks = placement.replace(/\d/g, (count) => ".".repeat(count)).split("/");
        const arrows = await page.$$eval(".arrow", (all) =>
          all.map((arrow) => [arrow.classList[1], arrow.dataset.move]),
        );
        for (const [kind, move] of arrows) {
          const piece = ranks[8 - move[1]]["abcdefgh".indexOf(move[0])];
          assert.match(piece, side === "w" ? /[A-Z]/ : /[a-z]/, `${move} in ${label}`);
          kinds.add(kind);
        }
        await page.keyboard.press("ArrowRight");
      }
      assert.deepEqual([...kinds].sort(), ["better", "refutation"]);
    });

    it("shows 1-0 from left to right after an Arabic name", async () => {
      await open("game=2");
      const [dash, one, zero] = await page.$eval("#title", ({ firstChild: title }) =>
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
      assert.match(await text("#about"), /2024\.03\.01.*Bishop's Opening/);
      assert.match(await text("#near"), /4:59/);
      assert.match(await text("#far"), /<b>Bo/);
      assert.match(await text("#now"), /Bc4.* \+=.*<i>bold.*2\. f4!\?exf4.*2\.\.\. d5/);
    });

    it("gives a line its own score and a way back", async () => {
      await open("game=1&ply=7");
      const score = await text(".score");
      await page.click(".line.better button");
      assert.equal(await text(".score"), "mate in 1");
      assert.equal(await page.$eval(".arrow", (arrow) => arrow.dataset.move), "h5f7");
      await page.click("#leave");
      assert.equal(await text(".score"), score);
    });

    it("keeps each side's errors apart", async () => {
      await open("game=1");
      assert.match(await text("#errors > :first-child"), /Ann.*4\. d3\?\?/);
      assert.doesNotMatch(await text("#errors > :first-child"), /Nf6\?\?/);
    });

    it("has the list and the board agree after Back", async () => {
      await open("game=1&ply=6");
      await page.select("#games", "2");
      assert.match(await text("#title"), /1-0/);
      await page.evaluate(() => history.back());
      await page.waitForFunction(() => document.title.endsWith("0-1"));
      assert.equal(await page.$eval("#games", (list) => list.value), "1");
      assert.match(await text("#now b"), /3\.\.\. Nf6/);
    });

    it("leads from the report to its positions", async () => {
      await open("game=2");
      const link = "#report button::-p-text(in game)";
      const [, move, number] = (await text(link)).match(/(.*) in game (\d)/);
      await page.click(link);
      assert.ok((await text("#now b")).startsWith(move));
      assert.equal(await page.$eval("#games", (list) => list.value), number);
    });

    it("leaves a move that is clicked under the pointer", async () => {
      await open("game=2&ply=999", 800, 800);
      const places = await page.$eval("#moves", (list) => {
        const button = [...list.children].find((move) => move.offsetTop >= list.scrollTop);
        const top = button.getBoundingClientRect().top;
        button.click();
        return [list.scrollTop, top, button.getBoundingClientRect().top];
      });
      assert.ok(places[0] > 0);
      assert.equal(places[1], places[2]);
    });

    it("fits the board and the explanation on a phone", async () => {
      for (const [width, height] of [[375, 667], [390, 844], [667, 375], [844, 390]]) {
        await open("game=1&ply=7", width, height);
        for (const selector of ["#board", "#now p", ".line.better"]) {
          const box = await page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
          assert.ok(box.bottom <= height && box.right <= width, `${selector}, ${width} wide`);
        }
      }
    });

    it("has thrown nothing", () => assert.deepEqual(failures, []));
  });
}
