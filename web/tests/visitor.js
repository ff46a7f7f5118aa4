// A person at the page, who has a mouse, a keyboard or a finger. CHROMIUM and FIREFOX name the
// browsers, if PATH has no `chromium` or `firefox-esr`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { launchWebKit } from "./webkit.js";

export const PAGE = new URL("../../dist/rokade.html", import.meta.url).href;
/** The browsers that run the tests which are for every one. */
export const BROWSERS = process.env.BROWSERS?.split(",") ?? ["chrome", "firefox", "webkit"];
export const PHONE = { width: 375, height: 667, hasTouch: true, isMobile: true };
const TIMEOUT = Number(process.env.PAGE_TIMEOUT ?? 300_000);
const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  // No test may reach another host.
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
const PROGRAMS = {
  chrome: [process.env.CHROMIUM ?? "chromium", CHROMIUM_FLAGS],
  firefox: [process.env.FIREFOX ?? "firefox-esr", []],
};
/** The view that is shown. */
const VIEW = "main > section";

export function launch(browser) {
  if (browser === "webkit") return launchWebKit(TIMEOUT);
  const [program, args] = PROGRAMS[browser];
  const executablePath = execFileSync("which", [program], { encoding: "utf8" }).trim();
  return puppeteer.launch({ browser, executablePath, args, timeout: TIMEOUT, protocolTimeout: TIMEOUT });
}

/** Puppeteer also turns the screen, for which Firefox 140 has no command. */
export async function resize(page, viewport) {
  try {
    await page.setViewport(viewport);
  } catch (error) {
    if (!error.message.includes("unknown command emulation.setScreenOrientationOverride")) throw error;
    await page.mainFrame().browsingContext.setViewport({ viewport: { width: viewport.width, height: viewport.height } });
  }
}

/** Runs `work` in a profile of `browser` that has stored nothing. */
export async function afresh(browser, options, work) {
  const context = await browser.createBrowserContext();
  const me = await Visitor.open(context, options);
  await work(me, context);
  assert.deepEqual(me.failures, []);
  await context.close();
}

/** Keeps a visible control as `window.control`, and returns its middle if nothing covers that. It runs in the page. */
function aim(view, selector) {
  const roots = document.querySelector("dialog[open]") ? ["dialog"] : [view, "#undo", "#tabs"];
  const all = roots.flatMap((root) => [...document.querySelectorAll(`${root} ${selector}`)]);
  const control = (window.control = all.find((node) => node.checkVisibility()));
  if (!control) return undefined;
  const middle = () => {
    const { left, top, width, height } = control.getBoundingClientRect();
    const point = [left + width / 2, top + height / 2];
    return control.contains(document.elementFromPoint(...point)) && point;
  };
  if (!middle()) control.scrollIntoView({ block: "center" });
  window.isHit = false;
  document.documentElement.onclick = (event) =>
    void (window.isHit ||= event.composedPath().some((node) => node.matches?.(selector)));
  return middle();
}

export class Visitor {
  /** What the page has thrown. */
  failures = [];

  /** Opens the page in a new tab. `prepare` runs there before the page's own script. */
  static async open(browser, { viewport = { width: 1280, height: 800 }, url = PAGE, address = "", prepare } = {}) {
    const visitor = Object.assign(new Visitor(), { page: await browser.newPage(), hasTouch: viewport.hasTouch });
    visitor.page.setDefaultTimeout?.(TIMEOUT);
    visitor.page.on("pageerror", (error) => visitor.failures.push(error));
    await resize(visitor.page, viewport);
    if (prepare) await visitor.page.evaluateOnNewDocument(prepare);
    await visitor.page.goto(url + address);
    return visitor;
  }

  /** Waits until `look` finds something, and returns that. */
  async await(look, what) {
    for (const deadline = Date.now() + TIMEOUT; Date.now() < deadline; await sleep(30)) {
      const found = await look();
      if (found) return found;
    }
    throw new Error(
      `Waited in vain for ${what} in:\n${await this.page.evaluate(() => document.body.innerText.replace(/\s+/g, " "))}`,
    );
  }

  /** The same for a function that runs in the page. */
  until(look, ...args) {
    return this.await(() => this.page.evaluate(look, ...args), args.join(" ") || look);
  }

