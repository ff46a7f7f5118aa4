// The stored puzzles, and the days on which they come back.

import { type Change, Shelf } from "./shelf.ts";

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
  /** A deleted puzzle keeps its record, so that no review adds it again. */
  is_deleted?: boolean;
}

/** A puzzle's id is the FEN that it starts from. */
export const puzzles = new Shelf<Puzzle>(
  "puzzles",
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

/** Adds the puzzles that are not there. Only one that the user `asksFor` takes the place of a deleted one. */
export function addPuzzles(list: { fen: string; pgn: string }[], asksFor: boolean): Promise<Change<Puzzle>[]> {
  const texts = new Map(list.map(({ fen, pgn }) => [fen, pgn]));
  return puzzles.change([...texts.keys()], (old, fen) =>
    old && !(asksFor && old.is_deleted)
      ? old
      : { pgn: texts.get(fen) ?? "", due: day(), failures: 0, streak: 0, tried: 0 },
  );
}

/** Of a puzzle that is here too, the later try counts. None that is here is deleted. */
export function mergePuzzles(others: Map<string, Puzzle>): Promise<Change<Puzzle>[]> {
  return puzzles.change([...others.keys()], (old, fen) => {
    const other = others.get(fen);
    return !old || (other && !other.is_deleted && (old.is_deleted || other.tried > old.tried)) ? other : old;
  });
}

export const deletePuzzle = (id: string): Promise<Change<Puzzle>[]> =>
  puzzles.change([id], (old) => old && { ...old, is_deleted: true });

export const allPuzzles = async (): Promise<[string, Puzzle][]> =>
  (await puzzles.all()).filter(([, puzzle]) => !puzzle.is_deleted);

/** The puzzles for today: first those that have come back, and then the new ones. */
export async function duePuzzles(): Promise<[string, Puzzle][]> {
  const today = day();
  const due = (await allPuzzles()).filter(([, puzzle]) => puzzle.due !== null && puzzle.due <= today);
  return due.sort(([, first], [, second]) => second.failures - first.failures);
}

/** Solving a puzzle before its day changes nothing. */
export function recordTry(id: string, isClean: boolean): Promise<unknown> {
  return puzzles.change([id], (old) => {
    if (old && !isClean) return { ...old, due: day(1), failures: old.failures + 1, streak: 0, tried: Date.now() };
    if (!old?.due || old.due > day()) return old;
    const gap = old.failures ? GAPS[old.streak] : undefined;
    return { ...old, due: gap ? day(gap) : null, streak: old.streak + 1, tried: Date.now() };
  });
}
