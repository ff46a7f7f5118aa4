// What a newcomer sees beside the board.

import { go } from "../router.ts";
import { button, h, primary } from "../ui/dom.ts";

export function welcome(play: () => void, choose: () => void): HTMLElement {
  return h(
    "div",
    { class: "welcome card" },
    h("h2", {}, "Play chess with a coach"),
    h("p", {}, "Rokade plays like a person of your level, gives hints, and explains your errors after the game."),
    primary("Play", play),
    h(
      "div",
      { class: "row wide" },
      button("Level, clock, side…", choose),
      button("Learn the rules", () => go("rules")),
    ),
    h("p", { class: "faint" }, "It all runs on this device, and your games stay here."),
  );
}
