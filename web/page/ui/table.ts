// The parts that the views with a board have in common.

import type { Step } from "../core/protocol.ts";
import { type Child, div, h, input } from "./dom.ts";
import type { Node } from "./moves.ts";

/** The board's column, and the panel beside or below it. */
export const table = (name: string, board: Child[], panel: Child[]): Child =>
  div(`table ${name}`, div("side", ...board), div("panel", ...panel));

/** The box for typing moves, which is all that a keyboard needs. */
export function moveBox(placeholder: string, onText: (text: string) => unknown): Child {
  const onSubmit = (event: Event): void => {
    const form = event.currentTarget as HTMLFormElement;
    const text = String(new FormData(form).get("move")).trim();
    event.preventDefault();
    form.reset();
    if (text) onText(text);
  };
  const box = input("move", { placeholder, "aria-label": placeholder, enterkeyhint: "send" });
  return h("form", { key: "move", class: "move-box", onSubmit }, box);
}

/** A move with its number. */
export const numbered = ({ number, turn, san }: Step): string => `${number}${turn === "black" ? "." : "..."} ${san}`;

export const nodeOf = (step: Step): Node => ({ move: numbered(step), title: step.words });

/** What a screen reader says on coming to a position. */
export const spoken = (step: Step): string =>
  step.san ? `${numbered(step)} (${step.words})${step.check ? ", check" : ""}.` : "The starting position.";

/** Says `text` to a screen reader alone. */
export const announce = (text: string): void => document.getElementById("announcer")?.replaceChildren(text);
