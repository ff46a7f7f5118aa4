// The stored reviews: one for each game and depth, and the batches of games that were asked for.

import type { GameReview, PlannedGame } from "../core/protocol.ts";
import { isPair } from "./games.ts";
import { Shelf, isObject } from "./shelf.ts";

/** A game of a batch. `key` is the id of its review. */
export type BatchGame = PlannedGame & { key: string };

export interface Batch {
  updated: number;
  player: string | null;
  effort: number;
  /** The file's games, and the text between them. */
  parts: (string | BatchGame)[];
  notes: string[];
  /** Its place in the queue, while it is there. */
  queued?: number;
  /** Why it has stopped before its end. */
  interruption?: string;
  /** The report as JSON, and the count of games that it covers. */
  report?: { json: string; games: number };
}

const isListOf = (list: unknown, test: (item: unknown) => boolean): boolean => Array.isArray(list) && list.every(test);
const isText = (value: unknown): boolean => typeof value === "string";
const isGame = (part: unknown): boolean =>
  isObject(part) &&
  isText(part.key) &&
  isText(part.pgn) &&
  isPair(part.players, "string") &&
  isPair(part.own, "boolean");

export const reviews = new Shelf<GameReview>(
  "reviews",
  ({ json, pgn, retries }) => isText(json) && isText(pgn) && isListOf(retries, isObject),
);
export const batches = new Shelf<Batch>(
  "batches",
  ({ updated, effort, parts, notes }) =>
    [updated, effort].every((number) => typeof number === "number") &&
    isListOf(notes, isText) &&
    isListOf(parts, (part) => isText(part) || isGame(part)),
);

export const gamesOf = ({ parts }: Batch): BatchGame[] => parts.filter((part) => typeof part !== "string");

/** The 64-bit FNV-1a hash of a text's UTF-16 units, in two halves. */
export function hash(text: string): string {
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (let index = 0; index < text.length; index++) {
    low = (low ^ text.charCodeAt(index)) >>> 0;
    const product = low * 0x1b3;
    high = (Math.imul(high, 0x1b3) + (low << 8) + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return `${high.toString(36)}.${low.toString(36)}`;
}

/** Deletes a batch, with the reviews that no other one has. It returns the way back. */
export async function deleteBatch(id: string): Promise<() => Promise<number>> {
  const gone = await batches.remove([id]);
  const used = new Set((await batches.all({ keepsCopy: false })).flatMap(([, batch]) => gamesOf(batch).map(keyOf)));
  const keys = gone.flatMap(({ before }) => (before ? gamesOf(before).map(keyOf) : []));
  const unused = await reviews.remove(keys.filter((key) => !used.has(key)));
  return () => reviews.undo(unused).then(() => batches.undo(gone));
}

export const keyOf = ({ key }: BatchGame): string => key;
