// Bundles the package's scripts into the folder that the first argument names, and writes its
// package.json with the version in the second.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const [folder, version] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));

/**
 * A bundler copies rokade.wasm only if a script names it by `import.meta.url`, which a classic Worker
 * cannot parse. So manifest.json gives the Worker's other form to webpack and to Vite's build, but not
 * to Vite's development server, which runs it as it is. `conditions` choose among the `packaged-` files.
 *
 * @type {[string, string, import("esbuild").BuildOptions][]}
 */
const SCRIPTS = [
  ["index.ts", "browser.js", { platform: "browser", format: "esm" }],
  ["index.ts", "browser-development.js", { platform: "browser", format: "esm", conditions: ["moved"] }],
  ["index.ts", "node.js", { platform: "node", format: "esm" }],
  ["worker.ts", "worker.js", { platform: "browser", format: "iife", conditions: ["classic"] }],
  ["worker.ts", "worker-bundled.js", { platform: "browser", format: "esm" }],
  ["command.ts", "command.js", { platform: "node", format: "esm", banner: { js: "#!/usr/bin/env node" } }],
];

for (const [source, script, options] of SCRIPTS) {
  await build({
    entryPoints: [join(here, source)],
    outfile: join(folder, script),
    bundle: true,
    target: "es2022",
    define: { VERSION: JSON.stringify(version) },
    ...options,
  });
}
const { name, ...manifest } = JSON.parse(await readFile(join(here, "manifest.json"), "utf8"));
await writeFile(join(folder, "package.json"), `${JSON.stringify({ name, version, ...manifest }, null, 2)}\n`);
