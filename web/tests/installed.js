// The npm package in dist/, installed in a folder outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

/** A path in the checkout. */
export const source = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const version = readFileSync(source("Cargo.toml"), "utf8").match(/^version = "(.*)"/m)[1];
export const project = mkdtempSync(join(tmpdir(), "rokade-package-"));
export const folder = join(project, "node_modules/rokade");

after(() => rmSync(project, { recursive: true }));
writeFileSync(join(project, "package.json"), '{"type": "module"}');
const archive = source(`dist/rokade-${version}.tgz`);
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", archive], { cwd: project });
