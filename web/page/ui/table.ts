// The parts that the views with a board have in common.

import type { Step } from "../core/protocol.ts";
import { type Child, h, iconButton } from "./dom.ts";

/** The board's column, and the panel beside or below it. */
export const table = (name: string, board: Child[], panel: Child[]): HTMLElement =>
  h("div", { class: `table ${name}` }, h("div", { class: "side" }, ...board), h("div", { class: "panel" }, ...panel));

/** The box for typing moves, which is all that a keyboard needs. */
export function moveBox(placeholder: string, onText: (text: string) => unknown): HTMLFormElement {
  const input = h("input", {
    name: "move",
    placeholder,
    "aria-label": placeholder,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  const form = h("form", { class: "move-box" }, input);
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text) onText(text);
  };
  return form;
}

export type Walk = Record<"first" | "back" | "forward" | "last", () => unknown>;

export const walkButtons = (walk: Walk): HTMLElement[] => [
  iconButton("first", "Start", walk.first),
  iconButton("back", "Back", walk.back),
  iconButton("forward", "Forward", walk.forward),
  iconButton("last", "End", walk.last),
];

export function walkByKey(event: KeyboardEvent, walk: Walk, flip: () => unknown): void {
  const keys = { Home: walk.first, ArrowLeft: walk.back, ArrowRight: walk.forward, End: walk.last, f: flip, F: flip };
  const action = keys[event.key as keyof typeof keys] as (() => unknown) | undefined;
  if (!action) return;
  event.preventDefault();
  action();
}

/** A move with its number. */
export const numbered = ({ number, turn, san }: Step): string => `${number}${turn === "black" ? "." : "..."} ${san}`;

/** What a screen reader says on coming to a position. */
export const spoken = (step: Step): string =>
  step.san ? `${numbered(step)} (${step.words})${step.check ? ", check" : ""}.` : "The starting position.";

/** Says `text` to a screen reader alone. */
export function announce(text: string): void {
  document.getElementById("announcer")?.replaceChildren(text);
}
