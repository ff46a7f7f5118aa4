// All that is stored, as one file. docs/page.md describes it.

import { download } from "../ui/files.ts";
import { VERSION } from "./database.ts";
import { type Stored, analyses, games, latestFirst } from "./games.ts";
import { attempt } from "./memory.ts";
import { merge } from "./merge.ts";
import { type Puzzle, day, mergePuzzles, puzzles } from "./puzzles.ts";
import { type Kept, repertoire } from "./repertoire.ts";
import { type Batch, batches, reviews } from "./reviews.ts";
import { type Change, type Shelf, isObject } from "./shelf.ts";

const FORMAT = "rokade-page";

/** What an import has changed. */
export interface Imported {
  games?: Change<Stored>[];
  analyses?: Change<Stored>[];
  puzzles?: Change<Puzzle>[];
  repertoire?: Change<Kept>[];
  reviews?: Parameters<typeof reviews.undo>[0];
  batches?: Change<Batch>[];
}

export async function saveBackup(): Promise<void> {
  const records = async (shelf: Shelf<Stored>): Promise<Stored[]> => (await latestFirst(shelf)).map(([, game]) => game);
  const keyed = async <T extends object>(shelf: Shelf<T>, key: string): Promise<T[]> =>
    (await shelf.all({ keepsCopy: false })).map(([id, record]) => ({ ...record, [key]: id }));
  const file = {
    format: FORMAT,
    version: VERSION,
    games: await records(games),
    analyses: await records(analyses),
    puzzles: await keyed(puzzles, "fen"),
    reviews: await keyed(reviews, "id"),
    batches: await keyed(batches, "id"),
    repertoire: await keyed(repertoire, "id"),
  };
  download(`rokade-${day()}.json`, JSON.stringify(file));
}

/** PGN may begin with a brace too, but not with a quoted name and a colon after it. */
export const isBackup = (start: string): boolean => /^\s*\{\s*"\w+"\s*:/.test(start);

/** A record without the field `key`, and without the `version` that each had in version 1. */
export const without = <T>(record: Record<string, unknown>, key = ""): T =>
  Object.fromEntries(Object.entries(record).filter(([name]) => name !== key && name !== "version")) as T;

const addMissing = <T extends object>(shelf: Shelf<T>, others: Map<string, T>): Promise<Change<T>[]> =>
  shelf.change([...others.keys()], (old, id) => old ?? others.get(id));

/** Adds what the backup has and the browser lacks. It also counts the records that it cannot read. */
export async function restore(text: string): Promise<[Imported, number]> {
  const file: unknown = attempt(() => JSON.parse(text));
  if (!isObject(file)) throw new Error("That backup is damaged or cut short, so nothing is imported.");
  if (file.format !== FORMAT) throw new Error("That file is neither PGN nor a backup from this page.");
  if (file.version !== 1 && file.version !== VERSION)
    throw new Error("That backup is from a later Rokade, which can import it.");
  let damaged = 0;
  const sound = <T extends object>(list: unknown, shelf: Shelf<T>, key?: string): [string, T][] => {
    const all: unknown[] = Array.isArray(list) ? list : [];
    const valid = all.filter(isObject).filter((one) => shelf.isValid(one) && (!key || typeof one[key] === "string"));
    damaged += all.length - valid.length;
    return valid.map((record) => [key ? String(record[key]) : "", without<T>(record, key)]);
  };
  const listed = (list: unknown): Stored[] => sound(list, games).map(([, record]) => record);
  const imported = {
    games: await merge(games, listed(file.games), false),
    analyses: await merge(analyses, listed(file.analyses), true),
    puzzles: await mergePuzzles(new Map(sound(file.puzzles, puzzles, "fen"))),
    reviews: await addMissing(reviews, new Map(sound(file.reviews, reviews, "id"))),
    batches: await addMissing(batches, new Map(sound(file.batches, batches, "id"))),
    repertoire: await addMissing(repertoire, new Map(sound(file.repertoire, repertoire, "id"))),
  };
  return [imported, damaged];
}

/** Takes an import back, and counts the records that have changed since and stay. */
export async function undoImport(imported: Imported): Promise<number> {
  const kept = await Promise.all([
    games.undo(imported.games ?? []),
    analyses.undo(imported.analyses ?? []),
    puzzles.undo(imported.puzzles ?? []),
    repertoire.undo(imported.repertoire ?? []),
    batches.undo(imported.batches ?? []),
    reviews.undo(imported.reviews ?? []),
  ]);
  return kept.reduce((sum, count) => sum + count);
}
