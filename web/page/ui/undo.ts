// The bar that names the last deletion or import, and takes it back. Earlier ones wait behind it.

import { type View, currentView } from "../router.ts";
import { button, counted, fill, h, iconButton } from "./dom.ts";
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
  drawUndo();
}

/** What to say if an undo has left so many records as they were. */
export const changedSince = (count: number): string =>
  count ? `${counted(count, "record has", "records have")} changed since, and ${count > 1 ? "stay" : "stays"}.` : "";

async function undoLast(): Promise<void> {
  const stack = offers();
  const text = await stack.pop()?.undo?.();
  if (text) stack.push({ text });
  drawUndo();
}

addEventListener("viewchange", drawUndo);

function drawUndo(): void {
  const [bar, [last]] = [document.getElementById("undo"), offers().slice(-1)];
  const close = (): void => {
    offers().splice(last.undo ? 0 : -1);
    drawUndo();
  };
  const parts = last && [h("p", {}, last.text), last.undo && button("Undo", once(undoLast), { name: "Undo that" })];
  if (bar) fill(bar, parts ? [...parts, iconButton("close", "Close", close)] : []);
}
