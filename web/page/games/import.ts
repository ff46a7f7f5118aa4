// Importing a file, which is a backup, games or puzzles.

import type { Requests } from "../core/protocol.ts";
import { Remote } from "../core/remote.ts";
import { isBackup, restore } from "../store/backup.ts";
import { addNew, games } from "../store/games.ts";
import { addPuzzle } from "../store/puzzles.ts";
import { countUnstored } from "../store/shelf.ts";
import { counted } from "../ui/dom.ts";

/** Browsers store about five million characters for a page. */
const MOST_MEGABYTES = 5;
const SHOWN_FAULTS = 10;

/** Adds what is new in `file`, and returns sentences on that. */
export async function importFile(file: File): Promise<string[]> {
  if (isBackup(await file.slice(0, 100).text())) return [...importBackup(await file.text()), ...warnOfRoom()];
  const { games: entries, faults } = await list(file);
  const played = entries.filter(({ moves }) => moves);
  const now = Date.now() - played.length;
  const added = addNew(
    games,
    played.map((entry, index) => ({ ...entry, updated: now + index })),
  );
  const others = entries.length - added;
  return [
    `Imported: ${counted(added, "game")}.${others ? ` ${counted(others, "game is", "games are")} here already, or without moves.` : ""}`,
    ...warnOfRoom(),
    ...faults,
  ];
}

/** Adds the new puzzles of a PGN file, and returns sentences on that. */
export async function importPuzzles(file: File): Promise<string[]> {
  const { games, faults } = await list(file);
  const set = games.flatMap(({ fen, pgn, moves }) => (fen && moves ? [addPuzzle(fen, pgn)] : []));
  const others = set.length < games.length ? ["A game without a FEN tag or without moves is no puzzle."] : [];
  return [`${counted(set.filter(Boolean).length, "new puzzle")}.`, ...warnOfRoom(), ...others, ...faults];
}

/** The file's games, and its first faults. */
async function list(file: File): Promise<Requests["list"][1]> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(
      `That file has over ${MOST_MEGABYTES} MB, which is more than a browser stores. It can still be reviewed.`,
    );
  }
  // A large file must not hold up a game.
  const remote = new Remote();
  const { games, faults } = await remote.ask("list", null, { file }).finally(() => remote.close());
  const rest = faults.splice(SHOWN_FAULTS).length;
  return { games, faults: rest ? [...faults, `So ${rest === 1 ? "is" : "are"} ${rest} more.`] : faults };
}

/** The notice on a full storage is given only once, and may have been closed long ago. */
function warnOfRoom(): string[] {
  const count = countUnstored();
  return count ? [`This browser has no room for ${counted(count, "record")}, which will be gone with this tab.`] : [];
}

function importBackup(text: string): string[] {
  const { games, analyses, puzzles, damaged } = restore(text);
  const added = [counted(games, "game"), counted(analyses, "analysis", "analyses"), counted(puzzles, "puzzle")];
  const lost = damaged ? [`${counted(damaged, "record is", "records are")} damaged, and passed over.`] : [];
  return [`Imported: ${added.join(", ")}. Nothing that was here is lost.`, ...lost];
}
