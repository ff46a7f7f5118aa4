// Importing a backup, or PGN with games, analyses and puzzles. Each import can be undone.

import type { Listed, Side } from "../core/protocol.ts";
import { withRemote } from "../core/remote.ts";
import { type Imported, isBackup, restore, undoImport } from "../store/backup.ts";
import { type Stored, analyses, games } from "../store/games.ts";
import { merge } from "../store/merge.ts";
import { addPuzzles } from "../store/puzzles.ts";
import { bookFor, keep } from "../store/repertoire.ts";
import { countUnstored } from "../store/shelf.ts";
import { counted } from "../ui/dom.ts";
import { changedSince, offerUndo } from "../ui/undo.ts";

const SHOWN_FAULTS = 10;

/** Adds what is new in `file`, and returns sentences on that. */
export async function importFile(file: File): Promise<string[]> {
  if (!isBackup(await file.slice(0, 100).text())) return (await importPgn(file, file.name)).lines;
  const [imported, damaged] = await restore(await file.text());
  const lost = damaged ? [`${counted(damaged, "record is", "records are")} damaged, and passed over.`] : [];
  return [...conclude(imported, file.name), ...lost];
}

/** `onUndo` is called if the user takes the import back. */
export async function importPgn(
  file: Blob | string,
  source: string,
  onUndo?: () => void,
): Promise<{ lines: string[]; added: Stored[] }> {
  const [all, faults] = await list(file);
  const start = Date.now() - all.length;
  const records = (wanted: Listed["kind"]): Stored[] =>
    all.flatMap(({ entry, kind, name }, index) =>
      kind === wanted && (entry.moves || name) ? [{ ...entry, ...(name && { name }), updated: start + index }] : [],
    );
  const imported = {
    games: await merge(games, records("game"), false),
    analyses: await merge(analyses, records("analysis"), true),
    puzzles: await addPuzzles(puzzlesIn(all.filter(({ kind }) => kind === "puzzle")), true),
  };
  const lines = all.flatMap(({ kind, entry }) => (kind === "repertoire" ? entry.pgn : []));
  const [repertoire, flaws] = lines[0] ? await addLines(lines.join("\n"), "white") : [[], []];
  const others = all.length - lines.length - Object.values(imported).flat().length;
  const rest = others ? [`${counted(others, "game is", "games are")} here already, or without moves.`] : [];
  const added = imported.games.flatMap(({ after }) => after ?? []);
  return { lines: [...conclude({ ...imported, repertoire }, source, onUndo), ...rest, ...faults, ...flaws], added };
}

/** Adds each game of `file` as a puzzle, and returns sentences on that. */
export async function importPuzzles(file: File): Promise<string[]> {
  const [all, faults] = await list(file);
  const fit = puzzlesIn(all);
  const others = fit.length < all.length ? ["A game without a FEN tag or without moves is no puzzle."] : [];
  const imported = { puzzles: await addPuzzles(fit, true) };
  return [...conclude(imported, file.name), ...others, ...faults];
}

/** Adds the moves of `file` to the repertoire of `side`, and returns sentences on that. */
export async function importRepertoire(file: File, side: Side): Promise<string[]> {
  const [repertoire, faults] = await addLines(file, side);
  return [...conclude({ repertoire }, file.name), ...faults];
}

async function addLines(file: Blob | string, side: Side): Promise<[Imported["repertoire"], string[]]> {
  const book = await bookFor(side);
  const { moves, faults } = await withRemote((remote) => remote.ask("importRepertoire", book, { file }));
  return [await keep(moves), firstOf(faults)];
}

const puzzlesIn = (all: Listed[]): { fen: string; pgn: string }[] =>
  all.flatMap(({ entry: { fen, pgn, moves } }) => (fen && moves ? [{ fen, pgn }] : []));

/** The file's entries, and its first faults. */
async function list(file: Blob | string): Promise<[Listed[], string[]]> {
  const { games, faults } = await withRemote((remote) => remote.ask("list", null, { file }));
  return [games, firstOf(faults)];
}

function firstOf(faults: string[]): string[] {
  const rest = faults.splice(SHOWN_FAULTS).length;
  return rest ? [...faults, `So ${rest === 1 ? "is" : "are"} ${rest} more.`] : faults;
}

function conclude(imported: Imported, source: string, onUndo?: () => void): string[] {
  const counts: [number, string, string?][] = [
    [imported.games?.length ?? 0, "game"],
    [imported.analyses?.length ?? 0, "analysis", "analyses"],
    [imported.puzzles?.filter(({ after }) => !after?.is_deleted).length ?? 0, "puzzle"],
    [imported.batches?.length ?? 0, "review"],
    [imported.repertoire?.length ?? 0, "move of a repertoire", "moves of a repertoire"],
  ];
  const what = counts.flatMap((count) => (count[0] ? counted(...count) : [])).join(", ");
  if (!what) return ["Nothing is new."];
  offerUndo(`Imported from ${source}: ${what}.`, () => {
    onUndo?.();
    return undoImport(imported).then(changedSince);
  });
  // The notice on a full storage is given only once, and may have been closed long ago.
  const unstored = countUnstored();
  const warning = `This browser has no room for ${counted(unstored, "record")}, which will be gone with this tab.`;
  return [`Imported: ${what}.`, ...(unstored ? [warning] : [])];
}
