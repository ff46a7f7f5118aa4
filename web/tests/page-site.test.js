// Drives dist/site from a folder of a plain server, which sends no special headers and then goes offline.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { it } from "node:test";
import { checkMigration } from "./version-1.js";
import { BROWSERS, Visitor, launch } from "./visitor.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png" };
const BACK_RANK = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1";

/** It sends the second half of the engine only after `finish` is called. */
async function serve() {
  const site = {};
  const finished = new Promise((resolve) => (site.finish = resolve));
  const server = createServer(async (request, response) => {
    const name = /^\/chess\/([\w.-]*)$/.exec(request.url)?.[1] ?? "missing";
    const bytes = await readFile(new URL(`../../dist/site/${name || "index.html"}`, import.meta.url)).catch(() => null);
    if (!bytes) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name || "index.html")] ?? "application/octet-stream" });
    const half = bytes.length >> 1;
    response.write(bytes.subarray(0, half));
    if (name.endsWith(".bin")) await finished;
    response.end(bytes.subarray(half));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${server.address().port}/chess/`;
  site.close = () => server.close().closeAllConnections();
  return site;
}

async function useEveryView(me) {
  await me.tab("review");
  await me.enter("effort", "0.15");
  await me.tab("play");
  await me.newGame({ start: "fen", fen: BACK_RANK, level: "2400" }, "Level, clock, side…");
  await me.hear(/level 2400/);
  await me.type("Rd7");
  await me.hear(/Rokade plays 1/);
  await me.click("Resign");
  await me.click("Review this game");
  await me.read(".errors", /1\. Rd7\?\?/);
  await me.tab("puzzles");
  await me.hear(/The game went 1\. Rd7/);
  await me.tab("analyse");
  await me.read(".found p");
}

for (const name of BROWSERS) {
  it(`the site in ${name} shows the board before its engine, and then every view`, async (test) => {
    const [site, browser] = [await serve(), await launch(name)];
    test.after(() => {
      site.close();
      return browser.close();
    });
    const me = await Visitor.open(browser, { url: site.url });
    await me.count("piece:not(.ghost)", 32);
    await me.until(() => document.querySelector("#download progress")?.position > 0.2);
    site.finish();
    await me.until(async () => Boolean((await navigator.serviceWorker.ready) && (await caches.match("."))));
    if (name === "chrome") {
      const { errors } = await (await me.page.createCDPSession()).send("Page.getAppManifest");
      assert.deepEqual(errors, []);
    }
    // WebKit is driven in a private window, whose cache does not outlast a reload.
    if (name !== "webkit") site.close();
    await me.page.reload();
    await useEveryView(me);
    await checkMigration(me);
    assert.deepEqual(me.failures, []);
  });
}
