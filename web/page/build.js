// Makes dist/rokade.html from the page's sources and the module in web/generated.
//
//   node build.js VERSION NOTICES_FILE

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 30_000_000;

/** @param {string} name */
const path = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Old browsers must be able to read the script, if only to say that they cannot run the engine.
 * @param {string} entry @param {import("esbuild").BuildOptions} options */
function bundle(entry, options = {}) {
  const common = { entryPoints: [path(entry)], bundle: true, minify: true, target: "es2017", write: false };
  // The workers are handed their module, and never look for one beside themselves.
  const define = { "import.meta.url": '""', ...options.define };
  return buildSync({ ...common, ...options, define }).outputFiles[0].text;
}

const [version, notices] = process.argv.slice(2);
const worker = bundle("core/worker.ts", { target: "es2022" });
const parts = {
  style: bundle("style/index.css", { target: ["chrome108", "firefox113", "safari16.4"] }),
  script: bundle("main.ts", {
    define: {
      WORKER: JSON.stringify(worker),
      VERSION: JSON.stringify(version),
      NOTICES: JSON.stringify(readFileSync(notices, "utf8")),
    },
    loader: { ".css": "text", ".html": "text" },
  }),
  module: gzipSync(readFileSync(path("../generated/rokade.wasm"))).toString("base64"),
};
const page = readFileSync(path("index.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, which is over ${MOST_BYTES}`);
writeFileSync(path("../../dist/rokade.html"), page);
console.log(`dist/rokade.html: ${(bytes / 1e6).toFixed(1)} MB`);
