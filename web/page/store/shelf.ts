// Records of one kind in the database. Each change is one transaction on the newest records. What
// the browser refuses to store is held in memory, where lists and exports still find it.

import { notify } from "../ui/notice.ts";
import { serial } from "../ui/serial.ts";
import { askToPersist, connect } from "./database.ts";

const REFUSED =
  "This browser refuses to store anything, or its storage is full. You can play on, but what is " +
  "new is lost when you leave, unless you save a backup under Games.";

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

export const newId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 10);

/** Gives the record that is to take the place of `old`. Nothing means that there is to be none. */
type Edit<T> = (old: T | undefined, id: string) => T | undefined;

export interface Change<T> {
  id: string;
  before: T | undefined;
  after: T | undefined;
}

/** A record in memory, with the stored one that it is meant to replace. */
interface Held<T> {
  record: T;
  basis: T | undefined;
}

const isSame = (first: unknown, second: unknown): boolean => JSON.stringify(first) === JSON.stringify(second);

/** All shelves share the storage's room. */
const shelves: { countUnstored(): number; catchUp(): Promise<unknown> }[] = [];

/** The count of records that are held only in memory. */
export const countUnstored = (): number => shelves.reduce((sum, shelf) => sum + shelf.countUnstored(), 0);

/** Stores what was refused earlier, if there is room now. */
export const catchUp = (): Promise<unknown> => Promise.all(shelves.map((shelf) => shelf.catchUp()));

export class Shelf<T extends object> {
  private readonly held = new Map<string, Held<T>>();
  /** A copy of all stored records, from the first time that they are all asked for. */
  private mirror?: Map<string, T>;
  private readonly listeners: ((isForeign: boolean) => void)[] = [];
  private readonly channel: BroadcastChannel;
  private readonly inTurn = serial();

