// The buttons beside the board: for a newcomer, during a game and after it.

import type { GameView } from "../core/protocol.ts";
import { go } from "../router.ts";
import { saveBackup } from "../store/backup.ts";
import { mayBeEvicted } from "../store/database.ts";
import { type Child, button, div, faint, h, primary, tool } from "../ui/dom.ts";
import { once } from "../ui/once.ts";

export interface Controls {
  isPondering: boolean;
  /** Passes a command to the core, as if it were typed. */
  type(line: string): void;
  ponder(): void;
  analyse(): void;
}

export function welcome(play: () => void, choose: () => void): Child {
  const learn = (): void => go("rules");
  return div(
    "welcome card",
    h("h2", {}, "Play chess with a coach"),
    h("p", {}, "Rokade plays like a person of your level, gives hints, and explains your errors after the game."),
    primary("Play", once(play)),
    div("row wide", button("Level, clock, side…", once(choose)), button("Learn the rules", learn)),
    faint("It all runs on this device, and your games stay here."),
  );
}

export function tools({ ending, offers_draw, steps }: GameView, controls: Controls): Child {
  const typing = (line: string) => (): void => controls.type(line);
  const [draw, resign, again, review] = ["draw", "resign", "new", "review"].map((line) => once(typing(line)));
  const [backup, pressed] = [button("Save a backup", saveBackup, { class: "link" }), controls.isPondering];
  if (ending)
    return div(
      "tools",
      div("row wide", steps.length > 1 && primary("Review this game", review), button("New game", again)),
      div(
        "row wide",
        button("Undo", typing("undo")),
        button("Why?", typing("why")),
        button("Analyse", controls.analyse),
      ),
      mayBeEvicted() && h("p", { class: "faint remark" }, "This browser may delete your games. ", backup),
    );
  return div(
    "tools",
    tool("hint", "Hint", "The idea; again, the piece; again, the move", typing("hint")),
    tool("why", "Why?", "Explain Rokade's last move", typing("why")),
    tool("threats", "Threats", "What Rokade threatens", typing("threats")),
    tool("idea", "What if?", "Have a move explained without playing it", controls.ponder, { "aria-pressed": pressed }),
    tool("undo", "Undo", "Take back your last move", typing("undo")),
    offers_draw
      ? tool("draw", "Accept", "Accept the draw", draw, { class: "tool primary" })
      : tool("draw", "Draw", "Offer a draw", draw),
    tool("resign", "Resign", "Give up the game", resign),
    tool("add", "New game", "Choose the level, the side, a clock and more", again),
  );
}
