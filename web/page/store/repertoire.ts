// The stored repertoire: a record for each prepared move, so that any two versions can be joined.

import type { Book, KeptMove, Side } from "../core/protocol.ts";
import { type Puzzle, puzzles } from "./puzzles.ts";
import { type Change, Shelf } from "./shelf.ts";

/** The tag of a puzzle that asks for a move of the repertoire. */
const TAG = "[RokadeRepertoire ";

/** `added` orders the moves of a position, and the earliest is the main one. */
export type Kept = KeptMove & { added: number };

export const repertoire = new Shelf<Kept>(
  "repertoire",
  ({ side, fen, code, comment, added }) =>
    (side === "white" || side === "black") &&
    [fen, code, comment].every((text) => typeof text === "string") &&
    typeof added === "number",
);

/** A FEN without its counts of moves, which differ between transpositions. */
const positionOf = (fen: string): string => fen.split(" ", 4).join(" ");
const idOf = ({ side, fen, code }: KeptMove): string => `${side} ${positionOf(fen)} ${code}`;

/** The whole repertoire, for a request about `side`. */
export async function bookFor(side: Side): Promise<Book> {
  const moves = (await repertoire.all()).map(([, move]) => move);
  return { side, moves: moves.sort((first, second) => first.added - second.added) };
}

/** Adds the moves that are new. One that is there takes a longer comment. */
export function keep(moves: KeptMove[]): Promise<Change<Kept>[]> {
  const start = Date.now() - moves.length;
  const records = new Map(moves.map((move, index) => [idOf(move), { ...move, added: start + index }]));
  return repertoire.change([...records.keys()], (old, id) => {
    const comment = records.get(id)?.comment ?? "";
    return old ? (comment.length > old.comment.length ? { ...old, comment } : old) : records.get(id);
  });
}

/** Takes moves out, with the puzzles that ask for them. It returns the way back. */
export async function drop(moves: KeptMove[]): Promise<() => Promise<number>> {
  const own = new Set(moves.filter(({ side, fen }) => fen.split(" ")[1] === side[0]).map(({ fen }) => positionOf(fen)));
  const asks = ([fen, { pgn }]: [string, Puzzle]): boolean => pgn.includes(TAG) && own.has(positionOf(fen));
  const asked = await puzzles.remove((await puzzles.all()).filter(asks).map(([fen]) => fen));
  const gone = await repertoire.remove(moves.map(idOf));
  return () => puzzles.undo(asked).then(() => repertoire.undo(gone));
}
