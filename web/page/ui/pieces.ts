// Pieces as buttons. Within an element of the class `cg-wrap`, they have the board's pictures.

import type { Side } from "../core/protocol.ts";
import { button } from "./dom.ts";

export const ROLES = ["king", "queen", "rook", "bishop", "knight", "pawn"] as const;

export function pieceButton(side: Side, role: string, name: string, action: () => void): HTMLButtonElement {
  const control = button("", action, { name, title: name, "aria-label": name });
  const piece = document.createElement("piece");
  piece.className = `${role} ${side}`;
  control.append(piece);
  return control;
}
