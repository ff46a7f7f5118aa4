import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** A path from this folder. @param {string} name */
export const path = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Old browsers must be able to read a script, if only to say that they cannot run the engine.
 * @param {string} entry @param {import("esbuild").BuildOptions} options */
export function bundle(entry, options = {}) {
  const target = entry.endsWith(".css") ? ["chrome108", "firefox113", "safari16.4"] : "es2017";
  const common = { entryPoints: [path(entry)], bundle: true, minify: true, target, write: false };
  // The workers are handed their module, and never look for one beside themselves.
  const define = { "import.meta.url": '""', ...options.define };
  return buildSync({ ...common, ...options, define }).outputFiles[0].text;
}
