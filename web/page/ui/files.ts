// Opening and saving the user's files.

import { button, h } from "./dom.ts";

export function download(name: string, text: string): void {
  const type = name.endsWith(".pgn") ? "application/x-chess-pgn" : "application/json";
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  // Some browsers read the text only after they have asked where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/** A button that asks for a file. Phones would grey out .pgn if it named the kinds that it takes. */
export function fileButton(label: string, onFile: (file: File) => unknown): HTMLElement {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = () => {
    const [file] = input.files ?? [];
    if (file) onFile(file);
    input.value = "";
  };
  return h(
    "span",
    { class: "file" },
    button(label, () => input.click()),
    input,
  );
}
