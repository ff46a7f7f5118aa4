// What the viewer reads off a reviewed game.

import type { Explanation, Game, Ply, Step } from "../../engine/review-types.ts";
import { withGlyphs } from "../ui/moves.ts";

/** A line that leaves the game. `start` is the position before its first move, if that can be shown. */
export interface Line {
  name: string;
  label: string;
  steps: Step[];
  start?: Step;
  /** Only the review's own lines have one. */
  score?: string;
  depth?: number;
}

/** A line's name and one of its moves, or -1 for its start. */
export interface Branch {
  name: string;
  index: number;
}

/** A text from the file, whose direction cannot turn its neighbours round. */
export const isolated = (text: string): string => `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;

export const titleOf = ({ players, result }: Game): string =>
  `${isolated(players[0].name)} – ${isolated(players[1].name)}, ${result}`;

/** The side that has just moved: 0 for White. */
export const moverOf = (step: Step): number => Number(step.fen.split(" ")[1] === "w");

export const verdictOn = ({ error, praise }: Ply): string => error?.grade ?? (praise ? "Good" : "");

export const errorsOf = ({ plies }: Game): { step: Ply; index: number; error: Explanation }[] =>
  plies.flatMap((step, index) => (step.error ? [{ step, index, error: step.error }] : []));

/** A move with the review's mark, and then the file's. */
export function marked({ move, error, praise, glyphs = [] }: Step & Partial<Ply>): string {
  const own = error?.mark ?? (praise ? "!" : "");
  return withGlyphs(move, [...new Set([own, ...glyphs])].filter(Boolean));
}

/** The lines that leave the game at a move. */
export function linesAt({ plies }: Game, ply: number): Line[] {
  const { error, score, variations } = plies[ply];
  const own = error && [
    { name: "refutation", label: "Reply:", steps: error.refutation, score },
    { name: "better", label: "Better:", steps: error.better, start: plies[ply - 1], score: error.better_score },
  ];
  const others = variations.map((line, index) => ({ ...line, name: `variation${index + 1}`, label: "In the file:" }));
  return [...(own ?? []), ...others].filter((line) => line.steps.length);
}

/** What a side's clock showed last. */
export function clockOf({ plies }: Game, ply: number, side: number): string {
  const seconds = plies.slice(1, ply + 1).findLast((step) => moverOf(step) === side)?.clock;
  if (typeof seconds !== "number") return "";
  const time = new Date(1000 * seconds).toISOString().slice(14, 19);
  return `${seconds < 3600 ? time.replace(/^0/, "") : `${Math.floor(seconds / 3600)}:${time}`} · `;
}
