// Moves version 1's records from localStorage into the database. A key is removed only after its
// record has been stored, and one that cannot be read is left as it is.

import type { GameReview, Retry } from "../core/protocol.ts";
import { without } from "./backup.ts";
import { type Stored, analyses, games } from "./games.ts";
import { attempt, keyOf, recall, remember } from "./memory.ts";
import { merge } from "./merge.ts";
import { mergePuzzles, puzzles } from "./puzzles.ts";
import { type Batch, type BatchGame, batches, hash, reviews } from "./reviews.ts";
import { type Shelf, countUnstored, isObject } from "./shelf.ts";

/** The last review, which version 1 kept with its tab. A number in `file` is an index into `games`. */
interface OldReview {
  games: { number: number; json: string; pgn: string; retries: Retry[] }[];
  report?: string;
  file: (string | number)[];
  notes: string[];
}

async function move<T extends object>(
  kind: string,
  shelf: Shelf<T>,
  add: (records: Map<string, T>) => Promise<unknown>,
): Promise<void> {
  const prefix = `rokade:${kind}:`;
  const [texts, records] = [new Map<string, string>(), new Map<string, T>()];
  for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
    const text = (key.startsWith(prefix) && localStorage.getItem(key)) || "null";
    const record: unknown = attempt(() => JSON.parse(text));
    if (!isObject(record) || record.version !== 1 || !shelf.isValid(record)) continue;
    texts.set(key, text);
    records.set(key.slice(prefix.length), without<T>(record));
  }
  await add(records);
  if (shelf.countUnstored()) return;
  // A tab with the old page may have written since.
  for (const [key, text] of texts) if (localStorage.getItem(key) === text) localStorage.removeItem(key);
}

/** A record keeps its id, by which the page remembers what was open. */
const addTo = (shelf: Shelf<Stored>) => async (records: Map<string, Stored>) => {
  const added = await shelf.change([...records.keys()], (old, id) => old ?? records.get(id));
  for (const { id } of added) records.delete(id);
  await merge(shelf, [...records.values()], shelf === analyses);
};

async function moveReview({ games, report, file, notes }: OldReview): Promise<void> {
  const converted = games.map(({ number, json, pgn, retries }): [BatchGame, GameReview] => {
    const { players, plies } = JSON.parse(json) as { players: { name: string; is_chosen: boolean }[]; plies: [] };
    const [names, own] = [players.map(({ name }) => name), players.map(({ is_chosen }) => is_chosen)];
    const game = { key: `old:${hash(pgn)}`, number, pgn, plies: plies.length - 1, players: names, own } as BatchGame;
    const sided = retries.map((retry) => ({ ...retry, side: Number(retry.fen.split(" ")[1] === "b") }));
    return [game, { json, pgn, retries: sided }];
  });
  const batch: Batch = {
    updated: Date.now(),
    player: report ? (JSON.parse(report) as { player: string }).player : null,
    effort: Number(recall<string>("effort") ?? 1),
    parts: file.map((piece) => (typeof piece === "string" ? piece : (converted[piece]?.[0] ?? ""))),
    notes,
    report: report ? { json: report, games: games.length } : undefined,
  };
  const id = hash(converted.map(([{ key }]) => key).join());
  remember("batch", id);
  await Promise.all([...converted.map(([{ key }, review]) => reviews.put(key, review)), batches.put(id, batch)]);
  if (!countUnstored()) sessionStorage.removeItem(keyOf("review"));
}

/** Its writes are begun at once, so whatever reads the shelves later finds them. */
export function migrate(): Promise<unknown> {
  const review = recall<OldReview>("review");
  return Promise.all([
    move("game", games, addTo(games)),
    move("analysis", analyses, addTo(analyses)),
    move("puzzle", puzzles, mergePuzzles),
    review && moveReview(review),
  ]);
}
