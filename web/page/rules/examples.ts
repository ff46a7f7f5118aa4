// A position for each lesson, by the lesson's title, with something to try in it.

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** A position and a task. If the task has an answer, the squares of the right moves follow. */
export type Example = [fen: string, task: string, ...right: string[]];

export const FIRST: Example = [START, "Tap a piece to see where it can go, and move it there."];

export const EXAMPLES = new Map<string, Example>([
  ["Aim", ["7k/8/6K1/8/8/8/8/R7 w - - 0 1", "Move the rook up to a8, and the black king is trapped.", "a1a8"]],
  ["Board", [START, "Move the pawn from e2 to e4.", "e2e4"]],
  ["King", ["4k3/8/8/5r2/8/4K3/8/8 w - - 0 1", "Tap the white king. Why can it not step to the right?"]],
  ["Queen", ["k7/8/5n2/8/3Q4/8/1P6/7K w - - 0 1", "Tap the queen, and take the knight.", "d4f6"]],
  ["Rook", ["k7/8/3b4/8/3R2P1/8/8/7K w - - 0 1", "Tap the rook, and take the bishop.", "d4d6"]],
  ["Bishop", ["k7/8/5r2/8/3B4/8/1P6/7K w - - 0 1", "Tap the bishop, and take the rook.", "d4f6"]],
  ["Knight", ["k7/8/4r3/2PPP3/3N4/8/8/7K w - - 0 1", "Jump over the pawns, and take the rook.", "d4e6"]],
  ["Pawn", ["k7/8/8/5np1/6P1/8/3P4/7K w - - 0 1", "Tap each white pawn. Capture with the one that can.", "g4f5"]],
  [
    "Check and checkmate",
    ["4r2k/8/8/1B6/8/8/8/1R2K1N1 w - - 0 1", "White is in check. All three answers are possible."],
  ],
  [
    "Castling",
    [
      "r3k2r/pppq1ppp/8/8/8/8/PPPQ1PPP/R3K2R w KQkq - 0 1",
      "On this board, move the king two squares to either side, or onto its rook.",
      "e1g1",
      "e1c1",
    ],
  ],
  ["Promotion", ["8/1P6/8/8/8/5k2/8/7K w - - 0 1", "Move the pawn up, and choose a piece.", "b7b8"]],
  [
    "En passant",
    [
      "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2",
      "Black has just moved from d7 to d5. Take that pawn by moving to d6.",
      "e5d6",
    ],
  ],
  ["Draws", ["7k/5K2/8/6Q1/8/8/8/8 w - - 0 1", "The queen to g6 is stalemate, but to g7 it is checkmate."]],
  ["Opening", [START, "Try the pawn to e4, the knight to f3 and the bishop to c4, with a move for Black after each."]],
  [
    "Safety",
    [
      "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3",
      "Black has just moved the queen. Show that it is not safe there.",
      "f3h4",
    ],
  ],
  [
    "Trades",
    [
      "4k3/8/2p5/3n2b1/8/8/8/3RK1R1 w - - 0 1",
      "Each rook can take a piece. Make the capture that wins, and not the one that loses.",
      "g1g5",
    ],
  ],
  [
    "Tactics, the fork",
    ["r3k3/8/8/3N4/8/8/6P1/4K3 w - - 0 1", "Find the knight's move that attacks both king and rook.", "d5c7"],
  ],
  [
    "Tactics, the pin",
    ["4k3/8/3p4/4n3/8/8/5P2/4R1K1 w - - 0 1", "The knight may not move. Attack it with the pawn.", "f2f4"],
  ],
  [
    "Tactics, the skewer",
    ["8/8/8/3k3q/8/8/1K6/R7 w - - 0 1", "Give check along the rank, and the queen is lost.", "a1a5"],
  ],
  [
    "Tactics, the discovered attack",
    ["3q2k1/5ppp/8/8/8/3B4/8/3R2K1 w - - 0 1", "Move the bishop with check, and the rook attacks the queen.", "d3h7"],
  ],
  ["Tactics, the back rank", ["6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1", "Mate with the rook.", "d1d8"]],
]);
