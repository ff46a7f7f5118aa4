// The question of what a pawn becomes.

import type { Side } from "../core/protocol.ts";
import { h } from "./dom.ts";
import { ROLES, pieceButton } from "./pieces.ts";

/** Covers `board` with the four pieces. The answer is missing if the player backs out. */
export function askPromotion(board: HTMLElement, side: Side, signal: AbortSignal): Promise<string | undefined> {
  return new Promise((resolve) => {
    const answer = (role?: string): void => {
      cover.remove();
      resolve(role);
    };
    const choices = ROLES.slice(1, -1).map((role) => pieceButton(side, role, role, () => answer(role)));
    const cover = h("div", { class: "promotion cg-wrap", role: "group", "aria-label": "Promote to" }, ...choices);
    cover.onpointerdown = ({ target }) => void (target === cover && answer());
    cover.onkeydown = ({ key }) => void (key === "Escape" && answer());
    signal.onabort = () => answer();
    board.append(cover);
    choices[0]?.focus({ preventScroll: true });
  });
}
