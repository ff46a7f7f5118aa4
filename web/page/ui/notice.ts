// Warnings that stand above every view until they are closed.

import { h, iconButton } from "./dom.ts";

const told = new Set<string>();

/** Shows `text`. The same warning is given only once, unless it `repeats`. */
export function notify(text: string, { repeats = false } = {}): void {
  if (told.has(text)) return;
  told.add(text);
  const close = (): void => {
    notice.remove();
    if (repeats) told.delete(text);
  };
  const notice = h("div", { class: "notice" }, h("p", {}, text), iconButton("close", "Close", close));
  document.getElementById("notices")?.append(notice);
}
