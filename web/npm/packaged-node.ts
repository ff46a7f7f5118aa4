import { readFile } from "node:fs/promises";

/** The package's module. */
export function packagedModule(): Promise<BufferSource> {
  return readFile(new URL("./rokade.wasm", import.meta.url));
}
