// What can be typed in place of a move, as in the terminal.

import { go } from "../router.ts";
import type { Controls } from "./tools.ts";

const HELP =
  "Type a move such as e4, Nf3, g1f3, O-O or “knight to f3”. The commands are hint, why, why MOVE, " +
  "threats, undo, undo N, moves, moves SQUARE, board, fen, flip, level N, draw, resign, review, new and rules.";

function undo({ act, say }: Controls, argument: string): void {
  if (!argument) act({ undo: null });
  else if (/^[1-9]\d{0,8}$/.test(argument)) act({ undo: Number(argument) });
  else say("After “undo” may come a number of moves, as in “undo 3”.");
}

function listMoves({ view, say }: Controls, square: string): void {
  const moves = view.legal.filter(({ from }) => !square || from === square.toLowerCase());
  say(
    moves.length
      ? `You can play ${moves
          .map(({ san }) => san)
          .sort()
          .join(", ")}.`
      : "You have no such move.",
  );
}

const COMMANDS = new Map<string, (controls: Controls, argument: string) => void>([
  ["hint", ({ act }) => act("hint")],
  ["why", ({ act }, move) => act(move ? { consider: move } : "why")],
  ["threats", ({ act }) => act("threats")],
  ["undo", undo],
  ["moves", listMoves],
  ["board", ({ say, describeBoard }) => say(describeBoard())],
  ["fen", ({ say, view }) => say(view.steps[view.steps.length - 1]?.fen ?? "")],
  ["flip", ({ flip }) => flip()],
  ["level", ({ act }, level) => act({ level })],
  ["draw", ({ act }) => act("draw")],
  ["resign", ({ act }) => act("resign")],
  ["review", ({ review }) => review()],
  ["new", ({ newGame }, side) => newGame(/^(white|black|random)$/i.exec(side)?.[0].toLowerCase())],
  ["rules", (_, topic) => go(`rules&topic=${encodeURIComponent(topic)}`)],
  ["help", ({ say }) => say(HELP)],
]);

/** Carries out `line`, and returns whether it was a command. */
export function obey(line: string, controls: Controls): boolean {
  const [word = "", ...rest] = line.split(/\s+/);
  const command = COMMANDS.get(word.toLowerCase());
  command?.(controls, rest.join(" "));
  return Boolean(command);
}
