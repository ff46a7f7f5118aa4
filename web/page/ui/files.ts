// Opening and saving the user's files.

import { type Child, button, h } from "./dom.ts";

export function download(name: string, text: string): void {
  const type = name.endsWith(".pgn") ? "application/x-chess-pgn" : "application/json";
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read the text only after they have asked where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/** A button that asks for a file. Phones would grey out .pgn if it named the kinds that it takes. */
export function fileButton(label: string, onFile: (file: File) => unknown): Child {
  const ask = ({ currentTarget }: Event): void => ((currentTarget as Element).nextSibling as HTMLElement).click();
  const onChange = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = "";
  };
  return h("span", { class: "file" }, button(label, ask), h("input", { type: "file", hidden: true, onChange }));
}
