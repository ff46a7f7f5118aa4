// Makes dist/rokade.html and dist/site/ from the page's sources and the module in web/generated.
//
//   node build.js VERSION NOTICES_FILE

import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bundle, path } from "./bundle.js";

/** The limits of the one file, of the site's page, and of any file at Cloudflare Pages. */
const MOST_BYTES = { file: 30_000_000, page: 1_000_000, hosted: 25 * 2 ** 20 };
const SITE_LINKS = '<link rel="manifest" href="manifest.json">\n<link rel="apple-touch-icon" href="icon-512.png">';

const [version, notices] = process.argv.slice(2);
const worker = bundle("core/worker.ts", { target: "es2022" });
const parts = {
  style: bundle("style/index.css"),
  script: bundle("main.ts", {
    define: {
      WORKER: JSON.stringify(worker),
      VERSION: JSON.stringify(version),
      NOTICES: JSON.stringify(readFileSync(notices, "utf8")),
    },
  }),
};
const module = gzipSync(readFileSync(path("../generated/rokade.wasm")));

/** @param {Record<string, string>} own */
const page = (own) =>
  readFileSync(path("index.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => own[name] ?? parts[name] ?? "");

/** @param {string} name @param {string | Buffer} content @param {number} most */
function write(name, content, most) {
  const bytes = Buffer.byteLength(content);
  if (bytes > most) throw new Error(`dist/${name} has ${bytes} bytes, which is over ${most}`);
  writeFileSync(path(`../../dist/${name}`), content);
  console.log(`dist/${name}: ${(bytes / 1e6).toFixed(1)} MB`);
}

/** @param {string} attributes @param {string} text */
const holder = (attributes, text = "") =>
  `<script type="application/octet-stream" id="module"${attributes}>${text}</script>`;

write("rokade.html", page({ module: holder("", module.toString("base64")) }), MOST_BYTES.file);

// Some hosts would unpack a file whose name ends in .gz.
const engine = `engine-${createHash("sha256").update(module).digest("hex").slice(0, 16)}.bin`;
const reference = holder(` data-name="${engine}" data-bytes="${module.length}"`);
rmSync(path("../../dist/site"), { recursive: true, force: true });
cpSync(path("site"), path("../../dist/site"), { recursive: true });
write(`site/${engine}`, module, MOST_BYTES.hosted);
write("site/index.html", page({ self: "'self'", links: SITE_LINKS, module: reference }), MOST_BYTES.page);
