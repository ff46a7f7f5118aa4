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

export class Shelf<T extends object> {
  private readonly held = new Map<string, T>();
  private readonly listeners: ((id: string | undefined) => void)[] = [];
  private readonly prefix: string;

  constructor(
    kind: string,
    readonly isValid: (record: Record<string, unknown>) => boolean,
  ) {
    this.prefix = `rokade:${kind}:`;
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(this.prefix)) this.tell(key.slice(this.prefix.length));
    });
  }

  get(id: string): T | undefined {
    const record: unknown =
      this.held.get(id) ?? attempt(() => JSON.parse(localStorage.getItem(this.prefix + id) ?? "null"));
    if (this.held.has(id)) return record as T;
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
    [...this.held.keys()].every((id) => this.write(id));
  }

  private tell(id: string | undefined): void {
    for (const listener of this.listeners) listener(id);
  }
}
