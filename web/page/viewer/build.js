// Makes the script and the styles of `review --html`. They are committed, so that `cargo build` needs no Node.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundle, path } from "../bundle.js";

const NOTE = "/* Made by `scripts/web viewer` from web/page/viewer in Rokade's source. GPL-3.0-or-later. */\n";
const PREACT = `/* It has Preact in it. ${readFileSync(path("../node_modules/preact/LICENSE"), "utf8")}*/\n`;

/** Each file's address, and the text that it must have. */
export const files = () =>
  Object.entries({ "viewer.js": "viewer/standalone.ts", "viewer.css": "style/standalone.css" }).map(([name, entry]) => [
    new URL(`../../../src/coach/review/page/${name}`, import.meta.url),
    NOTE + (name.endsWith(".js") ? PREACT : "") + bundle(entry),
  ]);

if (process.argv[1] === fileURLToPath(import.meta.url)) for (const [url, text] of files()) writeFileSync(url, text);
