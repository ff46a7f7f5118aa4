// Lichess's board. It knows no rule: it is given the legal moves, and passes on whatever is tried.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import type { Legal, Remark, Side, Step } from "../core/protocol.ts";
import { h } from "./dom.ts";
import { ROLES } from "./pieces.ts";
import { askPromotion } from "./promotion.ts";

const COLOURS = { plain: "#c27c00", good: "#15781b", bad: "#c01818", idea: "#0b4fa8" };

export type Mark = Pick<Remark, "tone" | "squares">;

export interface Scene {
  step: Pick<Step, "fen" | "turn" | "check" | "squares">;
  bottom: Side;
  legal?: Legal[];
  /** The side that may make its move beforehand, while the other thinks. */
  waiting?: Side;
  marks?: Mark[];
}

export const opposite = (side: Side): Side => (side === "white" ? "black" : "white");

let boards = 0;

export class Board {
  private readonly surface = h("div", { class: "surface", role: "img", "aria-label": "The board" });
  readonly element = h("div", { class: "board" }, this.surface);
  private readonly api: Api;
  private scene?: Scene;
  /** The piece that the pointer has picked up. */
  private held?: Key;
  private question?: AbortController;

  /** `onMove` gets each move that is tried, as text for the core. */
  constructor(private readonly onMove: (text: string) => unknown = () => undefined) {
    this.api = Chessground(this.surface, {
      ranksPosition: "left",
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches, duration: 180 },
      movable: { free: false, events: { after: (from, to) => void this.finish(from, to) } },
      disableContextMenu: true,
    });
    const { brushes } = this.api.state.drawable;
    for (const [tone, color] of Object.entries(COLOURS))
      brushes[tone] = { key: tone, color, opacity: 1, lineWidth: 10 };
    // An arrow finds its head by an id, which must not be that of a hidden board.
    boards += 1;
    for (const [name, brush] of Object.entries(brushes)) brushes[name] = { ...brush, key: `${brush.key}-${boards}` };
    // Arrows that were drawn while the board was hidden, or had another size, are out of place.
    new ResizeObserver(() => this.surface.clientWidth && this.api.redrawAll()).observe(this.element);
    this.surface.addEventListener("pointerdown", (event) => this.press(event), true);
    this.surface.addEventListener("pointerup", (event) => this.release(event), true);
  }

  show(scene: Scene): void {
    const { step, bottom, legal = [], waiting, marks = [] } = scene;
    const dests = new Map<Key, Key[]>();
    for (const { from, targets } of legal) {
      dests.set(from as Key, [...(dests.get(from as Key) ?? []), ...(targets as Key[])]);
    }
    const color = legal.length ? step.turn : waiting;
    this.question?.abort();
    if (!color) this.api.cancelMove();
    this.scene = scene;
    this.api.set({
      fen: step.fen,
      orientation: bottom,
      turnColor: step.turn,
      check: step.check,
      lastMove: step.squares.length ? (step.squares as Key[]) : undefined,
      movable: { color, dests },
    });
    this.mark(marks);
    this.surface.setAttribute("aria-label", this.describe());
  }

  mark(marks: Mark[]): void {
    const shape = ({ tone, squares: [orig, dest] }: Mark): DrawShape[] =>
      orig ? [{ orig: orig as Key, dest: dest === orig ? undefined : (dest as Key), brush: tone }] : [];
    this.api.setAutoShapes(marks.flatMap(shape));
  }

  /** Makes the move that was made beforehand, if it is legal now. */
  playPremove(): void {
    this.api.playPremove();
  }

  cancelPremove(): void {
    this.api.cancelPremove();
  }

  /** Where the pieces stand, in words. */
  describe(): string {
    const pieces = [...this.api.state.pieces].sort(([first], [second]) => first.localeCompare(second));
    const list = (side: Side): string =>
      ROLES.flatMap((kind) => {
        const squares = pieces.filter(([, { role, color }]) => role === kind && color === side);
        return squares.length ? [`${kind} ${squares.map(([square]) => square).join(" ")}`] : [];
      }).join(", ");
    const turn = this.scene?.step.turn === "black" ? "Black" : "White";
    return `${turn} to move. White: ${list("white")}. Black: ${list("black")}.`;
  }

  private movesBetween(from: Key, to: Key): Legal[] {
    return this.scene?.legal?.filter((move) => move.from === from && move.targets.includes(to)) ?? [];
  }

  private async finish(from: Key, to: Key): Promise<void> {
    const [scene, moves] = [this.scene, this.movesBetween(from, to)];
    if (!scene) return;
    let move: Legal | undefined = moves[0];
    if (move?.promotion) {
      this.question = new AbortController();
      const role = await askPromotion(this.element, scene.step.turn, this.question.signal);
      move = moves.find(({ promotion }) => promotion === role);
    }
    if (move) this.onMove(move.san);
    else if (this.scene) this.show(this.scene);
  }

  private squareOf({ clientX, clientY, button }: PointerEvent): Key | undefined {
    // The board may have moved on the page without changing its size.
    this.api.state.dom.bounds.clear();
    return button === 0 ? this.api.getKeyAtDomPos([clientX, clientY]) : undefined;
  }

  private press(event: PointerEvent): void {
    const [square, { selected, pieces }] = [this.squareOf(event), this.api.state];
    const isOwn = square && pieces.get(square)?.color === this.scene?.step.turn;
    this.held = isOwn || !selected ? square : undefined;
    if (selected && square && (!isOwn || this.castling(selected, square))) this.passOnIfIllegal(selected, square);
  }

  private release(event: PointerEvent): void {
    const [from, to] = [this.held, this.squareOf(event)];
    this.held = undefined;
    if (from && to && from !== to) this.passOnIfIllegal(from, to);
  }

  /** Chessground drops an illegal move without a word, but the player should hear the rule. */
  private passOnIfIllegal(from: Key, to: Key): void {
    const piece = this.api.state.pieces.get(from);
    if (!piece || !this.scene?.legal?.length || this.movesBetween(from, to).length) return;
    this.onMove(this.castling(from, to) ?? `${piece.role} ${from} to ${to}`);
  }

  /** A king that is moved onto a rook of its own, on its first rank, means to castle. */
  private castling(from: Key, to: Key): string | undefined {
    const [king, rook] = [from, to].map((square) => this.api.state.pieces.get(square));
    const rank = king?.color === "white" ? "1" : "8";
    const isPair = king?.role === "king" && rook?.role === "rook" && king.color === rook.color;
    return isPair && from[1] === rank && to[1] === rank ? (to > from ? "O-O" : "O-O-O") : undefined;
  }
}
