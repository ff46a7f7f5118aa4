// The bar that names the last deletion or import, and takes it back. Earlier ones wait behind it.

import { type View, currentView } from "../router.ts";
import { type Child, button, counted, h, iconButton, redraw } from "./dom.ts";
import { once } from "./once.ts";

/** `undo` returns what is to be said afterwards, if anything is. */
interface Offer {
  text: string;
  undo?: () => Promise<string>;
}

/** Each view has its own offers, so that the bar covers no other. */
const stacks = new Map<View | undefined, Offer[]>();

function offers(): Offer[] {
  const view = currentView();
  return stacks.get(view) ?? (stacks.set(view, []).get(view) as Offer[]);
}

export function offerUndo(text: string, undo: () => Promise<string>): void {
  stacks.set(currentView(), [...offers().filter((offer) => offer.undo), { text, undo }]);
  void redraw();
}

/** What to say if an undo has left so many records as they were. */
export const changedSince = (count: number): string =>
  count ? `${counted(count, "record has", "records have")} changed since, and ${count > 1 ? "stay" : "stays"}.` : "";

async function undoLast(): Promise<void> {
  const stack = offers();
  const text = await stack.pop()?.undo?.();
  if (text) stack.push({ text });
  void redraw();
}

export function undoBar(): Child {
  const last = offers().at(-1);
  const close = iconButton("close", "Close", () => offers().splice(last?.undo ? 0 : -1));
  const undo = last?.undo && button("Undo", once(undoLast), { name: "Undo that" });
  return h("div", { id: "undo", role: "status" }, last && [h("p", {}, last.text), undo, close]);
}
