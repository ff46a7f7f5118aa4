// Setting up a position by hand. The core says whether it can be played.

import { initial } from "@lichess-org/chessground/fen";
import type { Piece } from "@lichess-org/chessground/types";
import type { Side } from "../core/protocol.ts";
import { Board } from "../ui/board.ts";
import { openDialog } from "../ui/dialog.ts";
import { type Child, button, div, faint, h, input, select } from "../ui/dom.ts";
import { ROLES, pieceButton } from "../ui/pieces.ts";

const RIGHTS = { K: "White O-O", Q: "O-O-O", k: "Black O-O", q: "O-O-O" };
const TURNS = Object.entries({ w: "White to move", b: "Black to move" });
const PIECES = (["white", "black"] as const).flatMap((color) => ROLES.map((role): Piece => ({ color, role })));
const HELP = "Choose a piece and tap squares to put it there or take it away. With none chosen, drag the pieces.";

export class Editor {
  private readonly board = new Board();
  private readonly values = { turn: "w" };
  private rights = new Set<string>();
  /** The piece that a tap puts on a square. */
  private chosen?: Piece;

  constructor() {
    this.board.api.set({ autoCastle: false, animation: { enabled: false }, highlight: { lastMove: false } });
    this.board.api.set({ movable: { free: true }, draggable: { deleteOnDropOff: true } });
  }

  open(fen: string, orientation: Side, analyse: (fen: string) => Promise<unknown>): void {
    const submit = (): Promise<unknown> => {
      const rights = Object.keys(RIGHTS).filter((right) => this.rights.has(right));
      const edited = `${this.board.api.getFen()} ${this.values.turn} ${rights.join("") || "-"}`;
      // An unchanged position keeps its square for en passant, and its move's number.
      return analyse(fen.startsWith(`${edited} `) ? fen : edited);
    };
    this.board.api.set({ orientation });
    this.set(fen);
    this.choose(undefined);
    openDialog({ title: "Set up a position", verb: "Analyse", values: this.values, fields: this.fields, submit });
  }

  private readonly fields = (): Child[] => {
    const choice = (piece: Piece): Child => {
      const [name, isChosen] = [`${piece.color} ${piece.role}`, piece === this.chosen];
      return pieceButton(name, name, () => this.choose(isChosen ? undefined : piece), { "aria-pressed": isChosen });
    };
    const right = ([name, text]: string[]): Child => {
      const onClick = (): unknown => this.rights.delete(name) || this.rights.add(name);
      return h("label", {}, input(name, { type: "checkbox", checked: this.rights.has(name), onClick }), text);
    };
    const [clear, reset] = ["8/8/8/8/8/8/8/8", `${initial} w KQkq`].map((fen) => () => this.set(fen));
    const turn = select("turn", TURNS, this.values.turn, { "aria-label": "The side to move" });
    return [
      h("div", { class: "editor", onPointerDown: this.put.bind(this) }, this.board.render()),
      h("div", { class: "palette cg-wrap", role: "group", "aria-label": "Pieces" }, PIECES.map(choice)),
      faint(h("small", {}, HELP)),
      div("row wide", turn, button("Clear", clear), button("Reset", reset)),
      div("row rights", Object.entries(RIGHTS).map(right)),
    ];
  };

  private set(fen: string): void {
    const [, turn = "w", rights = ""] = fen.split(" ");
    [this.values.turn, this.rights] = [turn, new Set(rights)];
    this.board.api.set({ fen });
  }

  private choose(piece: Piece | undefined): void {
    this.chosen = piece;
    this.board.api.set({ movable: { color: piece ? undefined : "both" } });
    this.board.api.selectSquare(null);
  }

  private put(event: PointerEvent): void {
    const [{ chosen }, { api }, square] = [this, this.board, this.board.squareOf(event)];
    if (!chosen || !square) return;
    const there = api.state.pieces.get(square);
    const isSame = there?.role === chosen.role && there.color === chosen.color;
    api.setPieces(new Map([[square, isSame ? undefined : chosen]]));
  }
}
