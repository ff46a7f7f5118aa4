// The types that the package's users see.

import type { Game, Report } from "./review-types.ts";

export type * from "./review-types.ts";

/** The file rokade.wasm: its address, its bytes, or the module compiled from them. */
export type Source = string | URL | Response | BufferSource | WebAssembly.Module;

/** A chess engine that speaks UCI. */
export interface Engine {
  /** Takes one or more whole commands, at any time. After `quit` or `close` it does nothing. */
  send(commands: string | Uint8Array): void;
  /** Ends the input. A search with a limit finishes, and any other stops. */
  close(): void;
  /** Resolves after the last answer, once the engine has had `quit` or has been closed. */
  readonly finished: Promise<void>;
}

/** How long work is followed and cancelled. */
export interface Control<Event> {
  /** Aborting it ends the work, whose promise then rejects with the signal's reason. */
  signal?: AbortSignal;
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
