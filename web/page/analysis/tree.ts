// The moves of an analysis, and the ways through its variations.

import type { Entry, StudyNode } from "../core/protocol.ts";
import { h } from "../ui/dom.ts";
import { type Item, MoveList, withGlyphs } from "../ui/moves.ts";
import { numbered } from "../ui/table.ts";

const HELP = "Move the pieces of either side. Go back and play another move to make a variation.";

export class Tree {
  readonly list: MoveList;
  nodes: StudyNode[] = [];

  constructor(go: (index: number) => void) {
    this.list = new MoveList("tree", go);
  }

  set(nodes: StudyNode[], { result, is_over }: Entry): void {
    const item = ({ step, parent, depth, glyphs, comments_before, comments }: StudyNode, index: number): Item => ({
      move: index ? withGlyphs(numbered(step), glyphs) : undefined,
      title: step.words,
      opens: parent === index - 1 && depth === nodes[index - 1]?.depth ? undefined : depth,
      before: comments_before,
      after: comments,
    });
    this.nodes = nodes;
    const help = nodes.length < 2 && h("p", { class: "faint" }, HELP);
    this.list.set(nodes.map(item), is_over && h("p", {}, h("b", {}, result)), help);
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
