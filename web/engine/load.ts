// Compiles and starts the module, once for each thread.

import initialise from "../generated/rokade.js";
import { type Asyncify, attach } from "./jobs.ts";
import type { Source } from "./types.ts";

/** A module with one function, which returns `i8x16.splat(0)`. */
const VECTOR_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

let loading: Promise<void> | undefined;

/** Whether this browser has WebAssembly with its vector instructions. */
export function isSupported(): boolean {
  return typeof WebAssembly === "object" && WebAssembly.validate(Uint8Array.from(VECTOR_PROBE));
}

/** Loads the module, unless that has been done. After a failure, the next call tries again. */
export function load(source: () => Source | Promise<Source>): Promise<void> {
  loading ??= start(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function start(source: () => Source | Promise<Source>): Promise<void> {
  if (!isSupported()) throw new Error("Rokade needs WebAssembly with vector instructions (SIMD)");
  attach((await initialise({ module_or_path: await fetched(await source()) })) as unknown as Asyncify);
}

/** What to compile. Many servers answer an unknown address with their start page, and this says so. */
async function fetched(source: Source): Promise<Source> {
  const answer = typeof source === "string" || source instanceof URL ? await fetch(source) : source;
  // A module of the right type is compiled while it arrives.
  if (!(answer instanceof Response) || (answer.ok && answer.headers.get("content-type") === "application/wasm")) {
    return answer;
  }
  const bytes = await answer.arrayBuffer();
  const start = new TextDecoder().decode(bytes.slice(0, 1024));
  if (answer.ok && start.startsWith("\0asm")) return bytes;
  const content = start.trimStart().startsWith("<") ? "an HTML page" : "something else";
  throw new Error(
    `Rokade asked for its module at ${answer.url}, but the server answered with ${content} ` +
      `(status ${answer.status}). Serve the package's rokade.wasm there, or say where it is.`,
  );
}
