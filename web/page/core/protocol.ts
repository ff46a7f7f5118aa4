// What the page asks of the Rust core, and what comes back. The types are generated from web/src/page.

import type * as core from "../../generated/rokade.js";

export type * from "../../generated/rokade.js";
export type Letters = "en" | "no" | "de";

/** Milliseconds, from White. */
export type Clocks = NonNullable<core.GameView["clocks"]>;

/** The fields of the form for a new game, as they were typed. */
export type Choices = Omit<core.Setup, "date">;

export type Body<Kind extends string> = Extract<core.Request, Record<Kind, unknown>>[Kind];

/** Each request's answer, and the events that come before the answer. */
export interface Answers {
  levels: [core.LevelRange, never];
  lessons: [core.Lesson[], never];
  start: [core.GameView, never];
  restore: [core.GameView, never];
  game: [core.GameView, never];
  setPuzzle: [core.PuzzleView, never];
  puzzle: [core.PuzzleView, never];
  openStudy: [core.StudyView, never];
  study: [core.StudyView, never];
  example: [core.StudyView, never];
  search: [null, core.Found];
  list: [core.List, never];
  survey: [core.Survey, never];
  plan: [core.Plan, never];
  /** Its events are the plies' worth of work that is done. */
  review: [core.GameReview, number];
  report: [string, never];
  rating: [core.RatingView, never];
  ownGames: [core.Series[], never];
  topics: [core.Topics, never];
  exercises: [core.Exercise[], never];
  explore: [core.OpeningView, never];
  drill: [string, never];
  importRepertoire: [core.Merged, never];
  exportRepertoire: [string, never];
  departure: [core.Departure | null, never];
}

/** The gzipped module, as bytes or in Base64. From file://, a worker in WebKit cannot read a Blob. */
export type Packed = ArrayBuffer | string;

export type ToWorker =
  { module: Packed } | { id: number; request: string; file: ArrayBuffer; letters: Letters } | { cancel: number };

export type FromWorker = { id: number } & ({ event: unknown } | { answer: unknown } | { error: string });
