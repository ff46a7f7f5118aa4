// WebKitGTK behind as much of Puppeteer's interface as a visitor uses. It speaks classic WebDriver,
// and needs Debian's webkit2gtk-driver and xvfb.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const KEYS = { "\n": "\uE007", ArrowLeft: "\uE012" };
const ENVIRONMENT = { WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1", GTK_A11Y: "none" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function call(url, body, method = "POST") {
  const { value } = await (await fetch(url, { method, body: body && JSON.stringify(body) })).json();
  if (value?.error) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
}

function pageOf(session) {
  const send = (path, body = {}) => call(`${session}/${path}`, body);
  const act = (type, actions) => send("actions", { actions: [{ type, id: type, actions }] });
  const to = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  const stroke = (key) => ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key }));
  const evaluate = (work, ...args) => send("execute/sync", { script: `return (${work})(...arguments)`, args });
  const listeners = [];
  const listen = () => void addEventListener("error", ({ message }) => (window.thrown ??= []).push(message));
  const load = async (path, body) => {
    await send(path, body);
    await evaluate(listen);
  };
  return {
    async evaluate(work, ...args) {
      const script = `return Promise.all([(${work})(...arguments), window.thrown?.splice(0) ?? []])`;
      const [result, thrown] = await send("execute/sync", { script, args });
      for (const message of thrown) for (const listener of listeners) listener(new Error(message));
      return result;
    },
    on: (_, listener) => listeners.push(listener),
    goto: (url) => load("url", { url }),
    reload: () => load("refresh"),
    setViewport: ({ width, height }) => send("window/rect", { width, height: height + 60 }),
    screenshot: async () => Buffer.from(await call(`${session}/screenshot`, undefined, "GET"), "base64"),
    mouse: {
      move: (x, y) => act("pointer", [to(x, y)]),
      down: () => act("pointer", [down]),
      up: () => act("pointer", [up]),
      click: (x, y, { count = 1 } = {}) => act("pointer", [to(x, y), ...Array(count).fill([down, up]).flat()]),
    },
    keyboard: { press: (key) => act("key", stroke(key)), type: (text) => act("key", [...text].flatMap(stroke)) },
  };
}

/** A browser with one tab, whose storage lasts until it is closed. */
export async function launchWebKit(timeout) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [[display], port] = [await once(screen.stdout, "data"), await freePort()];
  const env = { ...process.env, ...ENVIRONMENT, DISPLAY: `:${String(display).trim()}` };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const [root, deadline] = [`http://127.0.0.1:${port}`, Date.now() + timeout];
  const stop = () => [driver, screen].forEach((child) => child.kill());
  try {
    await once(driver, "spawn");
    while (Date.now() < deadline && !(await fetch(`${root}/status`).catch(() => false))) await sleep(50);
    const timeouts = { script: timeout, pageLoad: timeout };
    const { sessionId } = await call(`${root}/session`, { capabilities: { alwaysMatch: { timeouts } } });
    const session = `${root}/session/${sessionId}`;
    return { newPage: async () => pageOf(session), close: () => call(session, undefined, "DELETE").finally(stop) };
  } catch (error) {
    stop();
    throw error;
  }
}
