// The script of `review --html`, whose file has each game and the report as JSON.

import type { Game, Report } from "../../engine/review-types.ts";
import { h, mount, redraw } from "../ui/dom.ts";
import { Viewer } from "./viewer.ts";

const CREDITS =
  "Made by Rokade. The board is Lichess's Chessground (GPL-3.0-or-later), with pieces by Colin M. L. Burnett " +
  "(GPL-2.0-or-later).";

const embedded = <T>(kind: string): T[] =>
  [...document.querySelectorAll(`script.${kind}`)].map((source) => JSON.parse(source.textContent) as T);

const [games, viewer] = [embedded<Game>("game"), new Viewer()];
const content = () => (games.length ? viewer.render() : h("p", {}, "This review has no games."));
if (games.length) {
  viewer.open(games, embedded<Report>("report")[0]);
  addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.altKey && !event.metaKey) viewer.key(event);
    void redraw();
  });
  addEventListener("hashchange", () => viewer.follow());
  viewer.follow();
}
mount(() => h("main", { class: "stack" }, content(), h("small", { class: "faint" }, CREDITS)));
