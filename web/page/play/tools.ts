// The buttons beside the board, during a game and after it.

import type { GameAction, GameView } from "../core/protocol.ts";
import { saveBackup } from "../store/backup.ts";
import { mayBeEvicted } from "../store/database.ts";
import { type Child, button, h, primary, tool } from "../ui/dom.ts";
import { once } from "../ui/once.ts";

/** What the buttons and the typed commands can do. */
export interface Controls {
  view: GameView;
  isPondering: boolean;
  act(action: GameAction): void;
  say(text: string): void;
  describeBoard(): string;
  flip(): void;
  ponder(): void;
  review(): void;
  analyse(): void;
  newGame(side?: string): void;
}

export const toolsFor = (controls: Controls): Child[] => (controls.view.ending ? after : during)(controls);

function during({ view, isPondering, act, ponder, newGame }: Controls): HTMLElement[] {
  const whatIf = tool("idea", "What if?", "Have a move explained without playing it", ponder);
  whatIf.setAttribute("aria-pressed", String(isPondering));
  const draw = tool(
    "draw",
    view.offers_draw ? "Accept" : "Draw",
    "Offer or accept a draw",
    once(() => act("draw")),
  );
  draw.classList.toggle("primary", view.offers_draw);
  return [
    tool("hint", "Hint", "The idea; again, the piece; again, the move", () => act("hint")),
    tool("why", "Why?", "Explain Rokade's last move", () => act("why")),
    tool("threats", "Threats", "What Rokade threatens", () => act("threats")),
    whatIf,
    tool("undo", "Undo", "Take back your last move", () => act({ undo: null })),
    draw,
    tool(
      "resign",
      "Resign",
      "Give up the game",
      once(() => act("resign")),
    ),
    tool(
      "add",
      "New game",
      "Choose the level, the side, a clock and more",
      once(() => newGame()),
    ),
  ];
}

function after({ view, act, review, analyse, newGame }: Controls): Child[] {
  const again = button(
    "New game",
    once(() => newGame()),
  );
  const undo = button("Undo", () => act({ undo: null }));
  const why = button("Why?", () => act("why"));
  const backup = button("Save a backup", saveBackup, { class: "link" });
  return [
    h("div", { class: "row wide" }, view.steps.length > 1 && primary("Review this game", review), again),
    h("div", { class: "row wide" }, undo, why, button("Analyse", analyse)),
    mayBeEvicted() && h("p", { class: "faint remark" }, "This browser may delete your games. ", backup),
  ];
}
