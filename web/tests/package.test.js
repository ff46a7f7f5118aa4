// Uses the installed npm package from Node, and its Worker from Chromium and Firefox. ROKADE names
// the native program that it must agree with.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, project, source, version } from "./installed.js";
import { launch } from "./visitor.js";

const native = (...args) =>
  execFileSync(process.env.ROKADE ?? source("target/debug/rokade"), args, { encoding: "utf8" });
const COMMAND = join(project, "node_modules/.bin/rokade");
const command = (args, input) => spawnSync(COMMAND, args, { input, encoding: "utf8" });
const OPERA = source("examples/opera.pgn");

writeFileSync(join(project, "user.js"), 'export * from "rokade";');
const rokade = await import(pathToFileURL(join(project, "user.js")));

/**
 * Interrupts a search of the engine that `start(onLine)` gives, and repeats it. It runs in browsers
 * too, so it uses nothing from this file.
 */
async function interrupt(start) {
  const lines = [];
  let listener;
  const send = await start((line) => listener(line));
  const ask = (commands, pattern) =>
    new Promise((resolve) => {
      listener = (line) => lines.push(line) && pattern.test(line) && resolve(line);
      send(commands);
    });
  const nodes = (line) => Number(line.match(/ nodes (\d+)/)[1]);
  // A kept table saves nodes for certain only well below the depth that filled it.
  const shallow = /^info depth 8 .* pv /;
  await ask("go infinite", /^info depth 13 .* pv /);
  const first = nodes(lines.find((line) => shallow.test(line)));
  await ask("isready", /^readyok$/);
  const hasMovedEarly = lines.some((line) => line.startsWith("bestmove"));
  const move = await ask("stop", /^bestmove/);
  const again = nodes(await ask("go infinite", shallow));
  await ask("quit", /^bestmove/);
  return { first, again, hasMovedEarly, move };
}

function assertInterrupted({ first, again, hasMovedEarly, move }) {
  assert.ok(!hasMovedEarly);
  assert.match(move, /^bestmove [a-h][12][a-h][34]/);
  assert.ok(again < first, `the hash table is kept: ${first} nodes, and then ${again}`);
}

/** The lines of an engine that is sent `commands` and closed. */
async function answers(commands) {
  const lines = [];
  const engine = await rokade.createEngine((line) => lines.push(line));
  engine.send(commands);
  engine.close();
  await engine.finished;
  return lines.join("\n");
}

describe("the command", () => {
  it("searches the native tree", () => {
    const [ours, theirs] = [command(["bench", "10"]).stdout, native("bench", "10")];
    const counts = (text) => text.replace(/^tier .*/, "").replace(/\d+ nps/, "");
    assert.match(ours, /^tier simd128\n/);
    assert.equal(counts(ours), counts(theirs));
  });

  it("reads a script of any line ends and code page, and outlasts a line past the limit", () => {
    const script = `setoption name Bj\xf8rn\r\n${"x".repeat(6 << 20)}\nisready\rgo depth 2`;
    const { stdout, stderr, status } = command([], Buffer.from(script, "latin1"));
    assert.match(stdout, /Bjørn.*\ninfo string .*\nreadyok\n(info .*\n)+bestmove .*\n$/);
    assert.deepEqual([stderr, status], ["", 0]);
  });

  it("reads UTF-16 that comes in several pieces", () => {
    const little = Buffer.from(`\ufeffsetoption name Bjørn\r\n${"\r\n".repeat(1 << 16)}isready\r\n`, "utf16le");
    for (const script of [little, Buffer.from(little).swap16()]) {
      assert.match(command([], script).stdout, /^.*Bjørn.*\nreadyok\n$/);
    }
  });

  it("writes the native review", () => {
    const [file, flags] = [join(project, "review.json"), ["--nodes", "500", "--player", "Morphy"]];
    const pgn = native("review", OPERA, ...flags, "--json", file);
    const ours = JSON.parse(command(["review", "-", ...flags], readFileSync(OPERA)).stdout);
    assert.deepEqual(ours, { ...JSON.parse(readFileSync(file, "utf8")), pgn, puzzles: "", notes: [] });
  });

  it("fails if its output is not written whole", () => {
    const review = `review "${OPERA}" --nodes 1`;
    // The limit on a file's size lets the first part through, as a disk that fills up does.
    const cases = [`${review} >cut.json`, `${review} >/dev/full`, "--version >/dev/full", "<<<uci >/dev/full"];
    for (const rest of cases) {
      const script = `ulimit -f 1; "${COMMAND}" ${rest}`;
      const { stderr, status } = spawnSync("bash", ["-c", script], { cwd: project, encoding: "utf8" });
      assert.match(stderr, /^rokade: standard output: (ENOSPC|EFBIG).*\n$/, rest);
      assert.equal(status, 1, rest);
    }
  });

  it("fails if a review's pipe is closed, but not if a GUI closes its own", async () => {
    const status = async (args, input) => {
      const child = spawn(COMMAND, args);
      child.stdout.destroy();
      child.stdin.end(input);
      return (await once(child, "exit"))[0];
    };
    assert.equal(await status(["review", "-", "--nodes", "1"], "1. e4 *"), 1);
    assert.equal(await status([], "uci\n"), 0);
  });

  it("names its version, and what it cannot do", () => {
    assert.equal(command(["--version"]).stdout, `rokade ${version}\n`);
    const { stderr, status } = command(["paly"]);
    assert.match(stderr, /"paly" is no command/);
    assert.equal(status, 1);
  });
});

