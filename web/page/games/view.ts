// The view of all that is stored, with its export and import.

import type { Links } from "../links.ts";
import { type View, currentView } from "../router.ts";
import { backup } from "../store/backup.ts";
import { type Stored, analyses, games, latestFirst } from "../store/games.ts";
import { day, puzzles } from "../store/puzzles.ts";
import type { Shelf } from "../store/shelf.ts";
import { type Child, button, causeOf, counted, fill, h, iconButton, primary } from "../ui/dom.ts";
import { download, fileButton, joined } from "../ui/files.ts";
import { soon } from "../ui/soon.ts";
import { credits } from "./credits.ts";
import { importFile } from "./import.ts";

/** The rows that a list shows at first, and adds on request. */
const ROWS = 30;

const listed = (shelf: Shelf<Stored>): [string, Stored][] => latestFirst(shelf).filter(([, { moves }]) => moves);
const oldestFirst = (records: [string, Stored][]): string => joined(records.map(([, record]) => record).reverse());

/** The user's name in a game against Rokade. */
function ownName({ players: [white, black] }: Stored): string | undefined {
  if (white === black) return undefined;
  return white === "Rokade" ? black : black === "Rokade" ? white : undefined;
}

export class Games implements View {
  private readonly outcome = h("div", { class: "outcome", role: "status" });
  private readonly lists = h("div", { class: "lists" });
  readonly element = h(
    "div",
    { class: "sheet broad" },
    h(
      "div",
      { class: "card stack" },
      h("h2", {}, "Kept in this browser"),
      h(
        "p",
        {},
        "Clearing the browser's data removes your games, clocks and puzzles. A backup has them all, and takes them to another device.",
      ),
      h(
        "div",
        { class: "row" },
        button("Save a backup", () => download(`rokade-${day()}.json`, backup())),
        fileButton("Import PGN or a backup…", (file) => this.drop(file)),
        button("Export puzzles as PGN", () => this.exportPuzzles()),
      ),
      this.outcome,
    ),
    this.lists,
    credits(),
  );
  private rows = ROWS;
  /** What the lists show, so that a running clock does not redraw them each second. */
  private shown = "";

  constructor(private readonly links: Links) {
    // A game may change meanwhile: in another tab, by Rokade's reply, or by a fallen flag.
    const redraw = soon(() => currentView() === this && this.draw());
    for (const shelf of [games, analyses]) shelf.watch(redraw);
  }

  enter(): void {
    this.outcome.replaceChildren();
    this.draw();
  }

  drop(file: File): void {
    this.tell("Importing…");
    void importFile(file)
      .catch((error: unknown) => [causeOf(error)])
      .then((lines) => this.tell(...lines));
  }

  private tell(...lines: Child[]): void {
    fill(
      this.outcome,
      lines.map((line) => h("p", {}, line)),
    );
    this.draw();
  }

  private exportPuzzles(): void {
    const all = puzzles.all().map(([, puzzle]) => puzzle);
    if (all.length) download("puzzles.pgn", joined(all));
    else this.tell("There are no puzzles yet.");
  }

  private draw(): void {
    const [played, studied] = [listed(games), listed(analyses)];
    const state = JSON.stringify([this.rows, [...played, ...studied].map(([id, { updated }]) => [id, updated])]);
    if (state === this.shown) return;
    this.shown = state;
    const reviewAll = played.length > 1 && button("Review them all", () => this.links.review(oldestFirst(played)));
    fill(this.lists, [
      this.list("Games", played, reviewAll, (id, game) => this.gameRow(id, game)),
      studied.length > 0 && this.list("Analyses", studied, false, (id, study) => this.analysisRow(id, study)),
    ]);
  }

  private list(
    title: string,
    records: [string, Stored][],
    extra: Child,
    row: (id: string, record: Stored) => HTMLElement,
  ): HTMLElement {
    const save = (): void => download(`${title.toLowerCase()}.pgn`, oldestFirst(records));
    const more = (): void => {
      this.rows += ROWS;
      this.draw();
    };
    return h(
      "div",
      { class: `card stack ${title.toLowerCase()}` },
      h("div", { class: "row" }, h("h2", {}, title), extra, records.length > 0 && button("Export as PGN", save)),
      records.length
        ? h("ul", {}, ...records.slice(0, this.rows).map(([id, record]) => row(id, record)))
        : h("p", { class: "faint" }, "The games that you play or import appear here."),
      records.length > this.rows && button(`Show more of the ${records.length}`, more),
    );
  }

  private gameRow(id: string, game: Stored): HTMLElement {
    const { pgn, players, date, result, is_over, moves } = game;
    const name = ownName(game);
    return h(
      "li",
      {},
      h(
        "p",
        {},
        h("b", {}, h("bdi", {}, players[0]), " – ", h("bdi", {}, players[1])),
        h(
          "span",
          { class: "faint" },
          [is_over ? result : "unfinished", counted(moves, "move"), date].filter(Boolean).join(" · "),
        ),
      ),
      !is_over && primary("Continue", () => this.links.resume(id)),
      button("Review", () => this.links.review(pgn, name)),
      button("Analyse", () => this.links.analyse({ text: pgn, bottom: name === players[1] ? "black" : "white" })),
      this.deleteButton(games, id, game),
    );
  }

  private analysisRow(id: string, study: Stored): HTMLElement {
    const changed = new Date(study.updated).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      {},
      h(
        "p",
        {},
        h("b", {}, changed),
        h("span", { class: "faint" }, `${counted(study.moves, "move")} from ${study.fen ? "a position" : "the start"}`),
      ),
      button("Open", () => this.links.analyse({ text: study.pgn, id })),
      this.deleteButton(analyses, id, study),
    );
  }

  private deleteButton(shelf: Shelf<Stored>, id: string, record: Stored): HTMLElement {
    const undo = (): void => {
      shelf.put(id, record);
      this.tell("It is back.");
    };
    return iconButton("remove", "Delete", () => {
      shelf.remove(id);
      const way = button("Undo", undo);
      this.tell(h("span", { class: "row" }, "It is deleted.", way));
      way.focus();
    });
  }
}
