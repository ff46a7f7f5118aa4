// The stored games and analyses.

import type { Clocks, Entry } from "../core/protocol.ts";
import { Shelf, newId } from "./shelf.ts";

export interface Stored extends Entry {
  /** When it last changed, in milliseconds since 1970. */
  updated: number;
  clocks?: Clocks | null;
  offers_draw?: boolean;
  /** What the user calls an analysis. */
  name?: string;
}

export const isPair = (value: unknown, type: string): boolean =>
  Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === type);

const isStored = (record: Record<string, unknown>): boolean =>
  [record.pgn, record.date, record.result, record.name ?? ""].every((text) => typeof text === "string") &&
  [record.moves, record.updated].every((number) => typeof number === "number") &&
  isPair(record.players, "string") &&
  (!record.clocks || isPair(record.clocks, "number"));

export const games = new Shelf<Stored>("games", isStored, true);
export const analyses = new Shelf<Stored>("analyses", isStored, true);

/** A game without moves is nothing to keep, but a position with a name is. */
export const isListed = ([, { moves, name }]: [string, Stored]): boolean => Boolean(moves || name);

export async function latestFirst(
  shelf: Shelf<Stored>,
  fits?: (record: Stored) => boolean,
): Promise<[string, Stored][]> {
  const found = (await shelf.all()).filter((entry) => isListed(entry) && (fits?.(entry[1]) ?? true));
  return found.sort(([, first], [, second]) => second.updated - first.updated);
}

/** One game that this tab is changing. */
export class Keeper {
  /** `basis` is the PGN that this tab last read or wrote. */
  constructor(
    private readonly shelf: Shelf<Stored>,
    public id = newId(),
    public basis?: string,
  ) {}

  /** Stores the game and says so, unless another tab has changed it. */
  async trySave(record: Omit<Stored, "updated">): Promise<boolean> {
    const changes = await this.shelf.change([this.id], (old) =>
      !old || [this.basis, record.pgn].includes(old.pgn) ? { ...old, ...record, updated: Date.now() } : old,
    );
    if (changes.length) this.basis = record.pgn;
    return changes.length > 0;
  }

  /** If another tab has changed the game too, both versions are kept. */
  async save(record: Omit<Stored, "updated">): Promise<void> {
    while (!(await this.trySave(record))) this.id = newId();
  }

  saveClocks(clocks: Clocks): Promise<unknown> {
    const isNews = (old: Stored): boolean => old.pgn === this.basis && String(old.clocks) !== String(clocks);
    return this.shelf.change([this.id], (old) => (old && isNews(old) ? { ...old, clocks } : old));
  }
}

/** Who plays, unless the game names nobody. */
export const playersOf = ({ players }: Pick<Entry, "players">): string | undefined =>
  players.join() === "White,Black" ? undefined : players.join(" – ");
