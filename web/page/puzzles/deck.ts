// The view of the stored puzzles: today's, one after another.

import { importPuzzles } from "../games/import.ts";
import type { Links } from "../links.ts";
import { type View, currentView, go } from "../router.ts";
import {
  type Puzzle,
  allPuzzles,
  day,
  deletePuzzle,
  duePuzzles,
  puzzles,
  recordFailure,
  recordSuccess,
} from "../store/puzzles.ts";
import { button, causeOf, fill, h, primary } from "../ui/dom.ts";
import { fileButton } from "../ui/files.ts";
import { once } from "../ui/once.ts";
import { changedSince, offerUndo } from "../ui/undo.ts";
import { Solver } from "./solver.ts";

function when(due: string): string {
  if (due === day(1)) return "tomorrow";
  return `on ${new Date(`${due}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "long" })}`;
}

async function fate(id: string): Promise<string> {
  const due = (await puzzles.get(id))?.due;
  if (!due) return "You have learnt this one.";
  return due > day() ? `It comes back ${when(due)}.` : "";
}

export class Deck implements View {
  private readonly solver: Solver;
  private readonly summary = h("div", { class: "sheet card", tabindex: -1 });
  private readonly outcome = h("p", { class: "faint", role: "status" });
  readonly element: HTMLElement;
  /** The ids of this round's puzzles, and the place of the one that is set. */
  private round: string[] = [];
  private index = 0;

  constructor(links: Links) {
    const remove = button(
      "Delete this puzzle",
      once(() => this.remove()),
    );
    const overview = button("All puzzles", () => this.turnTo(this.round.length));
    this.solver = new Solver(links, h("div", { class: "row wide" }, overview, remove));
    this.solver.element.hidden = this.summary.hidden = true;
    this.element = h("div", {}, this.solver.element, this.summary);
  }

  enter(): void {
    void duePuzzles().then((due) => this.begin(due));
  }

  drop(file: File): void {
    void this.open(file);
  }

  private begin(round: [string, Puzzle][]): void {
    this.round = round.map(([id]) => id);
    this.outcome.textContent = "";
    void this.turnTo(0);
  }

  private async remove(): Promise<void> {
    const { index, round } = this;
    const [changes, name] = [await deletePuzzle(round[index] ?? ""), `puzzle ${index + 1} of ${round.length}`];
    offerUndo(`Deleted: ${name}.`, async () => {
      const kept = await puzzles.undo(changes);
      if (currentView() === this) await this.turnTo(round === this.round ? index : this.index);
      return changedSince(kept);
    });
    await this.turnTo(index + 1);
  }

  private async turnTo(index: number): Promise<void> {
    const id = this.round[(this.index = index)];
    const puzzle = id === undefined ? undefined : await puzzles.get(id);
    if (id !== undefined && (!puzzle || puzzle.is_deleted)) return this.turnTo(index + 1);
    if (!puzzle) await this.summarise();
    const hadFocus = this.element.contains(document.activeElement);
    [this.solver.element.hidden, this.summary.hidden] = [!puzzle, Boolean(puzzle)];
    if (id === undefined || !puzzle) return void (hadFocus && this.summary.focus());
    const record = (write: (id: string) => Promise<unknown>) => () => write(id).then(() => fate(id));
    void this.solver.set({
      pgn: puzzle.pgn,
      title: `Puzzle ${index + 1} of ${this.round.length}${puzzle.failures ? ", which you missed before" : ""}`,
      onFailure: record(recordFailure),
      onSuccess: record(recordSuccess),
      next: () => [index + 1 < this.round.length ? "Next puzzle" : "Done", () => this.turnTo(index + 1)],
    });
  }

  private async summarise(): Promise<void> {
    const [all, due, today] = [await allPuzzles(), await duePuzzles(), day()];
    const later = all.flatMap(([, { due }]) => (due && due > today ? [due] : [])).sort();
    const figure = (count: number, label: string): HTMLElement => h("p", {}, h("b", {}, String(count)), label);
    const figures = [
      figure(due.length, "for today"),
      figure(later.length, "coming back"),
      figure(all.length - due.length - later.length, "learnt"),
    ];
    fill(this.summary, [
      h("h2", {}, all.length && !due.length ? "That is all for today" : "Puzzles from your own games"),
      h(
        "p",
        {},
        "A review turns your mistakes and blunders into puzzles. One that you miss comes back on later days, until you know it.",
      ),
      all.length > 0 && h("div", { class: "figures" }, ...figures),
      later[0] && h("p", {}, `The next one comes back ${when(later[0])}.`),
      h(
        "div",
        { class: "row" },
        due.length ? primary("Solve today's", () => this.enter()) : primary("Play a game", () => go("play")),
        all.length ? button("Practise them all", () => this.begin(all)) : button("Review games", () => go("review")),
        fileButton("Add puzzles from PGN…", (file) => this.open(file)),
      ),
      this.outcome,
    ]);
  }

  private async open(file: File): Promise<void> {
    const lines = await importPuzzles(file).catch((error: unknown) => [causeOf(error)]);
    await this.turnTo(this.round.length);
    this.outcome.textContent = lines.join(" ");
  }
}
