// The stored games and analyses.

import type { Clocks, Entry } from "../core/protocol.ts";
import { Shelf, newId } from "./shelf.ts";

export interface Stored extends Entry {
  /** When it last changed, in milliseconds since 1970. */
  updated: number;
  clocks?: Clocks | null;
}

const isPair = (value: unknown, type: string): boolean =>
  Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === type);

const isStored = (record: Record<string, unknown>): boolean =>
  [record.pgn, record.date, record.result].every((text) => typeof text === "string") &&
  [record.moves, record.updated].every((number) => typeof number === "number") &&
  isPair(record.players, "string") &&
  (!record.clocks || isPair(record.clocks, "number"));

export const games = new Shelf<Stored>("game", isStored, true);
export const analyses = new Shelf<Stored>("analysis", isStored, true);

export const latestFirst = (shelf: Shelf<Stored>): [string, Stored][] =>
  shelf.all().sort(([, first], [, second]) => second.updated - first.updated);

/** Adds the records whose PGN the shelf lacks, and returns their count. */
export function addNew(shelf: Shelf<Stored>, records: Stored[]): number {
  const known = new Set(shelf.all().map(([, { pgn }]) => pgn));
  const fresh = records.filter(({ pgn }) => !known.has(pgn) && known.add(pgn));
  for (const record of fresh) shelf.put(newId(), record);
  return fresh.length;
}

/** One game that this tab is changing. If another tab has changed it too, both versions are kept. */
export class Keeper {
  /** `basis` is the PGN that this tab last read or wrote. */
  constructor(
    private readonly shelf: Shelf<Stored>,
    public id = newId(),
    private basis?: string,
  ) {}

  /** The stored record, if another tab has changed it. */
  foreign(): Stored | undefined {
    const stored = this.shelf.get(this.id);
    return stored?.pgn === this.basis ? undefined : stored;
  }

  save(entry: Entry, clocks: Clocks | null = null): void {
    const stored = this.shelf.get(this.id);
    const losesNothing = stored ? [this.basis, entry.pgn].includes(stored.pgn) : !this.shelf.has(this.id);
    if (!losesNothing) this.id = newId();
    this.basis = entry.pgn;
    this.shelf.put(this.id, { ...entry, clocks, updated: Date.now() });
  }

  saveClocks(clocks: Clocks): void {
    const stored = this.shelf.get(this.id);
    if (stored && stored.pgn === this.basis) this.shelf.put(this.id, { ...stored, clocks });
  }
}
