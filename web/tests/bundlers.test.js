// Uses the installed npm package in Chromium, from a project that Vite builds or serves.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, it } from "node:test";

import { createServer, preview } from "vite";

import { project, source } from "./installed.js";
import { launch } from "./visitor.js";

/** The forms that docs/web.md gives. Each sends `isready`, and keeps the answer or the error. */
const FILES = {
  "index.html": '<!doctype html><script type="module" src="/main.js"></script>',
  "own.js": `import { createEngine } from "rokade";
    const engine = createEngine((line) => postMessage(line));
    onmessage = ({ data }) => engine.then((engine) => engine.send(data), reportError);`,
  "main.js": `import { createEngine } from "rokade";
    const ask = (worker) => new Promise((resolve) => {
      worker.onmessage = worker.onerror = (event) => resolve(event.data ?? event.message ?? "no script");
      worker.postMessage("isready");
    });
    globalThis.answers = Promise.all([
      ask(new Worker(new URL("rokade/worker.js", import.meta.url))),
      ask(new Worker(new URL("rokade/worker.js", import.meta.url), { type: "module" })),
      ask(new Worker(new URL("./own.js", import.meta.url), { type: "module" })),
      new Promise((resolve) => createEngine(resolve).then((engine) => engine.send("isready"), (error) => resolve(error.message))),
    ]);`,
};
const LOOPBACK = { host: "127.0.0.1", port: 0 };
let browser;

before(async () => {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(project, name), text);
  browser = await launch("chrome");
});
after(() => browser?.close());

async function assertAllAnswer(server) {
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.httpServer.address().port}/`);
    assert.deepEqual(await page.evaluate(() => globalThis.answers), Array(4).fill("readyok"));
  } finally {
    await page.close();
    await server.close();
  }
}

it("runs on Vite's development server", async () => {
  const server = await createServer({ root: project, logLevel: "warn", server: LOOPBACK });
  await assertAllAnswer(await server.listen());
});

it("runs after Vite's build, in a folder of the server", async () => {
  // The server above has set NODE_ENV in this process.
  const env = { ...process.env, NODE_ENV: "production" };
  execFileSync(source("web/node_modules/.bin/vite"), ["build", "--base", "/chess/"], { cwd: project, env });
  await assertAllAnswer(await preview({ root: project, base: "/chess/", preview: LOOPBACK }));
});
