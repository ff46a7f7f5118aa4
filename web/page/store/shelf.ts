// Records in the browser's storage. Each has a key of its own, so two tabs never write over each
// other's. One that storage refuses is held in memory, where lists and exports still find it.

import { notify } from "../ui/notice.ts";

export const VERSION = 1;

const REFUSED =
  "This browser refuses to store anything, or its storage is full. You can play on, but what is " +
  "new is lost when you leave, unless you export it under Games.";
const NEWER = "Some games or puzzles were stored by a later Rokade. They are kept, but not shown here.";

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** Runs `work` on the storage. A browser may refuse even to hand that over. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const newId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 10);

/** All shelves share the storage's room. */
const shelves: Shelf<object>[] = [];

/** The count of records that are held only in memory. */
export const countUnstored = (): number => shelves.reduce((sum, shelf) => sum + shelf.unstored, 0);

export class Shelf<T extends object> {
  private readonly held = new Map<string, T>();
  private readonly listeners: ((id: string | undefined) => void)[] = [];
  private readonly prefix: string;

  /** If another tab stores a record that is held here, `keepsBoth` gives the held one a new id. */
  constructor(
    kind: string,
    readonly isValid: (record: Record<string, unknown>) => boolean,
    private readonly keepsBoth = false,
  ) {
    this.prefix = `rokade:${kind}:`;
    shelves.push(this);
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(this.prefix)) return;
      const id = key.slice(this.prefix.length);
      if (newValue) this.giveWay(id);
      this.tell(id);
    });
  }

  get unstored(): number {
    return this.held.size;
  }

  get(id: string): T | undefined {
    if (this.held.has(id)) return this.held.get(id);
    const record: unknown = attempt(() => JSON.parse(localStorage.getItem(this.prefix + id) ?? "null"));
    if (isObject(record) && Number(record.version) > VERSION) notify(NEWER);
    return isObject(record) && record.version === VERSION && this.isValid(record) ? (record as T) : undefined;
  }

  /** Whether the key is taken, even by a record that this version cannot read. */
  has(id: string): boolean {
    return this.held.has(id) || Boolean(attempt(() => localStorage.getItem(this.prefix + id)));
  }

  all(): [string, T][] {
    const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(this.prefix));
    const ids = new Set([...keys.map((key) => key.slice(this.prefix.length)), ...this.held.keys()]);
    return [...ids].flatMap((id): [string, T][] => {
      const record = this.get(id);
      return record ? [[id, record]] : [];
    });
  }

  put(id: string, record: T): void {
    this.held.set(id, record);
    if (this.write(id)) this.catchUp();
    else notify(REFUSED);
    this.tell(undefined);
  }

  remove(id: string): void {
    this.held.delete(id);
    attempt(() => localStorage.removeItem(this.prefix + id));
    this.catchUp();
    this.tell(undefined);
  }

  /** `listener` hears of each change, and gets the id if another tab has made it. */
  watch(listener: (id: string | undefined) => void): void {
    this.listeners.push(listener);
  }

  private write(id: string): boolean {
    const text = JSON.stringify({ ...this.held.get(id), version: VERSION });
    const store = (): boolean => {
      localStorage.setItem(this.prefix + id, text);
      return this.held.delete(id);
    };
    return attempt(store) ?? false;
  }

  /** Stores what was refused earlier, as far as there is room now. */
  private catchUp(): void {
    for (const shelf of shelves) [...shelf.held.keys()].every((id) => shelf.write(id));
  }

  /** A held record must not be written over what another tab has stored since. */
  private giveWay(id: string): void {
    const ours = this.held.get(id);
    this.held.delete(id);
    if (ours && this.keepsBoth) this.put(newId(), ours);
  }

  private tell(id: string | undefined): void {
    for (const listener of this.listeners) listener(id);
  }
}
