// Getting games from Lichess and chess.com. A mock on loopback answers in their place, as their
// documentation says that they do. The browser can reach no other host.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, it } from "node:test";
import { Visitor, launch } from "./visitor.js";

const START = Date.UTC(2025, 0, 15);
const MONTH = 31 * 86_400_000;
const pgnOf = (black) => `[White "Ann"]\n[Black "${black}"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n`;
const atLichess = (black, createdAt, status = "mate") => ({ createdAt, status, pgn: pgnOf(black) });
const atChessCom = (black, end, rules = "chess") => ({ end_time: end / 1000, rules, pgn: pgnOf(black) });

const lichess = [atLichess("Slow", START, "started"), atLichess("Bo", START + 1000), atLichess("Cy", START + 2000)];
const months = {
  "2025/01": [atChessCom("Old", START)],
  "2025/02": Array.from({ length: 18 }, (_, index) => atChessCom(`Feb${index}`, START + MONTH + 1000 * index)),
  "2025/03": [
    atChessCom("Di", START + 2 * MONTH),
    atChessCom("Odd", START + 2 * MONTH, "bughouse"),
    atChessCom("Ed", START + 2 * MONTH),
  ],
};
const asked = [];

function answer({ pathname, searchParams }, accept) {
  const [, user, page] = /^\/(?:api\/games\/user|pub\/player)\/(\w+)(?:\/games\/(.*))?/.exec(pathname) ?? [];
  if (pathname === "/game/export/abcd1234") return [200, pgnOf("Linked")];
  if (user === "busy") return [429, ""];
  if (user === "cut") return [200, `${JSON.stringify(atLichess("Half", START))}\n{"createdAt`];
  if (user?.toLowerCase() !== "ann") return [404, "{}"];
  const archives = Object.keys(months).map((month) => `https://api.chess.com/pub/player/ann/games/${month}`);
  if (page) return [200, JSON.stringify(page === "archives" ? { archives } : { games: months[page] })];
  assert.deepEqual([accept, searchParams.get("pgnInJson")], ["application/x-ndjson", "true"]);
  const games = lichess.filter(({ createdAt }) => createdAt >= Number(searchParams.get("since"))).reverse();
  const lines = games.slice(0, searchParams.get("max") ?? Infinity).map((game) => `${JSON.stringify(game)}\n`);
  return [200, lines.join("")];
}

const mock = createServer(({ url, headers }, response) => {
  const [status, body] = answer(new URL(url, "http://127.0.0.1"), headers.accept);
  response.writeHead(status).end(body);
});
let browser, me;

before(async () => {
  await once(mock.listen(0, "127.0.0.1"), "listening");
  browser = await launch("chrome");
  me = await Visitor.open(browser, { address: "#review" });
  await me.enter("effort", "0.15");
  const client = await me.page.createCDPSession();
  await client.send("Fetch.enable", { patterns: [{ urlPattern: "https://*" }] });
  client.on("Fetch.requestPaused", async ({ requestId, request }) => {
    const { host, pathname, search } = new URL(request.url);
    asked.push(host + pathname + search);
    const headers = { accept: request.headers.Accept };
    const reply = await fetch(`http://127.0.0.1:${mock.address().port}${pathname}${search}`, { headers });
    const responseHeaders = [{ name: "Access-Control-Allow-Origin", value: "*" }];
    const body = Buffer.from(await reply.arrayBuffer()).toString("base64");
    await client.send("Fetch.fulfillRequest", { requestId, responseCode: reply.status, responseHeaders, body });
  });
});
after(() => {
  mock.close();
  return browser?.close();
});

async function get(site, user) {
  asked.length = 0;
  await me.tab("rules");
  await me.tab("games");
  await me.click("Get my games…");
  await me.enter("site", site);
  await me.enter("user", user);
  await me.click("Get");
}

it("gets the finished games from Lichess, and later only the new ones", async () => {
  await get("Lichess", "ann");
  await me.read(".outcome", /Imported: 2 games\.Review/);
  assert.match(asked.join(" "), /^lichess\.org\/api\/games\/user\/ann\?\S*max=20$/);
  lichess[0].status = "resign";
  lichess.push(atLichess("Fay", START + 3000));
  await get("Lichess", "Ann");
  await me.read(".outcome", /Imported: 2 games\.Review/);
  await get("Lichess", "ann");
  await me.read(".outcome", /Lichess has no new games of ann/);
  assert.match(asked[0], RegExp(`since=${START + 3001}$`));
  await me.click("Undo that");
  await me.count("li", 2);
  await get("Lichess", "ann");
  await me.click("Review the new games");
  await me.read(".report", /Report on .Ann.*2 games/);
});

it("pages through chess.com's months no further than it must", async () => {
  const pages = () => asked.map((url) => url.replace("api.chess.com/pub/player/ann/games/", ""));
  await get("chess.com", "Ann");
  await me.read(".outcome", /Imported: 20 games/);
  assert.deepEqual(pages(), ["archives", "2025/03", "2025/02"]);
  months["2025/04"] = [atChessCom("Gil", START + 3 * MONTH)];
  await get("chess.com", "ann");
  await me.read(".outcome", /Imported: 1 game\.Review/);
  assert.deepEqual(pages(), ["archives", "2025/04", "2025/03"]);
});

it("opens a game by its Lichess link", async () => {
  await me.tab("review");
  await me.click("Other reviews");
  await me.enter("pgn", "https://lichess.org/abcd1234WXYZ/black#3");
  await me.read("textarea", /\[Black "Linked"\]/);
  await me.tab("analyse");
  await me.click("Open");
  await me.enter("text", "lichess.org/abcd0000");
  await me.click("Open");
  await me.read(".cause", /Lichess has no such game/);
  await me.click("Cancel");
});

it("names each failure, keeps what has come, and rests after status 429", async () => {
  await get("Lichess", "cut");
  await me.read(".outcome", /Imported: 1 game\.Lichess has sent something that cannot be read/);
  // The minute must not end because the machine is busy.
  await me.page.evaluate((now) => void (Date.now = () => now), Date.now());
  for (const [site, user, cause, requests] of [
    ["chess.com", "nobody", /chess\.com has no user nobody/, 1],
    ["Lichess", "busy", /too many requests/, 1],
    ["Lichess", "ann", /too many requests/, 0],
  ]) {
    await get(site, user);
    await me.read(".cause", cause);
    assert.equal(asked.length, requests);
    await me.click("Cancel");
  }
  assert.deepEqual(me.failures, []);
});