  /** The texts of what `selector` finds in the view, a dialog or a notice. */
  texts(selector) {
    const find = (view, selector) => {
      const roots = [view, "dialog", "#notices", "#undo"].map((root) => document.querySelector(root));
      return roots
        .flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])])
        .filter((node) => node.checkVisibility())
        .map((node) => String(node.value || node.textContent));
    };
    return this.page.evaluate(find, VIEW, selector);
  }

  /** Waits until one of those texts matches, and returns it. */
  read(selector, pattern = /./) {
    const matching = async () => (await this.texts(selector)).find((text) => RegExp(pattern, "s").test(text));
    return this.await(matching, `${pattern} in ${selector}`);
  }

  /** Waits until `selector` finds so many elements. */
  count(selector, count) {
    return this.await(async () => (await this.texts(selector)).length === count, `${count} of ${selector}`);
  }

  /** Waits for the coach to say something that matches. */
  hear(pattern) {
    return this.read(".voice", pattern);
  }

  /** Clicks the control with this name, and again if it was drawn anew under the pointer. */
  click(name, options) {
    return this.press(`[name="${name}"]`, options);
  }

  async press(selector, options) {
    do await this.page.mouse.click(...(await this.until(aim, VIEW, selector)), options);
    while (!(await this.page.evaluate(() => window.isHit)));
  }

  /** Puts `value` in a field, as pasting or choosing it would. */
  async enter(name, value) {
    const set = (value) => {
      const field = window.control;
      (field.type === "radio" ? field.form.elements[field.name] : field).value = value;
      for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    };
    await this.until(aim, VIEW, `[name="${name}"]`);
    await this.page.evaluate(set, value);
  }

  async type(line) {
    await this.until(aim, VIEW, '[name="move"]');
    await this.page.evaluate(() => window.control.focus());
    await this.page.keyboard.type(`${line}\n`);
  }

  async tab(name) {
    await this.press(`a[href="#${name}"]`);
    await this.until((name) => Boolean(document.getElementById(`${name}-view`)), name);
  }

  /** Sets up a game with the form. */
  async newGame(fields, button = "New game") {
    await this.click(button);
    await this.read("dialog h2, h2", /New game/);
    for (const [name, value] of Object.entries(fields)) await this.enter(name, value);
    await this.click("Start");
  }

  /** An attribute of the view's element that `selector` finds. */
  attribute(selector, name) {
    return this.page.evaluate(
      (selector, name) => document.querySelector(selector).getAttribute(name),
      `${VIEW} ${selector}`,
      name,
    );
  }

  /** Where the pieces stand, as a screen reader says it. */
  position() {
    return this.attribute(".surface", "aria-label");
  }

  /** The middle of a square on the screen. */
  point(square) {
    const find = (selector, square) => {
      const board = document.querySelector("dialog cg-board") ?? document.querySelector(selector);
      const { left, top, width } = board.getBoundingClientRect();
      const [file, rank] = [square.charCodeAt(0) - 97, square[1] - 1];
      const [x, y] = board.closest(".orientation-black") ? [7 - file, rank] : [file, 7 - rank];
      const isFree = width > 0 && document.querySelector("dialog") === board.closest("dialog");
      return isFree && [left + ((x + 0.5) * width) / 8, top + ((y + 0.5) * width) / 8];
    };
    return this.until(find, `${VIEW} cg-board`, square);
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.point(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.point(to)), { steps: 3 });
    // The board notices a drag in its next frame.
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await this.page.mouse.up();
  }

  async tap(...squares) {
    for (const square of squares) {
      const point = await this.point(square);
      await (this.hasTouch ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point));
    }
  }

  /** Drops a file with this text on the page. */
  drop(name, text) {
    const drop = (name, text) => {
      const dataTransfer = { files: [new File([text], name)] };
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    };
    return this.page.evaluate(drop, name, text);
  }

  /** Clicks a button that saves a file, and returns that file's text. */
  async download(name) {
    await this.page.evaluate(() => {
      window.saved = new Promise((resolve) => {
        const { createObjectURL } = URL;
        HTMLAnchorElement.prototype.click = () => (URL.createObjectURL = createObjectURL);
        URL.createObjectURL = (blob) => (blob.type.includes("script") ? createObjectURL(blob) : resolve(blob.text()));
      });
    });
    await this.click(name);
    return this.page.evaluate(() => window.saved);
  }

  /** The records of one of the database's stores. With `clears`, they are then removed. */
  stored(name, { clears = false } = {}) {
    const read = async (name, clears) => {
      const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await answer(indexedDB.open("rokade"));
      const store = database.transaction(name, "readwrite").objectStore(name);
      const records = await answer(store.getAll());
      if (clears) await answer(store.clear());
      database.close();
      return JSON.stringify(records);
    };
    return this.page.evaluate(read, name, clears).then(JSON.parse);
  }
}
