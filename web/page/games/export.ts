// PGN that says which list it came from, so that an import puts it back there.

/** `pgn` with a tag that marks its kind. The core takes that tag off again. */
export function asExport(pgn: string, kind: "Analysis" | "Puzzle", name = ""): string {
  const tag = `[Rokade${kind} "${name.replace(/\s/g, " ").replace(/["\\]/g, "\\$&")}"]\n`;
  return pgn.replace(/^(\[.*\n)*/, (tags) => tags + tag);
}
