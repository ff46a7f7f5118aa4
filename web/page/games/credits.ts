// Whose work the page is made of.

import { h } from "../ui/dom.ts";

/** The build puts these in. */
declare const VERSION: string;
declare const NOTICES: string;

export const credits = (): HTMLElement =>
  h(
    "details",
    { class: "faint credits" },
    h("summary", {}, `Rokade ${VERSION}: credits and licences`),
    h(
      "p",
      {},
      "Rokade is free software under the GPL, version 3 or later. So is the board, Lichess's Chessground. ",
      "The pieces are by Colin M. L. Burnett (GPL-2.0-or-later), and the names of openings are Lichess's (CC0).",
    ),
    h("pre", { tabindex: 0 }, NOTICES),
  );
