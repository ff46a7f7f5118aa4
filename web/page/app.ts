// Puts the views together, and passes the page's events to the one that is shown.

import { Analysis } from "./analysis/view.ts";
import { downloadBar } from "./core/module.ts";
import { isCancelled } from "./core/remote.ts";
import { Games } from "./games/view.ts";
import type { Links } from "./links.ts";
import { Play } from "./play/view.ts";
import { Deck } from "./puzzles/deck.ts";
import { TryAgain } from "./puzzles/retry.ts";
import { Review } from "./review/view.ts";
import { type Route, currentView, follow, go, route, routes } from "./router.ts";
import { Rules } from "./rules/view.ts";
import { migrate } from "./store/migrate.ts";
import { duePuzzles, puzzles } from "./store/puzzles.ts";
import { countUnstored } from "./store/shelf.ts";
import { Exercises } from "./training/exercises.ts";
import { Openings } from "./training/openings.ts";
import { Training } from "./training/view.ts";
import { dialog } from "./ui/dialog.ts";
import { type Child, causeOf, h, mount, redraw } from "./ui/dom.ts";
import { notices, notify } from "./ui/notice.ts";
import { soon } from "./ui/soon.ts";
import { undoBar } from "./ui/undo.ts";

const ROOK = "M31 76l4-36-8-7V17h11v8h7v-8h10v8h7v-8h11v16l-8 7 4 36h8v11H23V76z";

/** The count of today's puzzles. */
let due = 0;

function page(): Child {
  const tab = ({ name, title }: Route): Child => {
    const badge = name === "puzzles" && due > 0 && h("span", { id: "due", title: "For today" }, due);
    return h("a", { href: `#${name}`, "aria-current": name === (route?.tab ?? route?.name) && "page" }, title, badge);
  };
  const logo = h("svg", { viewBox: "20 12 60 80", "aria-hidden": true }, h("path", { d: ROOK }));
  const tabs = h("nav", { id: "tabs", "aria-label": "Views" }, routes.filter(({ tab }) => !tab).map(tab));
  const section = { key: route, id: `${route?.name}-view`, tabIndex: -1, "aria-label": route?.title };
  const main = h("main", {}, h("section", section, route?.view.render()));
  const header = h("header", {}, h("h1", {}, logo, h("span", {}, "Rokade")), tabs);
  return [header, downloadBar(), notices(), main, undoBar(), dialog()];
}

export function start(): void {
  addEventListener("unhandledrejection", ({ reason }) => {
    if (!isCancelled(reason)) notify(causeOf(reason), { repeats: true });
  });
  void migrate();
  const links: Links = {
    resume: (id) => play.resume(id),
    playFrom: (fen, side) => play.askForGame({ start: "fen", fen, side }),
    playWith: (choices) => play.askForGame(choices),
    review: (pgn, player) => review.begin(pgn, player),
    analyse: (source) => analysis.open(source),
  };
  const [play, review, analysis, games] = [new Play(links), new Review(links), new Analysis(links), new Games(links)];
  routes.push(
    { name: "play", title: "Play", view: play },
    { name: "review", title: "Review", view: review },
    { name: "retry", title: "Try again", view: new TryAgain(review, links), tab: "review" },
    { name: "puzzles", title: "Puzzles", view: new Deck(links) },
    { name: "train", title: "Train", view: new Training(links) },
    { name: "openings", title: "My openings", view: new Openings(links), tab: "train" },
    { name: "exercise", title: "Training", view: new Exercises(links), tab: "train" },
    { name: "analyse", title: "Analyse", view: analysis },
    { name: "games", title: "Games", view: games },
    { name: "rules", title: "Rules", view: new Rules() },
  );
  addEventListener("hashchange", follow);
  addEventListener("keydown", passKey);
  addEventListener("paste", passText);
  addEventListener("beforeunload", (event) => void (countUnstored() && event.preventDefault()));
  acceptDrops(review);
  showDuePuzzles();
  follow();
  mount(page);
  // The engine takes longer to start than this does.
  games.prepare();
}

/** Keys and pasted text belong to a field or a dialog that has the focus. */
const isTaken = (event: Event): boolean =>
  event.composedPath().some((node) => node instanceof Element && node.matches("input, textarea, select, dialog"));

/** An empty box for moves has no use for the arrows. */
function passKey(event: KeyboardEvent): void {
  const { target, key } = event;
  const isSpare = target instanceof HTMLInputElement && target.name === "move" && !target.value && key.length > 1;
  if ((isSpare || !isTaken(event)) && !event.ctrlKey && !event.altKey && !event.metaKey) currentView()?.key?.(event);
  void redraw();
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
  const count = async (): Promise<void> => {
    due = (await duePuzzles()).length;
    await redraw();
  };
  // An import makes many changes at once.
  puzzles.watch(soon(count));
  // A tab may be left open overnight.
  document.addEventListener("visibilitychange", count);
  void count();
}
