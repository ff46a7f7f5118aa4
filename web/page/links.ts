// What one view can ask of another.

import type { Choices, Side } from "./core/protocol.ts";

/** What to analyse: a FEN or a game, perhaps at a ply. */
export interface StudySource {
  text: string | Blob;
  ply?: number;
  bottom?: Side;
  /** The stored analysis that it is. */
  id?: string;
}

export interface Links {
  resume(id: string): Promise<void>;
  playFrom(fen: string, side: Side): void;
  /** Opens the form for a new game with these choices. */
  playWith(choices: Partial<Choices>): void;
  /** Without a player, the review asks for one first. */
  review(pgn: string, player?: string): void;
  analyse(source: StudySource): Promise<void>;
}
