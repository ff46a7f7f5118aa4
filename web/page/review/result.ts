// A review as the page keeps it.

import type { Retry, ReviewEvent } from "../core/protocol.ts";
import { addPuzzle } from "../store/puzzles.ts";

export interface ReviewedGame {
  /** Its place in the file, from 1. */
  number: number;
  /** What the viewer reads. */
  json: string;
  /** The game with the review's comments. */
  pgn: string;
  retries: Retry[];
}

export interface Result {
  games: ReviewedGame[];
  report?: string;
  /** The whole annotated file, in pieces. A number stands for the game at that index. */
  file: (string | number)[];
  notes: string[];
  newPuzzles: number;
}

export const emptyResult = (): Result => ({ games: [], file: [], notes: [], newPuzzles: 0 });

/** Adds what the review has found. The chosen player's mistakes and blunders become puzzles. */
export function add(result: Result, event: ReviewEvent): void {
  if ("fault" in event) result.notes.push(event.fault);
  if ("copied" in event) result.file.push(event.copied);
  if (!("done" in event)) return;
  const { game: json, report, pgn, retries } = event.done;
  const { number } = JSON.parse(json) as { number: number };
  result.file.push(result.games.push({ number, json, pgn, retries }) - 1);
  result.report = report ?? undefined;
  const own = retries.filter((retry) => retry.is_own && retry.is_serious);
  result.newPuzzles += own.filter((retry) => addPuzzle(retry.fen, retry.pgn)).length;
}

export const annotated = ({ file, games }: Result): string =>
  file.map((piece) => (typeof piece === "string" ? piece : games[piece]?.pgn)).join("");
