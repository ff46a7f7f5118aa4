// The script of `review --html`, whose file has each game and the report as JSON.

import type { Game, Report } from "../../engine/review-types.ts";
import { h } from "../ui/dom.ts";
import { Viewer } from "./viewer.ts";

const CREDITS =
  "Made by Rokade. The board is Lichess's Chessground (GPL-3.0-or-later), with pieces by Colin M. L. Burnett " +
  "(GPL-2.0-or-later).";

const embedded = <T>(kind: string): T[] =>
  [...document.querySelectorAll(`script.${kind}`)].map((source) => JSON.parse(source.textContent) as T);

const [games, viewer] = [embedded<Game>("game"), new Viewer()];
const content = games.length ? viewer.element : h("p", {}, "This review has no games.");
document.body.prepend(h("main", { class: "stack" }, content, h("small", { class: "faint" }, CREDITS)));
if (games.length) {
  viewer.open(games, embedded<Report>("report")[0]);
  addEventListener("keydown", (event) => void (event.ctrlKey || event.altKey || event.metaKey || viewer.key(event)));
  addEventListener("hashchange", () => viewer.follow());
  viewer.follow();
}
