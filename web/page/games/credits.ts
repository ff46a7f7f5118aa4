// Whose work the page is made of.

import { type Child, h } from "../ui/dom.ts";

/** The build puts these in. */
declare const VERSION: string;
declare const NOTICES: string;

const TEXT =
  "Rokade is free software under the GPL, version 3 or later. So is the board, Lichess's Chessground. " +
  "The pieces are by Colin M. L. Burnett (GPL-2.0-or-later), and the names of openings are Lichess's (CC0).";

export function credits(): Child {
  const summary = h("summary", {}, `Rokade ${VERSION}: credits and licences`);
  return h("details", { class: "faint credits" }, summary, h("p", {}, TEXT), h("pre", { tabIndex: 0 }, NOTICES));
}