  /** If another tab stores a record that is held here, `keepsBoth` gives the held one a new id. */
  constructor(
    private readonly name: string,
    readonly isValid: (record: Record<string, unknown>) => boolean,
    private readonly keepsBoth = false,
  ) {
    shelves.push(this);
    this.channel = new BroadcastChannel(`rokade:${name}`);
    this.channel.onmessage = ({ data }: MessageEvent<string[]>) => void this.follow(data);
    // A page in the back/forward cache hears nothing.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      this.mirror = undefined;
      this.tell(true);
    });
  }

  countUnstored(): number {
    return this.held.size;
  }

  isUnstored(id: string): boolean {
    return this.held.has(id);
  }

  async get(id: string): Promise<T | undefined> {
    return (await this.getEach([id]))[0];
  }

  getEach(ids: string[]): Promise<(T | undefined)[]> {
    return this.inTurn(async () => {
      const stored = await this.read(ids).catch(() => []);
      return ids.map((id, index) => this.held.get(id)?.record ?? stored[index]);
    });
  }

  ids(): Promise<Set<string>> {
    const read = async (): Promise<string[]> => (await (await connect()).getAllKeys(this.name)) as string[];
    return this.inTurn(async () => new Set([...(await read().catch(() => [])), ...this.held.keys()]));
  }

  /** Every record. Without `keepsCopy`, each call reads them anew. */
  all({ keepsCopy = true } = {}): Promise<[string, T][]> {
    const read = async (): Promise<Map<string, T>> => {
      const { store } = (await connect()).transaction(this.name);
      const [ids, records] = await Promise.all([store.getAllKeys(), store.getAll()]);
      return new Map(ids.map((id, index) => [id as string, records[index] as T]));
    };
    return this.inTurn(async () => {
      const stored = this.mirror ?? (await read().catch(() => undefined));
      if (keepsCopy) this.mirror = stored;
      return this.withHeld([...(stored ?? [])]);
    });
  }

  /** Up to `count` of the records that have `field`, from its highest value down. It reads no others. */
  highest(field: keyof T & string, count: number): Promise<[string, T][]> {
    const read = async (): Promise<[string, T][]> => {
      const found: [string, T][] = [];
      let cursor = await (await connect()).transaction(this.name).store.index(field).openCursor(null, "prev");
      for (; cursor && found.length < count; cursor = await cursor.continue())
        found.push([cursor.primaryKey as string, cursor.value as T]);
      return found;
    };
    return this.inTurn(async () =>
      this.withHeld(await read().catch(() => []))
        .filter(([, record]) => record[field] !== undefined)
        .sort(([, first], [, second]) => Number(second[field]) - Number(first[field]))
        .slice(0, count),
    );
  }

  /** Edits the records with these ids, and returns those that `edit` has changed. */
  async change(ids: string[], edit: Edit<T>): Promise<Change<T>[]> {
    if (!ids.length) return [];
    const changes = await this.inTurn(() => this.apply([...new Set(ids)], edit));
    if (changes.some(({ after }) => !after)) void catchUp();
    if (changes.some(({ before }) => !before)) askToPersist();
    return changes;
  }

  put(id: string, record: T): Promise<Change<T>[]> {
    return this.change([id], () => record);
  }

  remove(ids: string[]): Promise<Change<T>[]> {
    return this.change(ids, () => undefined);
  }

  /** Takes `changes` back. It returns the count of records that have changed since, which stay as they are. */
  async undo(changes: Change<T>[]): Promise<number> {
    const byId = new Map(changes.map((change) => [change.id, change]));
    const restore: Edit<T> = (now, id) => (isSame(now, byId.get(id)?.after) ? byId.get(id)?.before : now);
    return byId.size - (await this.change([...byId.keys()], restore)).length;
  }

  catchUp(): Promise<unknown> {
    return this.change([...this.held.keys()], (record) => record);
  }

  /** `listener` hears of each change, and whether another tab has made it. */
  watch(listener: (isForeign: boolean) => void): void {
    this.listeners.push(listener);
  }

  private async read(ids: string[]): Promise<(T | undefined)[]> {
    const { store } = (await connect()).transaction(this.name);
    return Promise.all(ids.map((id) => store.get(id) as Promise<T | undefined>));
  }

  private withHeld(stored: [string, T][]): [string, T][] {
    if (!this.held.size) return stored;
    return [...new Map([...stored, ...[...this.held].map(([id, { record }]): [string, T] => [id, record])])];
  }

  private async apply(ids: string[], edit: Edit<T>): Promise<Change<T>[]> {
    let stored = ids.map((id) => this.held.get(id)?.basis);
    let writes: Change<T>[] | undefined;
    const plan = (): Change<T>[] =>
      ids.flatMap((id, index) => {
        const before = this.newest(id, stored[index]);
        const after = edit(before, id);
        return after !== before || this.held.has(id) ? [{ id, before, after }] : [];
      });
    try {
      // The source of a bulk write may be deleted next, so that one waits for the disk.
      const durability = ids.length > 1 ? "strict" : "default";
      const { store, done } = (await connect()).transaction(this.name, "readwrite", { durability });
      done.catch(() => undefined);
      stored = await Promise.all(ids.map((id) => store.get(id) as Promise<T | undefined>));
      writes = plan();
      await Promise.all([done, ...writes.map(({ id, after }) => (after ? store.put(after, id) : store.delete(id)))]);
      this.settle(writes);
    } catch {
      this.hold((writes ??= plan()), new Map(ids.map((id, index) => [id, stored[index]])));
    }
    if (writes.length) this.tell(false);
    return writes.filter(({ before, after }) => before !== after);
  }

  /** A held record must not be written over what another tab has stored since. */
  private newest(id: string, stored: T | undefined): T | undefined {
    const held = this.held.get(id);
    if (!held) return stored;
    if (!stored || isSame(stored, held.basis)) return held.record;
    this.held.delete(id);
    if (this.keepsBoth) void this.put(newId(), held.record);
    return stored;
  }

  private settle(writes: Change<T>[]): void {
    for (const { id, after } of writes) {
      this.held.delete(id);
      this.copy(id, after);
    }
    if (writes.length) this.channel.postMessage(writes.map(({ id }) => id));
  }

  private hold(writes: Change<T>[], stored: Map<string, T | undefined>): void {
    if (writes.some(({ id, after }) => !after && stored.get(id)))
      throw new Error("This browser refuses to delete that.");
    for (const { id, after } of writes) {
      if (after) this.held.set(id, { record: after, basis: stored.get(id) });
      else this.held.delete(id);
    }
    if (this.held.size) notify(REFUSED);
  }

  private copy(id: string, record: T | undefined): void {
    if (record) this.mirror?.set(id, record);
    else this.mirror?.delete(id);
  }

  /** Takes in what another tab has changed. */
  private async follow(ids: string[]): Promise<void> {
    await this.inTurn(async () => {
      const wanted = this.mirror ? ids : ids.filter((id) => this.held.has(id));
      const stored = await this.read(wanted);
      wanted.forEach((id, index) => {
        this.newest(id, stored[index]);
        this.copy(id, stored[index]);
      });
    });
    this.tell(true);
  }

  private tell(isForeign: boolean): void {
    for (const listener of this.listeners) listener(isForeign);
  }
}
