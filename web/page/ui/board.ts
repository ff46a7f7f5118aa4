// Lichess's board. It knows no rule: it is given the legal moves, and passes on whatever is tried.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import type { Legal, Remark, Side, Step } from "../core/protocol.ts";
import { type Child, after, h, redraw } from "./dom.ts";
import { ROLES, promotion } from "./pieces.ts";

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
  /** Chessground draws this element by itself. */
  private readonly surface = Object.assign(document.createElement("div"), { className: "surface" });
  readonly api: Api;
  private scene?: Scene;
  /** The position and the marks that Chessground has. Setting them again would interrupt the player. */
  private shown = ["", ""];
  /** The piece that the pointer has picked up. */
  private held?: Key;
  /** The promotions that the player is asked to choose from. */
  private promotions?: Legal[];

  /** `onMove` gets each move that is tried, as text for the core. The piece stays moved until that is done. */
  constructor(private readonly onMove: (text: string) => unknown = () => undefined) {
    this.api = Chessground(this.surface, {
      ranksPosition: "left",
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches, duration: 180 },
      movable: { free: false, events: { after: (from, to) => this.finish(this.movesBetween(from, to)) } },
      disableContextMenu: true,
    });
    const { brushes } = this.api.state.drawable;
    for (const [tone, color] of Object.entries(COLOURS))
      brushes[tone] = { key: tone, color, opacity: 1, lineWidth: 10 };
    // An arrow finds its head by an id, which must not be that of a hidden board.
    boards += 1;
    for (const [name, brush] of Object.entries(brushes)) brushes[name] = { ...brush, key: `${brush.key}-${boards}` };
    // Arrows that were drawn while the board was hidden, or had another size, are out of place.
    const fit = (): unknown => this.surface.clientWidth && this.api.redrawAll();
    // Chessground then starts an observer of its own, which WebKit takes for a loop within this one.
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(this.surface);
    this.surface.setAttribute("role", "img");
    this.surface.addEventListener("pointerdown", (event) => this.press(event), true);
    this.surface.addEventListener("pointerup", (event) => this.release(event), true);
  }

  /** Without a scene, it stays as it is. */
  render(scene?: Scene): Child {
    const answer = (role?: string): void => this.finish(this.promotions?.filter((move) => move.promotion === role));
    const ref = after((frame) => {
      if (this.surface.parentNode !== frame) frame.prepend(this.surface);
      if (scene) this.show(scene);
      this.surface.setAttribute("aria-label", this.describe());
    });
    const isAsked = scene && this.promotions && scene.legal?.length && scene.step.fen === this.scene?.step.fen;
    if (!isAsked) this.promotions = undefined;
    return h("div", { class: "board", ref }, isAsked ? promotion(scene.step.turn, answer) : null);
  }

  private show(scene: Scene): void {
    const { step, bottom, legal = [], waiting, marks = [] } = (this.scene = scene);
    const color = legal.length ? step.turn : waiting;
    const shape = ({ tone, squares: [orig, dest] }: Mark): DrawShape[] =>
      orig ? [{ orig: orig as Key, dest: dest === orig ? undefined : (dest as Key), brush: tone }] : [];
    const [before, shapes] = [this.shown, marks.flatMap(shape)];
    this.shown = [[step.fen, step.squares, bottom, color].join(), JSON.stringify(shapes)];
    if (this.shown[1] !== before[1]) this.api.setAutoShapes(shapes);
    if (this.shown[0] === before[0]) return;
    const dests = new Map<Key, Key[]>();
    for (const { from, targets } of legal)
      dests.set(from as Key, [...(dests.get(from as Key) ?? []), ...(targets as Key[])]);
    if (!color) this.api.cancelMove();
    const [{ fen, check, turn }, lastMove] = [step, step.squares.length ? (step.squares as Key[]) : undefined];
    this.api.set({ fen, check, lastMove, orientation: bottom, turnColor: turn, movable: { color, dests } });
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

  /** Asks which of several moves is meant, or passes the one on. The scene then says where the pieces stand. */
  private finish(moves: Legal[] = []): void {
    this.promotions = moves[1] && moves;
    if (this.promotions) return void redraw();
    void Promise.resolve(moves[0] && this.onMove(moves[0].san)).finally(() => {
      this.shown[0] = "";
      return redraw();
    });
  }

  squareOf({ clientX, clientY, button }: PointerEvent): Key | undefined {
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
