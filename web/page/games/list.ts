// A list of games or analyses, of which several can be chosen and deleted at once.

import { type Stored, isListed, latestFirst } from "../store/games.ts";
import type { Shelf } from "../store/shelf.ts";
import { type Child, button, counted, div, faint, h, input, redraw } from "../ui/dom.ts";
import { once } from "../ui/once.ts";
import { row } from "../ui/rows.ts";
import { changedSince, offerUndo } from "../ui/undo.ts";

/** The rows that a list shows at first, and adds on request. */
const ROWS = 30;

export interface Kind {
  shelf: Shelf<Stored>;
  nouns: [string, string];
  /** What stands in place of an empty list. Without it, that list is left out. */
  hint?: string;
  title(record: Stored): string;
  facts(record: Stored): string;
  actions(id: string, record: Stored): Child[];
  /** The buttons for the chosen records, or else all that are found. They come oldest first. */
  bulk(records: () => Promise<Stored[]>, which: string): Child[];
}

const haystacks = new WeakMap<Stored, string>();
const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** A record's name and the values of its tags. */
function haystack(record: Stored): string {
  const make = (): string => `${record.name ?? ""} ${/^(\[.*\n)*/.exec(record.pgn)?.[0].replace(/^\[\w+ /gm, "")}`;
  return haystacks.get(record) ?? (haystacks.set(record, plain(make())).get(record) as string);
}

export class List {
  private readonly chosen = new Set<string>();
  private words: string[] = [];
  private rows = ROWS;
  /** The latest records, or all that have the words which were searched for last. */
  private found?: { records: [string, Stored][]; isSearch: boolean };
  private loads = 0;

  constructor(private readonly kind: Kind) {}

  render(): Child {
    const { kind, rows, found } = this;
    if (!found || (!found.records.length && !kind.hint)) return undefined;
    const { records, isSearch } = found;
    const list = records.length
      ? h("ul", {}, records.slice(0, rows).map(this.row))
      : faint(isSearch ? "No game has those words." : kind.hint);
    const more = records.length > rows && button("Show more", () => this.load(rows + 3 * ROWS));
    return div(`card stack ${kind.nouns[1]}`, this.head(records.length, isSearch), list, more);
  }

  search(query: string): Promise<void> {
    this.words = plain(query).split(/\s+/).filter(Boolean);
    this.chosen.clear();
    return this.load(ROWS);
  }

  /** Gets ready for a search, which needs every record. */
  async prepare(): Promise<void> {
    for (const [, record] of await this.kind.shelf.all()) haystack(record);
  }

  async load(rows = this.rows): Promise<void> {
    const [{ shelf }, turn, isSearch] = [this.kind, ++this.loads, this.words.length > 0];
    this.rows = rows;
    // Twice the rows leave room for those that are not listed.
    const records = isSearch ? await this.matching() : (await shelf.highest("updated", 2 * rows)).filter(isListed);
    if (turn === this.loads) this.found = { records, isSearch };
    await redraw();
  }

  private matching(): Promise<[string, Stored][]> {
    const { words } = this;
    return latestFirst(this.kind.shelf, (record) => words.every((word) => haystack(record).includes(word)));
  }

  private head(count: number, isSearch: boolean): Child {
    const { kind, chosen } = this;
    const records = async (): Promise<Stored[]> =>
      (await this.matching()).flatMap(([id, record]) => (!chosen.size || chosen.has(id) ? [record] : [])).reverse();
    const onClick = async (): Promise<void> => {
      if (chosen.size) return chosen.clear();
      for (const [id] of await this.matching()) chosen.add(id);
      await redraw();
    };
    const all = input("all", { type: "checkbox", checked: chosen.size > 0, onClick, "aria-label": "Choose all" });
    const tally = chosen.size ? `: ${chosen.size} chosen` : isSearch ? `: ${count} found` : "";
    const title = h("h2", {}, count > 0 && all, kind.nouns[1].replace(/^./, (letter) => letter.toUpperCase()) + tally);
    const remove = once(() => this.remove([...chosen]));
    const bulk = count > 0 && kind.bulk(records, chosen.size || isSearch ? "these" : "all");
    return div("row", title, bulk, chosen.size > 0 && button("Delete these", remove));
  }

  private readonly row = ([id, record]: [string, Stored]): Child => {
    const [{ shelf, title, facts, actions }, { chosen }] = [this.kind, this];
    const onClick = (): unknown => chosen.delete(id) || chosen.add(id);
    const box = input("choose", { type: "checkbox", checked: chosen.has(id), onClick });
    const texts = { title: title(record), facts: facts(record), isUnstored: shelf.isUnstored(id) };
    return row({ id, ...texts, box, actions: actions(id, record), remove: () => this.remove([id]) });
  };

  private async remove(ids: string[]): Promise<void> {
    const { shelf, nouns, title, facts } = this.kind;
    for (const id of ids) this.chosen.delete(id);
    const changes = await shelf.remove(ids);
    const only = changes.length === 1 && changes[0].before;
    const what = only ? `${title(only)} (${facts(only)})` : counted(changes.length, ...nouns);
    if (changes.length) offerUndo(`Deleted: ${what}.`, () => shelf.undo(changes).then(changedSince));
  }
}
