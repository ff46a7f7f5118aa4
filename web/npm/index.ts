// The package's functions, for browsers and Node alike.

import { load } from "../engine/load.ts";
import { reviewGames } from "../engine/review.ts";
import type { Engine, Review, ReviewOptions, Source, Text } from "../engine/types.ts";
import { UciEngine } from "../engine/uci.ts";
import { packagedModule } from "#packaged";

export { isSupported } from "../engine/load.ts";
export type * from "../engine/types.ts";

/** Loads the module from `source`, in place of the package's own rokade.wasm. Call it first. */
export function loadFrom(source: Source): Promise<void> {
  return load(() => source);
}

/** Starts an engine on this thread. `onLine` gets each line of its answers. */
export async function createEngine(onLine: (line: string) => void): Promise<Engine> {
  await load(packagedModule);
  return new UciEngine(onLine);
}

/** Reviews the games in `pgn`, which is text or the bytes of a file. */
export async function review(pgn: Text, options?: ReviewOptions): Promise<Review> {
  await load(packagedModule);
  return reviewGames(pgn, options);
}
