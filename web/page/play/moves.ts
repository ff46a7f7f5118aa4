// The moves of the game, in two columns.

import type { Step } from "../core/protocol.ts";
import { button, fill, h, reveal } from "../ui/dom.ts";

export function drawMoves(list: HTMLElement, steps: Step[], shown: number, go: (ply: number) => void): void {
  const cells = steps.slice(1).flatMap((step, index) => {
    const [ply, isWhites] = [index + 1, step.turn === "black"];
    const attributes = { name: `ply ${ply}`, title: step.words, tabindex: -1, "aria-current": ply === shown };
    const number = (isWhites || index === 0) && h("span", {}, `${step.number}.`);
    return [number, !isWhites && index === 0 && h("span", {}, "…"), button(step.san, () => go(ply), attributes)];
  });
  fill(list, cells);
  reveal(list, list.querySelector("[aria-current]"));
}
