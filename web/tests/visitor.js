// A person at dist/rokade.html, who has a mouse, a keyboard or a finger. CHROMIUM and FIREFOX name
// the browsers, if PATH has no `chromium` or `firefox-esr`.

import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";

export const PAGE = new URL("../../dist/rokade.html", import.meta.url).href;
const TIMEOUT = Number(process.env.PAGE_TIMEOUT ?? 300_000);
const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
const BROWSERS = {
  chrome: [process.env.CHROMIUM ?? "chromium", CHROMIUM_FLAGS],
  firefox: [process.env.FIREFOX ?? "firefox-esr", []],
};
/** The view that is shown. */
const VIEW = "main > section:not([hidden])";

export function launch(browser) {
  const [program, args] = BROWSERS[browser];
  const executablePath = execFileSync("which", [program], { encoding: "utf8" }).trim();
  return puppeteer.launch({ browser, executablePath, args, timeout: TIMEOUT, protocolTimeout: TIMEOUT });
}

export class Visitor {
  /** What the page has thrown. */
  failures = [];

  /** Opens the page in a new tab. `prepare` runs there before the page's own script. */
  static async open(browser, { viewport = { width: 1280, height: 800 }, address = "", prepare } = {}) {
    const visitor = Object.assign(new Visitor(), { page: await browser.newPage() });
    visitor.page.setDefaultTimeout(TIMEOUT);
    visitor.page.on("pageerror", (error) => visitor.failures.push(error));
    await visitor.page.setViewport(viewport);
    if (prepare) await visitor.page.evaluateOnNewDocument(prepare);
    await visitor.page.goto(PAGE + address);
    return visitor;
  }

  /** Waits until the text of what `selector` finds in the view matches, and returns that text. */
  async read(selector, pattern = /./) {
    const matching = (view, selector, source) => {
      const roots = [document.querySelector(view), document.querySelector(`${view} #viewer`)?.shadowRoot];
      const nodes = [...roots, document.querySelector("dialog"), document.getElementById("notices")]
        .flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])])
        .filter((node) => node.checkVisibility());
      return nodes.map((node) => node.value || node.textContent).find((text) => RegExp(source, "s").test(text));
    };
    const text = await this.page.waitForFunction(matching, { polling: 25 }, VIEW, selector, pattern.source);
    return text.jsonValue();
  }

  /** Waits for the coach to say something that matches. */
  hear(pattern) {
    return this.read(".voice", pattern);
  }

  /** Waits for the control with this name, in a dialog or else in the view. */
  control(name) {
    const find = (view, name) => {
      const root = document.querySelector("dialog") ?? document.querySelector(view);
      return [...root.querySelectorAll(`[name="${name}"]`)].find((node) => node.checkVisibility());
    };
    return this.page.waitForFunction(find, { polling: 25 }, VIEW, name);
  }

  async click(name) {
    await (await this.control(name)).click();
  }

  /** Puts `value` in a field, as pasting or choosing it would. */
  async enter(name, value) {
    const set = (field, value) => {
      (field.type === "radio" ? field.form.elements[field.name] : field).value = value;
      for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    };
    await (await this.control(name)).evaluate(set, value);
  }

  async type(line) {
    await (await this.control("move")).type(`${line}\n`);
  }

  async tab(name) {
    await this.page.click(`#tabs a[href="#${name}"]`);
    await this.page.waitForSelector(`#${name}-view:not([hidden])`);
  }

  /** Sets up a game with the form. */
  async newGame(fields) {
    await this.click("New game");
    for (const [name, value] of Object.entries(fields)) await this.enter(name, value);
    await this.click("Start");
  }

  /** Where the pieces stand, as a screen reader says it. */
  position() {
    return this.page.$eval(`${VIEW} .surface`, (board) => board.getAttribute("aria-label"));
  }

  /** The middle of a square on the screen. */
  point(square) {
    const find = (board, square) => {
      const { left, top, width } = board.getBoundingClientRect();
      const [file, rank] = [square.charCodeAt(0) - 97, square[1] - 1];
      const [x, y] = board.closest(".orientation-black") ? [7 - file, rank] : [file, 7 - rank];
      return [left + ((x + 0.5) * width) / 8, top + ((y + 0.5) * width) / 8];
    };
    return this.page.$eval(`${VIEW} cg-board`, find, square);
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.point(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.point(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  async tap(...squares) {
    const hasTouch = this.page.viewport().hasTouch;
    for (const square of squares) {
      const point = await this.point(square);
      await (hasTouch ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point));
    }
  }

  /** Drops a file with this text on the page. */
  drop(name, text) {
    const drop = (name, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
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
        URL.createObjectURL = (blob) => resolve(blob.text());
      });
    });
    await this.click(name);
    return this.page.evaluate(() => window.saved);
  }

  /** The stored records of a kind. */
  stored(kind) {
    const read = (prefix) =>
      Object.entries(localStorage).flatMap(([key, text]) => (key.startsWith(prefix) ? [JSON.parse(text)] : []));
    return this.page.evaluate(read, `rokade:${kind}:`);
  }
}
