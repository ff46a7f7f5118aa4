// Pieces as buttons. Within an element of the class `cg-wrap`, they have the board's pictures.

import type { Side } from "../core/protocol.ts";
import { type Attributes, type Child, after, button, h } from "./dom.ts";

export const ROLES = ["king", "queen", "rook", "bishop", "knight", "pawn"] as const;

export const pieceButton = (piece: string, name: string, action: () => void, more: Attributes = {}): Child =>
  button(h("piece", { class: piece }), action, { name, title: name, "aria-label": name, ...more });

const focusFirst = after((cover) => cover.querySelector("button")?.focus({ preventScroll: true }));

/** The question of what a pawn becomes, which covers the board. The answer is missing if the player backs out. */
export function promotion(side: Side, answer: (role?: string) => void): Child {
  const choices = ROLES.slice(1, -1).map((role) => pieceButton(`${role} ${side}`, role, () => answer(role)));
  const onPointerDown = ({ target, currentTarget }: Event): unknown => target === currentTarget && answer();
  const onKeyDown = ({ key }: KeyboardEvent): unknown => key === "Escape" && answer();
  const group = { class: "promotion cg-wrap", role: "group" as const, "aria-label": "Promote to" };
  return h("div", { ...group, ref: focusFirst, onPointerDown, onKeyDown }, choices);
}
