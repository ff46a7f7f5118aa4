// Importing a file, which is a backup or PGN.

import { Remote } from "../core/remote.ts";
import { isBackup, restore } from "../store/backup.ts";
import { addNew, games } from "../store/games.ts";
import { counted } from "../ui/dom.ts";

/** Browsers store about five million characters for a page. */
const MOST_MEGABYTES = 5;
const SHOWN_FAULTS = 10;

/** Adds what is new in `file`, and returns sentences on that. */
export async function importFile(file: File): Promise<string[]> {
  if (isBackup(await file.slice(0, 100).text())) return importBackup(await file.text());
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(
      `That file has over ${MOST_MEGABYTES} MB, which is more than a browser stores. It can still be reviewed.`,
    );
  }
  // A large file must not hold up a game.
  const remote = new Remote();
  const { games: entries, faults } = await remote.ask("list", null, { file }).finally(() => remote.close());
  const played = entries.filter(({ moves }) => moves);
  const now = Date.now() - played.length;
  const added = addNew(
    games,
    played.map((entry, index) => ({ ...entry, updated: now + index })),
  );
  const others = entries.length - added;
  return [
    `Imported: ${counted(added, "game")}.${others ? ` ${counted(others, "game is", "games are")} here already, or without moves.` : ""}`,
    ...faults.slice(0, SHOWN_FAULTS),
    ...(faults.length > SHOWN_FAULTS ? [`So are ${faults.length - SHOWN_FAULTS} more.`] : []),
  ];
}

function importBackup(text: string): string[] {
  const { games, analyses, puzzles, damaged } = restore(text);
  const added = [counted(games, "game"), counted(analyses, "analysis", "analyses"), counted(puzzles, "puzzle")];
  const lost = damaged ? [`${counted(damaged, "record is", "records are")} damaged, and passed over.`] : [];
  return [`Imported: ${added.join(", ")}. Nothing that was here is lost.`, ...lost];
}
