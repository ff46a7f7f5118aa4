// Where a reviewed game has left the user's repertoire.

import type { Departure } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import { go } from "../router.ts";
import { bookFor, repertoire } from "../store/repertoire.ts";
import { type Child, button, h, redraw } from "../ui/dom.ts";
import type { ReviewedGame } from "./result.ts";

let found = new WeakMap<ReviewedGame, Departure | null>();
repertoire.watch(() => (found = new WeakMap()));

async function find(game: ReviewedGame): Promise<void> {
  const [results, book] = [found.set(game, null), await bookFor(game.own[0] ? "white" : "black")];
  if (!book.moves.length || game.own[0] === game.own[1]) return;
  results.set(game, await backend.ask("departure", book, { file: game.pgn }));
  await redraw();
}

export function departure(game: ReviewedGame): Child {
  if (!found.has(game)) void find(game);
  const known = found.get(game);
  const show = (): void => go(`review&game=${game.number}&ply=${known?.ply}`);
  return known && h("p", { class: "departure" }, `${known.text} `, button("Go there", show, { class: "link" }));
}
