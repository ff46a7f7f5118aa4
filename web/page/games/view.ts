// The view of all that is stored, with its export and import.

import type { Links } from "../links.ts";
import { type View, currentView } from "../router.ts";
import { saveBackup } from "../store/backup.ts";
import { mayBeEvicted } from "../store/database.ts";
import { type Stored, analyses, games, playersOf } from "../store/games.ts";
import { allPuzzles } from "../store/puzzles.ts";
import { catchUp } from "../store/shelf.ts";
import { type Child, button, causeOf, counted, fill, h, primary } from "../ui/dom.ts";
import { download, fileButton } from "../ui/files.ts";
import { soon } from "../ui/soon.ts";
import { askForAccount, isOwnName } from "./accounts.ts";
import { credits } from "./credits.ts";
import { asExport } from "./export.ts";
import { importFile } from "./import.ts";
import { type Kind, List } from "./list.ts";

const KEPT = "Your games, reviews and puzzles stay here until you clear the browser's data.";
const AT_RISK =
  "This browser may delete your games, reviews and puzzles when it lacks room, and Safari does so after " +
  "seven days of use without a visit here.";

const joined = (records: Stored[]): string => records.map(({ pgn }) => pgn).join("\n");

/** The user's name in a game against Rokade, or in one from the user's account. */
function ownName({ players }: Stored): string | undefined {
  const people = players.filter((name) => name !== "Rokade");
  return people.length === 1 ? people[0] : people.find(isOwnName);
}

const gameKind = (links: Links): Kind => ({
  shelf: games,
  nouns: ["game", "games"],
  hint: "The games that you play or import appear here.",
  title: ({ players }) => players.join(" – "),
  facts: ({ is_over, result, moves, date }) =>
    [is_over ? result : "unfinished", counted(moves, "move"), date].filter(Boolean).join(" · "),
  actions: (id, game) => [
    !game.is_over && primary("Continue", () => links.resume(id)),
    button("Review", () => links.review(game.pgn, ownName(game))),
    button("Analyse", () =>
      links.analyse({ text: game.pgn, bottom: ownName(game) === game.players[1] ? "black" : "white" }),
    ),
  ],
  bulk: (records, which) => [
    button(`Review ${which}`, async () => links.review(joined(await records()))),
    button("Export", async () => download("games.pgn", joined(await records()))),
  ],
});

const analysisKind = (links: Links): Kind => ({
  shelf: analyses,
  nouns: ["analysis", "analyses"],
  title: (study) => study.name || playersOf(study) || `From ${study.fen ? "a position" : "the start"}`,
  facts: ({ moves, updated }) =>
    `${counted(moves, "move")} · ${new Date(updated).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })}`,
  actions: (id, study) => [button("Open", () => links.analyse({ text: study.pgn, id }))],
  bulk: (records) => {
    const text = async (): Promise<string> =>
      (await records()).map(({ pgn, name }) => asExport(pgn, "Analysis", name)).join("\n");
    return [button("Export", async () => download("analyses.pgn", await text()), { name: "Export analyses" })];
  },
});

export class Games implements View {
  private readonly promise = h("p");
  private readonly outcome = h("div", { class: "outcome", role: "status" });
  private readonly query = h("input", {
    type: "search",
    name: "search",
    placeholder: "Search by name, date, event or opening",
    "aria-label": "Search",
  });
  private readonly lists: List[];
  readonly element: HTMLElement;

  constructor(private readonly links: Links) {
    this.lists = [gameKind, analysisKind].map((kind) => new List(kind(links)));
    const buttons = [
      primary("Get my games…", () => askForAccount((lines, added) => this.offerReview(lines, added))),
      fileButton("Import a file…", (file) => this.drop(file)),
      button("Save a backup", saveBackup),
      button("Export puzzles", () => this.exportPuzzles()),
    ];
    const top = [
      h("h2", {}, "Kept in this browser"),
      this.promise,
      h("div", { class: "row" }, ...buttons),
      this.outcome,
    ];
    this.element = h(
      "div",
      { class: "sheet broad" },
      h("div", { class: "card stack" }, ...top),
      this.query,
      h("div", { class: "lists" }, ...this.lists.map((list) => list.element)),
      credits(),
    );
    this.query.onfocus = () => this.lists.forEach((list) => void list.prepare());
    this.query.oninput = () => this.lists.forEach((list) => void list.search(this.query.value));
    const redraw = soon(() => currentView() === this && this.draw());
    for (const shelf of [games, analyses]) shelf.watch(redraw);
  }

  enter(): void {
    this.outcome.replaceChildren();
    void catchUp();
    this.draw();
  }

  drop(file: File): void {
    this.tell("Importing…");
    void importFile(file)
      .catch((error: unknown) => [causeOf(error)])
      .then((lines) => this.tell(...lines));
  }

  private offerReview(lines: string[], added: Stored[]): void {
    const review = (): void => this.links.review(joined(added), added[0] && ownName(added[0]));
    this.tell(...lines, added.length > 0 && primary("Review the new games", review));
  }

  private tell(...lines: Child[]): void {
    fill(
      this.outcome,
      lines.map((line) => line && h("p", {}, line)),
    );
  }

  private async exportPuzzles(): Promise<void> {
    const all = (await allPuzzles()).map(([, { pgn }]) => asExport(pgn, "Puzzle"));
    if (all.length) download("puzzles.pgn", all.join("\n"));
    else this.tell("There are no puzzles yet.");
  }

  private draw(): void {
    this.promise.textContent = `${mayBeEvicted() ? AT_RISK : KEPT} A backup has them all, and takes them to another device.`;
    for (const list of this.lists) void list.draw();
  }
}
