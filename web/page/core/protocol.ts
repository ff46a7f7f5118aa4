// What the page asks of the Rust core, and what comes back. web/src/page has the other end.

export type Side = "white" | "black";
export type Letters = "en" | "no" | "de";

/** A position, and the move that has led to it, if any has. */
export interface Step {
  fen: string;
  turn: Side;
  check: boolean;
  squares: string[];
  number: number;
  san: string;
  words: string;
}

export interface Legal {
  from: string;
  targets: string[];
  promotion: string | null;
  san: string;
}

/** Something to tell the player, with the square or the move that it is about. */
export interface Remark {
  text: string;
  tone: "plain" | "good" | "bad" | "idea";
  squares: string[];
}

/** A game's text, and what a list shows of it. */
export interface Entry {
  pgn: string;
  fen: string | null;
  players: [string, string];
  date: string;
  result: string;
  is_over: boolean;
  moves: number;
}

/** The fields of the form for a new game, as they were typed. */
export type Setup = Record<"side" | "level" | "clock" | "odds" | "start" | "number" | "fen", string>;

/** Milliseconds, from White. */
export type Clocks = [number, number];

export type GameAction =
  | ("look" | "reply" | "hint" | "why" | "threats" | "draw" | "resign")
  | { play: string }
  | { consider: string }
  | { undo: number | null }
  | { level: string };

export interface GameView {
  steps: Step[];
  legal: Legal[];
  player: Side;
  level: number;
  leads: [number, number];
  clocks: Clocks | null;
  ending: string | null;
  offers_draw: boolean;
  entry: Entry;
  /** False if the PGN that the game came from has more, such as comments or other names. */
  is_whole: boolean;
  remarks: Remark[];
}

export type PuzzleAction = "hint" | "solution" | { answer: string };

export interface PuzzleView {
  steps: Step[];
  legal: Legal[];
  wrong: Step | null;
  is_over: boolean;
  has_had_help: boolean;
  remarks: Remark[];
}

export type StudyAction = "remove" | "promote" | "why" | { go: number } | { play: string[] };

export interface StudyNode {
  step: Step;
  parent: number | null;
  depth: number;
  glyphs: string[];
  comments_before: string[];
  comments: string[];
}

/** A position with its history. */
export interface Line {
  fen: string;
  moves: (string | null)[];
}

export interface StudyView {
  tree: { nodes: StudyNode[]; entry: Entry } | null;
  index: number;
  step: Step;
  legal: Legal[];
  line: Line;
  ending: string | null;
  remarks: Remark[];
}

/** One of the engine's best lines. */
export interface Found {
  rank: number;
  depth: number;
  score: string;
  standing: string;
  white: number;
  squares: string[];
  names: string[];
  moves: string[];
}

export interface Survey {
  games: number;
  plies: number;
  players: Record<string, number>;
}

/** An error as a puzzle. */
export interface Retry {
  ply: number;
  fen: string;
  pgn: string;
  /** Who made it: 0 for White. */
  side: number;
  is_serious: boolean;
}

export interface PlannedGame {
  /** Its place in the file, from 1. */
  number: number;
  pgn: string;
  players: [string, string];
  plies: number;
  /** Whether White and Black are the chosen player. */
  own: [boolean, boolean];
}

export interface ReviewOrder extends Pick<PlannedGame, "number" | "own"> {
  effort: number;
  /** Whose report the game is added to. */
  player: string | null;
}

/** The review of one game, which holds for both sides. */
export interface GameReview {
  /** What the viewer reads. */
  json: string;
  /** The game with the review's comments. */
  pgn: string;
  retries: Retry[];
}

/** An entry of a file, with the list that it belongs in. */
export interface Listed {
  entry: Entry;
  kind: "game" | "analysis" | "puzzle";
  name: string | null;
}

export interface Lesson {
  topic: string;
  title: string;
  text: string;
  is_wanted: boolean;
}

/** The lowest and the highest level, and that of a first game. */
export interface LevelRange {
  levels: [number, number];
  level: number;
}

/** Each request's body, its answer, and the events that come before the answer. */
export interface Requests {
  levels: [null, LevelRange, never];
  lessons: [string, Lesson[], never];
  start: [Setup & { date: string }, GameView, never];
  restore: [{ pgn: string; clocks: Clocks | null; offers_draw: boolean; date: string }, GameView, never];
  game: [{ action: GameAction; left: number | null }, GameView, never];
  setPuzzle: [string, PuzzleView, never];
  puzzle: [PuzzleAction, PuzzleView, never];
  openStudy: [{ index?: number; ply?: number }, StudyView, never];
  study: [StudyAction, StudyView, never];
  example: [{ fen: string; moves: string[] }, StudyView, never];
  search: [{ line: Line; count: number; seconds: number }, null, Found];
  list: [null, { games: Listed[]; faults: string[] }, never];
  survey: [null, Survey, never];
  plan: [string | null, { parts: (string | PlannedGame)[]; notes: string[] }, never];
  /** Its events are the plies' worth of work that is done. */
  review: [ReviewOrder, { review: GameReview; report: string | null }, number];
}

/** The gzipped module, as bytes or in Base64. From file://, a worker in WebKit cannot read a Blob. */
export type Packed = ArrayBuffer | string;

export type ToWorker =
  { module: Packed } | { id: number; request: string; file: ArrayBuffer; letters: Letters } | { cancel: number };

export type FromWorker = { id: number } & ({ event: unknown } | { answer: unknown } | { error: string });
