// The review of games, in a module that has been loaded.

import * as module from "../generated/rokade.js";
import { bytesOf } from "./bytes.ts";
import { run } from "./jobs.ts";
import type { Review, ReviewOptions, ReviewProgress, Text } from "./types.ts";

/** Reviews the games in `pgn`, which is text or the bytes of a file. */
export function reviewGames(pgn: Text, options: ReviewOptions = {}): Promise<Review> {
  const { nodes, player, puzzles = false, signal, onProgress } = options;
  const job = module.review(bytesOf(pgn), nodes, player, puzzles);
  return run<Review, ReviewProgress>(job, { signal, onProgress });
}
