// The review of games, in a module that has been loaded.

import * as module from "../generated/rokade.js";
import { run } from "./jobs.ts";
import type { Review, ReviewOptions, ReviewProgress } from "./types.ts";

/** Reviews the games in `pgn`, which is text or the bytes of a file. */
export function reviewGames(pgn: string | Uint8Array, options: ReviewOptions = {}): Promise<Review> {
  const { nodes, player, puzzles = false, signal, onProgress } = options;
  const bytes = typeof pgn === "string" ? new TextEncoder().encode(pgn) : pgn;
  const job = module.review(bytes, nodes, player, puzzles);
  return run<Review, ReviewProgress>(job, { signal, onProgress });
}
