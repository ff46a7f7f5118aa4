// Setting up a position by hand. The core says whether it can be played.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import { initial } from "@lichess-org/chessground/fen";
import type { Piece, Role } from "@lichess-org/chessground/types";
import type { Side } from "../core/protocol.ts";
import { ROLES, pieceButton } from "../ui/pieces.ts";
import { openDialog } from "../ui/dialog.ts";
import { button, h, select } from "../ui/dom.ts";

const RIGHTS = { K: "White O-O", Q: "O-O-O", k: "Black O-O", q: "O-O-O" };
const HELP = "Choose a piece and tap squares to put it there or take it away. With none chosen, drag the pieces.";

/** The twelve pieces. While one is chosen, a tap on `surface` puts it on that square. */
function palette(surface: HTMLElement, board: () => Api): HTMLElement {
  let chosen: Piece | undefined;
  const choice = (color: Side, role: Role): HTMLElement => {
    const piece = { color, role };
    const control = pieceButton(color, role, `${color} ${role}`, () => {
      chosen = chosen === piece ? undefined : piece;
      for (const other of all) other.setAttribute("aria-pressed", String(other === control && chosen === piece));
      board().set({ movable: { color: chosen ? undefined : "both" } });
      board().selectSquare(null);
    });
    return control;
  };
  const all = (["white", "black"] as const).flatMap((color) => ROLES.map((role) => choice(color, role)));
  surface.addEventListener("pointerdown", ({ clientX, clientY }) => {
    // The dialog may have scrolled.
    board().state.dom.bounds.clear();
    const square = board().getKeyAtDomPos([clientX, clientY]);
    if (!chosen || !square) return;
    const there = board().state.pieces.get(square);
    const isSame = there?.role === chosen.role && there.color === chosen.color;
    board().setPieces(new Map([[square, isSame ? undefined : chosen]]));
  });
  return h("div", { class: "palette cg-wrap", role: "group", "aria-label": "Pieces" }, ...all);
}

export function editPosition(fen: string, bottom: Side, open: (fen: string) => Promise<unknown>): void {
  const surface = h("div", { class: "surface" });
  const turn = select("turn", [
    ["w", "White to move"],
    ["b", "Black to move"],
  ]);
  turn.setAttribute("aria-label", "The side to move");
  const boxes = Object.keys(RIGHTS).map((value) => h("input", { type: "checkbox", name: value, value }));
  const set = (fen: string): void => {
    const [, side = "w", rights = ""] = fen.split(" ");
    board.set({ fen });
    turn.value = side;
    for (const box of boxes) box.checked = rights.includes(box.value);
  };
  const read = (): string => {
    const edited = `${board.getFen()} ${turn.value} ${boxes.map((box) => (box.checked ? box.value : "")).join("") || "-"}`;
    // An unchanged position keeps its square for en passant, and its move's number.
    return fen.startsWith(`${edited} `) ? fen : edited;
  };
  const fields = [
    h("div", { class: "board" }, surface),
    palette(surface, () => board),
    h("p", { class: "faint" }, HELP),
    h(
      "div",
      { class: "row wide" },
      turn,
      button("Clear", () => set("8/8/8/8/8/8/8/8")),
      button("Reset", () => set(`${initial} w KQkq`)),
    ),
    h(
      "div",
      { class: "row rights" },
      ...Object.values(RIGHTS).map((text, index) => h("label", {}, boxes[index], text)),
    ),
  ];
  openDialog("Set up a position", fields, "Analyse", () => open(read())).classList.add("editor");
  const board = Chessground(surface, {
    orientation: bottom,
    ranksPosition: "left",
    autoCastle: false,
    animation: { enabled: false },
    highlight: { lastMove: false },
    premovable: { enabled: false },
    drawable: { enabled: false },
    draggable: { deleteOnDropOff: true },
  });
  surface.closest("dialog")?.addEventListener("close", () => board.destroy());
  set(fen);
}
