// Warnings that stand above every view until they are closed.

import { type Child, div, h, iconButton, redraw } from "./dom.ts";

const [told, open] = [new Set<string>(), new Set<string>()];

/** Shows `text`. The same warning is given only once, unless it `repeats`. */
export function notify(text: string, { repeats = false } = {}): void {
  if (repeats || !told.has(text)) for (const set of [told, open]) set.add(text);
  void redraw();
}

export function notices(): Child {
  const close = (text: string): Child => iconButton("close", "Close", () => open.delete(text));
  const all = [...open].map((text) => div("notice", h("p", {}, text), close(text)));
  return h("div", { id: "notices", role: "alert" }, all);
}
