// The stored puzzles, and the days on which they come back.

import { Shelf } from "./shelf.ts";

/** After a failure a puzzle comes back the next day, and after these gaps while it is solved. */
const GAPS = [3, 7];

export interface Puzzle {
  pgn: string;
  /** The local day from which it is set, as in 2025-12-31. It is null once the puzzle is learnt. */
  due: string | null;
  failures: number;
  /** The clean solutions since the last failure. */
  streak: number;
  /** When it was last tried, in milliseconds since 1970, or 0. */
  tried: number;
}

/** A puzzle's id is the FEN that it starts from. */
export const puzzles = new Shelf<Puzzle>(
  "puzzle",
  (record) =>
    typeof record.pgn === "string" &&
    (record.due === null || (typeof record.due === "string" && /^\d{4}-\d\d-\d\d$/.test(record.due))) &&
    [record.failures, record.streak, record.tried].every((number) => typeof number === "number"),
);

/** The local date so many days from today. */
export function day(offset = 0): string {
  const date = new Date();
  date.setDate(date.getDate() + offset);
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** Adds a puzzle unless it is there, and returns whether it was new. */
export function addPuzzle(fen: string, pgn: string): boolean {
  if (puzzles.has(fen)) return false;
  puzzles.put(fen, { pgn, due: day(), failures: 0, streak: 0, tried: 0 });
  return true;
}

/** The puzzles for today: first those that have come back, and then the new ones. */
export function duePuzzles(): [string, Puzzle][] {
  const due = puzzles.all().filter(([, puzzle]) => puzzle.due !== null && puzzle.due <= day());
  return due.sort(([, first], [, second]) => second.failures - first.failures);
}

export function recordFailure(id: string): void {
  const puzzle = puzzles.get(id);
  if (!puzzle) return;
  puzzles.put(id, { ...puzzle, due: day(1), failures: puzzle.failures + 1, streak: 0, tried: Date.now() });
}

/** Solving a puzzle before its day changes nothing. */
export function recordSuccess(id: string): void {
  const puzzle = puzzles.get(id);
  if (!puzzle?.due || puzzle.due > day()) return;
  const gap = puzzle.failures ? GAPS[puzzle.streak] : undefined;
  puzzles.put(id, { ...puzzle, due: gap ? day(gap) : null, streak: puzzle.streak + 1, tried: Date.now() });
}