describe("an engine in Node", () => {
  it("hears isready, stop and quit during a search", async () => {
    let engine;
    const start = async (onLine) => (engine = await rokade.createEngine(onLine)).send.bind(engine);
    assertInterrupted(await interrupt(start));
    await engine.finished;
  });

  for (const [job, end] of [
    ["go mate 30", /^bestmove/],
    ["go perft 12", /perft was stopped/],
    ["bench 60", /bench was stopped/],
    ["setoption name Skill Level value 15\ngo infinite", /^bestmove/],
    ["position fen 7k/8/8/8/8/8/8/KBN5 w\ngo infinite", /^bestmove/],
  ]) {
    it(`stops ${job.replace("\n", ", ")}`, async () => {
      const lines = [];
      const engine = await rokade.createEngine((line) => lines.push(line));
      engine.send(job);
      // The timer fires only if the job gives the thread back.
      setTimeout(() => engine.send("quit"), 100);
      await engine.finished;
      assert.match(lines.at(-1), end);
    });
  }

  it("offers only options that work, and refuses a table that cannot fit", async () => {
    const text = await answers("uci\nsetoption name Hash value 4096\ngo depth 2");
    assert.match(text, /name Ponder /);
    assert.match(text, /name Threads type spin default 1 min 1 max 1\n/);
    assert.doesNotMatch(text, /File|Syzygy/);
    assert.match(text, /info string Hash .*2047.*\nbestmove/s);
  });

  it("plays other games at a level in each process", () => {
    const script = `setoption name Skill Level value 0\n${"ucinewgame\ngo nodes 50\n".repeat(14)}`;
    const moves = () => command([], script).stdout.match(/^bestmove \w+/gm);
    assert.notDeepEqual(moves(), moves());
  });
});

describe("a review", () => {
  const GAMES = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n1. e4 Ke3 *\n\n1. Ke2 *\n";

  it("reports its progress, and what was wrong with each game", async () => {
    const events = [];
    const review = await rokade.review(GAMES, { nodes: 500, onProgress: (event) => events.push(event) });
    assert.equal(review.games[0].plies[6].error.mark, "??");
    assert.deepEqual(events.at(-1), { done: 8, total: 8, game: review.games[1] });
    assert.deepEqual(review.notes.map((note) => [note.game, note.is_reviewed]), [[2, true], [3, false]]);
  });

  it("names the code page that it reads a file in", async () => {
    const { notes } = await rokade.review(Buffer.from("1. e4\n{Sjöberg} *", "latin1"), { nodes: 1 });
    assert.match(notes[0].text, /^line 2 is not UTF-8.*windows-1252/);
  });

  it("is cancelled in the middle of a search, and the next one is whole", async () => {
    const whole = await rokade.review(GAMES, { nodes: 500 });
    const endless = rokade.review(GAMES, { nodes: 1e9, signal: AbortSignal.timeout(100) });
    await assert.rejects(endless, { name: "TimeoutError" });
    assert.deepEqual(await rokade.review(GAMES, { nodes: 500 }), whole);
  });

  it("takes a buffer or any view of one, and nothing else", async () => {
    const { buffer } = new TextEncoder().encode("1. d4 *\n1. e4 *");
    const count = async (pgn) => (await rokade.review(pgn, { nodes: 1 })).games.length;
    assert.deepEqual([await count(buffer), await count(new DataView(buffer, 8))], [2, 1]);
    await assert.rejects(count(new Blob([buffer])), { name: "TypeError", message: /given: Blob/ });
  });

  it("takes a panic as fatal, with its message", () => {
    // The module panics if it finds no clock, so the clock is hidden from it alone.
    const script = `import { review } from "rokade";
      const clock = performance;
      const get = () => (new Error().stack.includes("__wbg_performance") ? undefined : clock);
      Object.defineProperty(globalThis, "performance", { get });
      for (const game of ["1. e4 *", "1. d4 *"]) {
        await review(game, { nodes: 1 }).catch((error) => console.log(error.name, error.message));
      }`;
    const { stdout } = spawnSync("node", ["--input-type=module"], { cwd: project, input: script, encoding: "utf8" });
    assert.equal(stdout.match(/^RuntimeError panicked at /gm)?.length, 2, stdout);
  });

  it("names the cause of a refusal", async () => {
    await assert.rejects(rokade.review("hello"), /no game that can be read.*"hello"/);
    await assert.rejects(rokade.review(GAMES, { player: "Ann" }), /no game has a player named "Ann"/);
    await assert.rejects(rokade.review(GAMES, { nodes: 0 }), /nodes must be from 1/);
  });
});

