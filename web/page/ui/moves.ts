// The moves of a game, a review, a puzzle or an analysis: the tree, the place in it, and the ways through it.

import type { Side } from "../core/protocol.ts";
import { opposite } from "./board.ts";
import { type Child, after, button, div, h, iconButton } from "./dom.ts";

/** Deeper variations are indented no further. */
const DEEPEST = 5;

/** The nodes are in the order of PGN, and the first is the start. */
export interface Node {
  /** The move with its number, as in "1... e5". */
  move: string;
  title?: string;
  /** The class that colours it. */
  kind?: string;
  /** The index of the move that it follows, unless that is the node before it. */
  parent?: number | null;
  depth?: number;
  comments_before?: string[];
  comments?: string[];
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

export class MoveTree {
  nodes: Node[] = [];
  index = 0;
  /** The side that is nearest on the board. */
  bottom: Side = "white";
  private footer: Child;
  /** The list is drawn only when it has changed, since it is long and then scrolls to its move. */
  private list?: Child;

  /** `onGo` hears of each move that the user goes to. `onStep` returns true if it has made that step itself. */
  constructor(
    private readonly onGo: (index: number) => unknown,
    private readonly onStep?: (distance: number) => boolean,
  ) {}

  set(nodes: Node[], index = nodes.length - 1, footer?: Child): void {
    [this.nodes, this.footer, this.list] = [nodes, footer, undefined];
    this.mark(index);
  }

  mark(wanted: number): void {
    const index = Math.max(0, Math.min(Math.trunc(wanted) || 0, this.nodes.length - 1));
    if (index !== this.index) [this.index, this.list] = [index, undefined];
  }

  go(index: number): void {
    this.mark(index);
    this.onGo(this.index);
  }

  readonly flip = (): void => void (this.bottom = opposite(this.bottom));
  private readonly first = (): void => this.go(0);
  private readonly back = (): unknown => this.onStep?.(-1) || this.go(this.parentOf(this.index));
  private readonly forward = (): unknown => this.onStep?.(1) || this.go(this.childrenOf(this.index)[0] ?? this.index);
  private readonly last = (): void =>
    this.go(this.nodes.reduce((end, _, index) => (this.parentOf(index) === end ? index : end), this.index));

  key(event: KeyboardEvent): void {
    const siblings = this.childrenOf(this.parentOf(this.index));
    const [above, below] = [-1, 1].map((distance) => siblings[siblings.indexOf(this.index) + distance]);
    const turn = (index?: number) => (index ? () => this.go(index) : undefined);
    const steps = { Home: this.first, ArrowLeft: this.back, ArrowRight: this.forward, End: this.last };
    const keys = { ...steps, ArrowUp: turn(above), ArrowDown: turn(below), f: this.flip, F: this.flip };
    const action = keys[event.key as keyof typeof keys];
    if (action) event.preventDefault();
    action?.();
  }

  buttons(...extras: Child[]): Child {
    const names = { first: "Start", back: "Back", forward: "Forward", last: "End", flip: "Flip" };
    const ways = Object.entries(names) as [keyof typeof names, string][];
    return div("walk", ...ways.map(([way, name]) => iconButton(way, name, this[way])), ...extras);
  }

  /** The list, in two columns as `moves`, or as a `tree` with a paragraph for each variation. */
  render(style: "moves" | "tree"): Child {
    const attributes = { class: `${style} card`, role: "group", "aria-label": "Moves", ref: after(reveal) };
    return (this.list ??= h("div", attributes, this.paragraphs(), this.footer));
  }

  private parentOf(index: number): number {
    return this.nodes[index]?.parent ?? index - 1;
  }

  private childrenOf(parent: number): number[] {
    return this.nodes.flatMap((_, index) => (this.parentOf(index) === parent ? [index] : []));
  }

  private paragraphs(): Child[] {
    const all: [depth: number, parts: Child[]][] = [];
    const note = (text: string): Child[] => (text ? [h("bdi", { class: "faint" }, text)] : []);
    this.nodes.forEach(({ move, title, kind = "", depth = 0, comments_before, comments }, index, nodes) => {
      const opens = this.parentOf(index) !== index - 1 || depth !== all.at(-1)?.[0];
      if (opens) all.push([depth, []]);
      const needsNumber = opens || index === 1 || prose(comments_before) || prose(nodes[index - 1]?.comments);
      const classes = `${kind} ${inRun(move) === move ? "" : "reply"}`;
      const attributes = {
        name: `${index}`,
        title,
        class: classes,
        tabIndex: -1,
        "aria-current": index === this.index || null,
      };
      const link = index ? [button(needsNumber ? move : inRun(move), () => this.go(index), attributes)] : [];
      all[all.length - 1][1].push(...note(prose(comments_before)), ...link, ...note(prose(comments)));
    });
    const indent = (depth: number) => ({
      class: depth ? "variation" : "",
      style: `--depth: ${Math.min(depth, DEEPEST)}`,
    });
    return all.map(([depth, parts]) => parts.length > 0 && h("p", indent(depth), parts));
  }
}

/** Scrolls to the current move. One that has been clicked has the focus, and stays under the pointer. */
function reveal(list: HTMLElement): void {
  const current = list.querySelector("[aria-current]");
  if (!current) return void (list.scrollTop = 0);
  const [outer, inner] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
  if (current !== document.activeElement && (inner.top < outer.top || inner.bottom > outer.bottom))
    list.scrollTop += inner.top - outer.top - outer.height / 2;
}
