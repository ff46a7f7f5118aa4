// All that is stored, as one file. docs/page.md describes it.

import { type Stored, addNew, analyses, games, latestFirst } from "./games.ts";
import { type Puzzle, puzzles } from "./puzzles.ts";
import { type Shelf, VERSION, attempt, isObject } from "./shelf.ts";

const FORMAT = "rokade-page";

/** What an import has added, and the count of records that it could not read. */
export type Added = Record<"games" | "analyses" | "puzzles" | "damaged", number>;

export function backup(): string {
  const records = (shelf: Shelf<Stored>): Stored[] =>
    latestFirst(shelf).flatMap(([, record]) => (record.moves ? [record] : []));
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    games: records(games),
    analyses: records(analyses),
    puzzles: puzzles.all().map(([fen, puzzle]) => ({ ...puzzle, fen })),
  });
}

/** PGN may begin with a brace too, but not with a quoted name and a colon after it. */
export const isBackup = (start: string): boolean => /^\s*\{\s*"\w+"\s*:/.test(start);

/** Adds what the backup has and the browser lacks. Of a puzzle that both have, the later try counts. */
export function restore(text: string): Added {
  const file: unknown = attempt(() => JSON.parse(text));
  if (!isObject(file)) throw new Error("That backup is damaged or cut short, so nothing is imported.");
  if (file.format !== FORMAT) throw new Error("That file is neither PGN nor a backup from this page.");
  if (file.version !== VERSION) throw new Error("That backup is from a later Rokade, which can import it.");
  let damaged = 0;
  const sound = <T extends object>(list: unknown, isValid: Shelf<T>["isValid"]): T[] => {
    const all: unknown[] = Array.isArray(list) ? list : [];
    const valid = all.filter((record) => isObject(record) && isValid(record));
    damaged += all.length - valid.length;
    return valid as T[];
  };
  const isPuzzle = (record: Record<string, unknown>): boolean =>
    typeof record.fen === "string" && puzzles.isValid(record);
  const later = sound<Puzzle & { fen: string }>(file.puzzles, isPuzzle).filter(
    ({ fen, tried }) => !puzzles.has(fen) || tried > (puzzles.get(fen)?.tried ?? Infinity),
  );
  for (const { fen, ...puzzle } of later) puzzles.put(fen, puzzle);
  return {
    games: addNew(games, sound<Stored>(file.games, games.isValid)),
    analyses: addNew(analyses, sound<Stored>(file.analyses, analyses.isValid)),
    puzzles: later.length,
    damaged,
  };
}
