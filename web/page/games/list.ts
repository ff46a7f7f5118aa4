// A list of games or analyses, of which several can be chosen and deleted at once.

import { type Stored, isListed, latestFirst } from "../store/games.ts";
import type { Shelf } from "../store/shelf.ts";
import { type Child, button, counted, fill, h, iconButton } from "../ui/dom.ts";
import { once } from "../ui/once.ts";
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
  readonly element: HTMLElement;
  private readonly head = h("div", { class: "row" });
  private readonly body = h("div", { class: "stack" });
  private readonly chosen = new Set<string>();
  private words: string[] = [];
  private rows = ROWS;
  /** What it shows, so that a running clock does not redraw it each second. */
  private shown = "";
  private draws = 0;

  constructor(private readonly kind: Kind) {
    this.element = h("div", { class: `card stack ${kind.nouns[1]}`, hidden: true }, this.head, this.body);
  }

  search(query: string): Promise<void> {
    [this.words, this.rows] = [plain(query).split(/\s+/).filter(Boolean), ROWS];
    this.chosen.clear();
    return this.draw();
  }

  /** Gets ready for a search, which needs every record. */
  async prepare(): Promise<void> {
    for (const [, record] of await this.kind.shelf.all()) haystack(record);
  }

  async draw(): Promise<void> {
    const [{ shelf, hint }, turn] = [this.kind, ++this.draws];
    // Twice the rows leave room for those that are not listed.
    const found = this.words.length
      ? await this.found()
      : (await shelf.highest("updated", 2 * this.rows)).filter(isListed);
    const visible = found.slice(0, this.rows);
    const marks = visible.map(([id, { updated }]) => [id, updated, shelf.isUnstored(id), this.chosen.has(id)]);
    const state = JSON.stringify([this.words, found.length, this.chosen.size, marks]);
    if (turn !== this.draws || state === this.shown) return;
    this.shown = state;
    const more = (): void => {
      this.rows += 3 * ROWS;
      void this.draw();
    };
    this.element.hidden = !found.length && !hint;
    this.drawHead(found.length);
    fill(this.body, [
      found.length
        ? h("ul", {}, ...visible.map(([id, record]) => this.row(id, record)))
        : h("p", { class: "faint" }, this.words.length ? "No game has those words." : hint),
      found.length > this.rows && button("Show more", more),
    ]);
  }

  private async found(): Promise<[string, Stored][]> {
    const { words } = this;
    return latestFirst(this.kind.shelf, (record) => words.every((word) => haystack(record).includes(word)));
  }

  private drawHead(count: number): void {
    const { kind, chosen } = this;
    const records = async (): Promise<Stored[]> =>
      (await this.found()).flatMap(([id, record]) => (!chosen.size || chosen.has(id) ? [record] : [])).reverse();
    const all = h("input", { type: "checkbox", name: "all", "aria-label": `Choose all ${kind.nouns[1]}` });
    all.checked = chosen.size > 0;
    all.onchange = async () => {
      chosen.clear();
      if (all.checked) for (const [id] of await this.found()) chosen.add(id);
      await this.draw();
    };
    const tally = chosen.size ? `: ${chosen.size} chosen` : this.words.length ? `: ${count} found` : "";
    fill(this.head, [
      h("h2", {}, count > 0 && all, kind.nouns[1].replace(/^./, (letter) => letter.toUpperCase()) + tally),
      ...(count ? kind.bulk(records, chosen.size || this.words.length ? "these" : "all") : []),
      chosen.size > 0 &&
        button(
          "Delete these",
          once(() => this.remove([...chosen])),
        ),
    ]);
  }

  private row(id: string, record: Stored): HTMLElement {
    const { kind, chosen } = this;
    const box = h("input", { type: "checkbox", name: `choose ${id}` });
    box.checked = chosen.has(id);
    box.onchange = () => {
      if (!chosen.delete(id)) chosen.add(id);
      void this.draw();
    };
    const text = h(
      "p",
      {},
      h("b", {}, h("bdi", {}, kind.title(record))),
      h("span", { class: "faint" }, kind.facts(record)),
      kind.shelf.isUnstored(id) && h("span", { class: "cause" }, "Not kept: it is gone with this tab."),
    );
    const remove = iconButton(
      "remove",
      "Delete",
      once(() => this.remove([id])),
    );
    return h("li", {}, h("label", {}, box, text), ...kind.actions(id, record), remove);
  }

  private async remove(ids: string[]): Promise<void> {
    const { shelf, nouns, title, facts } = this.kind;
    for (const id of ids) this.chosen.delete(id);
    const changes = await shelf.remove(ids);
    const only = changes.length === 1 && changes[0].before;
    const what = only ? `${title(only)} (${facts(only)})` : counted(changes.length, ...nouns);
    if (changes.length) offerUndo(`Deleted: ${what}.`, () => shelf.undo(changes).then(changedSince));
  }
}
