// Times the page in Chromium with little stored, and with 10,000 games and 1,000 reviews.
//
//   node web/tests/scale.js

import { OLD } from "./version-1.js";
import { Visitor, launch } from "./visitor.js";

const ROUNDS = 7;
const MOVES = "Nf3 {[%clk 0:10:00]} Nf6 {[%clk 0:10:00]} Ng1 {[%clk 0:10:00]} Ng8 {[%clk 0:10:00]} ".repeat(20);

/** Games of 80 plies with clocks, and reviews as long as those of such games. */
function backupOf(count) {
  const [{ json, retries }] = JSON.parse(OLD.session["rokade:memory:1:review"]).games;
  const games = Array.from({ length: count }, (_, index) => {
    const players = ["Ann", `Player ${index}`];
    const pgn = `[White "${players[0]}"]\n[Black "${players[1]}"]\n[Result "1-0"]\n\n${MOVES}1-0\n`;
    return { pgn, players, fen: null, date: "", result: "1-0", is_over: true, moves: 40, updated: index };
  });
  const reviewed = games.slice(0, count / 10);
  const reviews = reviewed.map(({ pgn }, id) => ({ id: `${id}`, json: json.padEnd(40_000), pgn, retries }));
  const batches = reviewed.map(({ pgn, players }, id) => {
    const parts = [{ key: `${id}`, number: 1, pgn, players, plies: 80, own: [true, true] }];
    return { id: `${id}`, updated: id, player: null, effort: 1, notes: [], parts };
  });
  const [puzzle] = JSON.parse(OLD.backup).puzzles;
  const puzzles = games.slice(0, 0.3 * count).map((_, index) => ({ ...puzzle, fen: `${index}` }));
  return JSON.stringify({ format: "rokade-page", version: 2, games, reviews, batches, puzzles });
}

/** The milliseconds from the page's start to its first game, and from each action to its next frame. */
async function measure() {
  const until = async (selector, start = performance.now()) => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(selector));
    return performance.now() - start;
  };
  const type = (text, selector) => {
    const box = document.querySelector("[name=search]");
    box.focus();
    box.value = text;
    box.dispatchEvent(new Event("input"));
    return until(selector);
  };
  const open = await until(".seat select", 0);
  location.hash = "review";
  const reviews = await until("#review-view li");
  location.hash = "games";
  const games = await until(".games li");
  const first = await type("ann zero", ".games li:only-child");
  const later = await type("nobody", ".games > p");
  return { open, reviews, games, "first search": first, "later search": later };
}

const browser = await launch("chrome");
const visitors = [];
for (const count of [10, 10_000]) {
  const me = await Visitor.open(await browser.createBrowserContext(), { address: "#games" });
  await me.drop("backup.json", backupOf(count).replaceAll("Player 0", "Zero"));
  await me.read(".outcome", /Imported/);
  visitors.push({ count, me, rounds: [] });
}
for (let round = 0; round < ROUNDS; round++) {
  for (const { me, rounds } of visitors) {
    await me.page.bringToFront();
    await me.tab("play");
    await me.page.reload();
    rounds.push(await me.page.evaluate(measure));
  }
}
const median = (values) => Math.round(values.sort((first, second) => first - second)[ROUNDS >> 1]);
const medians = (rounds) => Object.keys(rounds[0]).map((name) => [name, median(rounds.map((times) => times[name]))]);
console.table(Object.fromEntries(visitors.map(({ count, rounds }) => [count, Object.fromEntries(medians(rounds))])));
await browser.close();
