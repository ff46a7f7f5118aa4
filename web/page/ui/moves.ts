// The list of moves in a game, a review and an analysis. Each variation has a paragraph of its own.

import { type Child, button, fill, h } from "./dom.ts";

/** Deeper variations are indented no further. */
const DEEPEST = 5;

export interface Item {
  /** The move with its number, as in "1... e5". The start has none. */
  move?: string;
  title?: string;
  /** The class that colours it. */
  kind?: string;
  /** The depth of the variation that it begins or returns to. */
  opens?: number;
  before?: string[];
  after?: string[];
}

/** Commands such as [%clk 0:03:00] are meant for programs. */
export const prose = (comments: string[] = []): string =>
  comments
    .join(" ")
    .replace(/\[%[^[\]]*\]/g, "")
    .trim();

/** A move with its glyphs. Only the first of them can stand close to it. */
export const withGlyphs = (move: string, glyphs: string[]): string =>
  [move, ...glyphs].join(" ").replace(/ ([!?])/, "$1");

/** Within a run of moves, Black's have no number. */
export const inRun = (move: string): string => move.replace(/^\d+\.\.\. /, "");

export class MoveList {
  readonly element: HTMLElement;
  private clicked?: number;

  constructor(
    name: string,
    private readonly go: (index: number) => void,
  ) {
    this.element = h("div", { class: `${name} card`, role: "group", "aria-label": "Moves" });
  }

  /** The first item is the start. `extras` follow the moves. */
  set(items: Item[], ...extras: Child[]): void {
    const paragraphs = [h("p")];
    let needsNumber = true;
    items.forEach(({ move, title, kind = "", opens, before, after }, index) => {
      if (opens !== undefined)
        paragraphs.push(h("p", { class: opens ? "variation" : "", style: `--depth: ${Math.min(opens, DEEPEST)}` }));
      const [paragraph, lead, comment] = [paragraphs[paragraphs.length - 1], prose(before), prose(after)];
      if (lead) paragraph.append(h("bdi", { class: "faint" }, lead));
      if (move) {
        const label = needsNumber || lead || opens !== undefined ? move : inRun(move);
        const classes = `${kind} ${inRun(move) === move ? "" : "reply"}`;
        paragraph.append(
          button(label, () => this.go((this.clicked = index)), { name: index, title, class: classes, tabindex: -1 }),
        );
      }
      if (comment) paragraph.append(h("bdi", { class: "faint" }, comment));
      needsNumber = !move || Boolean(comment);
    });
    fill(this.element, [...paragraphs.filter((paragraph) => paragraph.firstChild), ...extras]);
  }

  /** Marks a move and scrolls to it. One that has been clicked stays under the pointer. */
  mark(index: number): void {
    const list = this.element;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.querySelector(`[name="${index}"]`);
    current?.setAttribute("aria-current", "true");
    if (index === this.clicked) return;
    this.clicked = undefined;
    if (!current) return void (list.scrollTop = 0);
    const [outer, inner] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      list.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}