const NODE_TYPES = ["--typeRoots", source("web/node_modules/@types"), "--types", "node"];

for (const [place, libraries, signal] of [
  ["a browser", ["--lib", "es2022,dom"], "AbortSignal.abort()"],
  ["Node", ["--lib", "es2022", ...NODE_TYPES], "AbortSignal.abort()"],
  ["neither", ["--lib", "es2022"], "undefined"],
]) {
  it(`has types that a strict project for ${place} accepts`, () => {
    const program = `import { type Review, createEngine, review } from "rokade";
      (await createEngine((line) => line.trim())).send("uci");
      const result: Review = await review("1. e4 *", { onProgress: ({ done }) => done.toFixed() });
      await review(new ArrayBuffer(0), { signal: ${signal} });
      // @ts-expect-error A ply may have no error.
      result.games[0].plies[0].error.text;`;
    writeFileSync(join(project, "typed.ts"), program);
    const flags = ["--strict", "--noEmit", "--skipDefaultLibCheck", "--module", "nodenext", ...libraries, "typed.ts"];
    const { stdout, status } = spawnSync(source("web/node_modules/.bin/tsc"), flags, { cwd: project, encoding: "utf8" });
    assert.deepEqual([stdout, status], ["", 0]);
  });
}

/** Starts the Worker from its script's text, as a page on file:// must. It runs in the browser. */
async function startFromFile(onLine) {
  const worker = new Worker(URL.createObjectURL(new Blob([globalThis.workerScript])));
  worker.onmessage = (event) => onLine(event.data);
  worker.postMessage({ wasm: await document.querySelector("input").files[0].arrayBuffer() });
  return (commands) => worker.postMessage(commands);
}

/** Starts the Worker by its address. It runs in the browser. */
function startFromServer(onLine) {
  const worker = new Worker("worker.js");
  worker.onmessage = (event) => onLine(event.data);
  return (commands) => worker.postMessage(commands);
}

for (const name of ["chrome", "firefox"]) {
  describe(`the package in ${name}`, () => {
    const TYPES = { js: "text/javascript", wasm: "application/wasm", html: "text/html" };
    const server = createServer(({ url }, response) => {
      const type = TYPES[url.split(".").at(-1)];
      response.writeHead(type ? 200 : 404, { "content-type": type ?? "text/plain" });
      response.end(type && readFileSync(join(folder, url)));
    });
    let browser, page;

    before(async () => {
      const script = JSON.stringify(readFileSync(join(folder, "worker.js"), "utf8"));
      const html = `<meta charset="utf-8"><input type="file"><script>workerScript = ${script}</script>`;
      writeFileSync(join(folder, "test.html"), html);
      await once(server.listen(0, "127.0.0.1"), "listening");
      browser = await launch(name);
      page = await browser.newPage();
    });
    after(async () => {
      await browser?.close();
      server.close();
    });

    it("is interrupted on file://", async () => {
      await page.goto(pathToFileURL(join(folder, "test.html")).href);
      await (await page.$("input")).uploadFile(join(folder, "rokade.wasm"));
      assertInterrupted(await page.evaluate(`(${interrupt})(${startFromFile})`));
    });

    it("says so if the server answers with a page in place of the module", async () => {
      await page.goto(`http://127.0.0.1:${server.address().port}/test.html`);
      const start = () =>
        new Promise((resolve) => {
          const worker = new Worker("worker.js");
          worker.onerror = (event) => resolve(event.message);
          worker.postMessage({ wasm: location.href });
        });
      assert.match(await page.evaluate(start), /test\.html, but the server answered with an HTML page/);
    });

    it("is interrupted on a server without special headers, and reviews", async () => {
      await page.goto(`http://127.0.0.1:${server.address().port}/test.html`);
      assert.equal(await page.evaluate(() => crossOriginIsolated), false);
      assertInterrupted(await page.evaluate(`(${interrupt})(${startFromServer})`));
      const review = async () => (await import("/browser.js")).review("1. f3 e5 2. g4 Qh4# 0-1", { nodes: 500 });
      assert.equal((await page.evaluate(review)).games[0].plies[3].error.mark, "??");
    });
  });
}
