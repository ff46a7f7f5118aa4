// The moves of an analysis, with each variation in a paragraph of its own.

import type { Entry, StudyNode } from "../core/protocol.ts";
import { button, fill, h, reveal } from "../ui/dom.ts";
import { numbered } from "../ui/table.ts";

/** Deeper variations are indented no further. */
const DEEPEST = 5;

/** Commands such as [%clk 0:03:00] are meant for programs. */
const prose = (comments: string[]): string =>
  comments
    .join(" ")
    .replace(/\[%[^[\]]*\]/g, "")
    .trim();

export class Tree {
  readonly element = h("div", { class: "tree card", role: "group", "aria-label": "Moves and variations" });
  nodes: StudyNode[] = [];

  constructor(private readonly go: (index: number) => void) {}

  set(nodes: StudyNode[], { result, is_over }: Entry): void {
    const paragraphs: HTMLElement[] = [];
    let needsNumber = true;
    this.nodes = nodes;
    nodes.forEach(({ step, parent, depth, glyphs, comments_before, comments }, index) => {
      if (parent !== index - 1 || depth !== nodes[index - 1]?.depth) {
        paragraphs.push(h("p", { class: depth ? "variation" : "", style: `--depth: ${Math.min(depth, DEEPEST)}` }));
        needsNumber = true;
      }
      const [paragraph, comment] = [paragraphs[paragraphs.length - 1], prose(comments)];
      const lead = prose(comments_before);
      const move = needsNumber || lead || step.turn === "black" ? numbered(step) : step.san;
      const label = [move, ...glyphs].join(" ").replace(/ ([!?]+)/, "$1");
      if (lead) paragraph?.append(h("bdi", { class: "faint" }, lead));
      if (index)
        paragraph?.append(button(label, () => this.go(index), { name: index, title: step.words, tabindex: -1 }));
      if (comment) paragraph?.append(h("bdi", { class: "faint" }, comment));
      needsNumber = !index || Boolean(comment);
    });
    const help = "Move the pieces of either side. Go back and play another move to make a variation.";
    const ending = is_over && h("p", {}, h("b", {}, result));
    fill(this.element, [...paragraphs, ending, nodes.length < 2 && h("p", { class: "faint" }, help)]);
  }

  mark(index: number): void {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.element.querySelector(`[name="${index}"]`);
    current?.setAttribute("aria-current", "true");
    reveal(this.element, current);
  }

  /** The move that goes on from `index` in its own line, or else `index` itself. */
  next(index: number): number {
    return Math.max(
      index,
      this.nodes.findIndex(({ parent }) => parent === index),
    );
  }

  /** The move that stands so many places from `index` among those of the same position. */
  alternative(index: number, distance: number): number | undefined {
    const all = this.nodes.flatMap(({ parent }, other) => (parent === this.nodes[index]?.parent ? [other] : []));
    return all[all.indexOf(index) + distance];
  }

  end(index: number): number {
    for (let next = this.next(index); next !== index; next = this.next(index)) index = next;
    return index;
  }
}
