// Puts the views together, and passes the page's events to the one that is shown.

import { Analysis } from "./analysis/view.ts";
import { isCancelled } from "./core/remote.ts";
import { Games } from "./games/view.ts";
import type { Links } from "./links.ts";
import { Play } from "./play/view.ts";
import { Deck } from "./puzzles/deck.ts";
import { TryAgain } from "./puzzles/retry.ts";
import { Review } from "./review/view.ts";
import { addRoute, currentView, follow, go } from "./router.ts";
import { Rules } from "./rules/view.ts";
import { migrate } from "./store/migrate.ts";
import { duePuzzles, puzzles } from "./store/puzzles.ts";
import { countUnstored } from "./store/shelf.ts";
import { causeOf } from "./ui/dom.ts";
import { notify } from "./ui/notice.ts";
import { soon } from "./ui/soon.ts";

export function start(): void {
  addEventListener("unhandledrejection", ({ reason }) => {
    if (!isCancelled(reason)) notify(causeOf(reason), { repeats: true });
  });
  void migrate();
  const links: Links = {
    resume: (id) => play.resume(id),
    playFrom: (fen, side) => play.askForGame({ start: "fen", fen, side }),
    review: (pgn, player) => review.begin(pgn, player),
    analyse: (source) => analysis.open(source),
  };
  const [play, review, analysis] = [new Play(links), new Review(links), new Analysis(links)];
  addRoute("play", "Play", play);
  addRoute("review", "Review", review);
  addRoute("retry", "Try again", new TryAgain(review, links), "review");
  addRoute("puzzles", "Puzzles", new Deck(links));
  addRoute("analyse", "Analyse", analysis);
  addRoute("games", "Games", new Games(links));
  addRoute("rules", "Rules", new Rules());
  addEventListener("hashchange", follow);
  addEventListener("keydown", passKey);
  addEventListener("paste", passText);
  addEventListener("beforeunload", (event) => void (countUnstored() && event.preventDefault()));
  acceptDrops(review);
  showDuePuzzles();
  follow();
}

/** Keys and pasted text belong to a field or a dialog that has the focus. */
const isTaken = (event: Event): boolean =>
  event.composedPath().some((node) => node instanceof Element && node.matches("input, textarea, select, dialog"));

/** An empty box for moves has no use for the arrows. */
function passKey(event: KeyboardEvent): void {
  const { target, key } = event;
  const isSpare = target instanceof HTMLInputElement && target.name === "move" && !target.value && key.length > 1;
  if ((isSpare || !isTaken(event)) && !event.ctrlKey && !event.altKey && !event.metaKey) currentView()?.key?.(event);
}

function passText(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text");
  if (text && !isTaken(event)) currentView()?.paste?.(text);
}

/** A file that the view has no use for is reviewed. */
function acceptDrops(review: Review): void {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (!currentView()?.drop) go("review");
    (currentView() ?? review).drop?.(file);
  });
}

function showDuePuzzles(): void {
  const count = (): void =>
    void duePuzzles().then((due) => document.getElementById("due")?.replaceChildren(String(due.length || "")));
  // An import makes many changes at once.
  puzzles.watch(soon(count));
  // A tab may be left open overnight.
  document.addEventListener("visibilitychange", count);
  count();
}
