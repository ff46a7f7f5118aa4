// What the page adds to the viewer: trying again, analysing and saving.

import type { Links } from "../links.ts";
import { go } from "../router.ts";
import { type Child, button, counted, div, faint, h, primary } from "../ui/dom.ts";
import { download } from "../ui/files.ts";
import type { Scene } from "../viewer/viewer.ts";
import { departure } from "./departure.ts";
import { type Result, type ReviewedGame, puzzlesOf } from "./result.ts";

/** At an error it leads to that one, and elsewhere to the first of the player's own. */
function retryButton({ number, retries, own: sides }: ReviewedGame, ply: number): Child {
  const own = retries.filter((retry) => sides[retry.side]);
  const here = retries.find((retry) => retry.ply === ply);
  const retry = here ?? own[0];
  const label = here ? "Try again" : `Try ${own.length === 1 ? "the error" : `the ${own.length} errors`} again`;
  return retry && primary(label, () => go(`retry&game=${number}&ply=${retry.ply}`));
}

export function actions({ games }: Result, { game, ply, step, bottom }: Scene, links: Links): Child {
  const reviewed = games.find(({ data }) => data === game);
  const source = step === game.plies[ply] ? { text: reviewed?.pgn ?? "", ply } : { text: step.fen };
  const analyse = button("Analyse", () => links.analyse({ ...source, bottom }));
  return [div("row wide", reviewed && retryButton(reviewed, ply), analyse), reviewed && departure(reviewed)];
}

export function tools({ games, batch, annotated }: Result, status: Child, others: Child): Child {
  const count = new Set(games.flatMap(puzzlesOf).map(({ fen }) => fen)).size;
  const due = `${counted(count, "error has", "errors have")} become ${count === 1 ? "a puzzle" : "puzzles"}. `;
  const save = button("Save as PGN", () => download("reviewed.pgn", annotated()));
  const notes = batch.notes.map((note) => h("p", { class: "cause" }, note));
  const puzzles = count > 0 && faint(due, h("a", { href: "#puzzles" }, "Solve them"));
  return div("review-tools", status, div("row wide", save, others), puzzles, div("notes", notes));
}
