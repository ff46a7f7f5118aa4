// A review as JSON. docs/review-json.md says what each key means.

export interface Game {
  number: number;
  players: [Player, Player];
  tags: Partial<Record<"Event" | "Site" | "Date" | "Round" | "TimeControl", string>>;
  opening: { eco: string; name: string } | null;
  result: string;
  /** The starting position, and then each move of the main line. */
  plies: Ply[];
}

export interface Player {
  name: string;
  rating: string | null;
  accuracy: number | null;
  summary: string;
  is_chosen: boolean;
}

/** A move, and the position after it. */
export interface Step {
  move: string;
  squares: string[];
  check: string | null;
  fen: string;
  glyphs?: string[];
  comments?: string[];
}

export interface Ply extends Step {
  eval: string;
  score: string;
  /** White's expected percentage. */
  white: number;
  clock: number | null;
  error: Explanation | null;
  praise: string | null;
  variations: { depth: number; steps: Step[] }[];
}

export interface ErrorKind {
  subject: string;
  missed: boolean;
}

export interface Explanation {
  grade: string;
  mark: string;
  text: string;
  kind: ErrorKind;
  cost: number;
  chance: number | null;
  is_turning_point: boolean;
  better_score: string;
  better: Step[];
  refutation: Step[];
}

export interface Results {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  unfinished: number;
  accuracy: number | null;
}

export interface Moves {
  moves: number;
  errors: number;
  games_with_errors: number;
}

/** A move of the game with this number. `ply` is an index into its `plies`. */
export interface Place {
  game: number;
  ply: number;
  move: string;
}

export interface Report {
  player: string;
  results: Record<"all" | "white" | "black", Results>;
  losses: { way: string; games: number; positions: Place[] }[];
  openings: (Results & { opening: string | null; colour: string })[];
  worst_opening: (Results & { opening: string; colour: string }) | null;
  phases: (Moves & { phase: string; accuracy: number | null })[];
  errors: { kind: ErrorKind; count: number; games: number; cost: number; positions: Place[] }[];
  time_left: (Moves & { under: number | null })[];
  time_taken: (Moves & { under: number | null })[];
  moves_without: Record<"time_left" | "time_taken", number>;
  train: ErrorKind[];
  sections: { title: string; rows: ReportRow[] }[];
}

export interface ReportRow {
  text: string;
  positions: Place[];
  games: number[];
  training?: { subject: string } | { way: string } | { opening: string; colour: string };
}
