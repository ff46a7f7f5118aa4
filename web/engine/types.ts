// The types that the package's users see. They must compile without the DOM's types, and without Node's.

import type { Game, Report } from "./review-types.ts";

export type * from "./review-types.ts";

/** The file rokade.wasm: its address as a string or `URL`, a `Response`, its bytes, or a `WebAssembly.Module`. */
export type Source = string | object;

/** Text, or the bytes of a file. */
export type Text = string | ArrayBufferLike | ArrayBufferView;

/** `AbortSignal`, in a project that has that type. */
type Signal = typeof globalThis extends { AbortSignal: { prototype: infer Type } } ? Type : never;

/** A chess engine that speaks UCI. */
export interface Engine {
  /** Takes one or more whole commands, at any time. After `quit` or `close` it does nothing. */
  send(commands: Text): void;
  /** Ends the input. A search with a limit finishes, and any other stops. */
  close(): void;
  /** Resolves after the last answer, once the engine has had `quit` or has been closed. It rejects if the engine crashes. */
  readonly finished: Promise<void>;
}

/** How long work is followed and cancelled. */
export interface Control<Event> {
  /** Aborting it ends the work, whose promise then rejects with the signal's reason. */
  signal?: Signal;
  onProgress?: (event: Event) => void;
}

export interface ReviewOptions extends Control<ReviewProgress> {
  /** The nodes to search in each position. */
  nodes?: number;
  /** The player to report on, whose errors alone make puzzles. */
  player?: string;
  /** Whether to make puzzles. */
  puzzles?: boolean;
}

export interface ReviewProgress {
  /** The plies that have been searched, of `total`. */
  done: number;
  total: number;
  /** The game that has just been finished, if any. */
  game: Game | null;
}

/** What `rokade review --json` writes, and the command's other outputs. */
export interface Review {
  format: "rokade-review";
  version: 1;
  games: Game[];
  report: Report | null;
  /** The annotated games. */
  pgn: string;
  /** The puzzles as PGN, if they were asked for. */
  puzzles: string;
  /** What was wrong with the text of a game, which has this number and was reviewed or passed over. Game 0 is the whole file. */
  notes: { game: number; text: string; is_reviewed: boolean }[];
}
