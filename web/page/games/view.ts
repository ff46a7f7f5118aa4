// The view of all that is stored, with its export and import.

import type { Links } from "../links.ts";
import { type View, currentView } from "../router.ts";
import { saveBackup } from "../store/backup.ts";
import { mayBeEvicted } from "../store/database.ts";
import { type Stored, analyses, games, playersOf } from "../store/games.ts";
import { allPuzzles } from "../store/puzzles.ts";
import { catchUp } from "../store/shelf.ts";
import { type Child, button, causeOf, counted, div, h, input, primary, redraw, withValue } from "../ui/dom.ts";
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
  private readonly lists: List[];
  /** What the last import has done. */
  private outcome: Child[] = [];
  private query = "";

  constructor(private readonly links: Links) {
    this.lists = [gameKind, analysisKind].map((kind) => new List(kind(links)));
    const reload = soon(() => currentView() === this && this.load());
    for (const shelf of [games, analyses]) shelf.watch(reload);
  }

  readonly prepare = (): void => this.lists.forEach((list) => void list.prepare());
  private readonly load = (): void => this.lists.forEach((list) => void list.load());

  enter(): void {
    this.outcome = [];
    void catchUp();
    this.load();
  }

  render(): Child {
    const buttons = [
      primary("Get my games…", () => askForAccount((lines, added) => this.offerReview(lines, added))),
      fileButton("Import a file…", (file) => this.drop(file)),
      button("Save a backup", saveBackup),
      button("Export puzzles", () => this.exportPuzzles()),
    ];
    const promise = `${mayBeEvicted() ? AT_RISK : KEPT} A backup has them all, and takes them to another device.`;
    const lines = this.outcome.map((line) => line && h("p", {}, line));
    const outcome = h("div", { class: "outcome", role: "status" }, lines);
    const top = div(
      "card stack",
      h("h2", {}, "Kept in this browser"),
      h("p", {}, promise),
      div("row", buttons),
      outcome,
    );
    const onInput = withValue((query) => this.lists.map((list) => list.search((this.query = query))));
    const placeholder = "Search by name, date, event or opening";
    const search = input("search", { type: "search", value: this.query, placeholder, "aria-label": "Search", onInput });
    return div("sheet broad", top, search, div("lists", ...this.lists.map((list) => list.render())), credits());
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
    this.outcome = lines;
    void redraw();
  }

  private async exportPuzzles(): Promise<void> {
    const all = (await allPuzzles()).map(([, { pgn }]) => asExport(pgn, "Puzzle"));
    if (all.length) download("puzzles.pgn", all.join("\n"));
    else this.tell("There are no puzzles yet.");
  }
}
