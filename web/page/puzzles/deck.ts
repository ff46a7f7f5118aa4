// The view of the stored puzzles: today's, one after another.

import { importPuzzles } from "../games/import.ts";
import type { Links } from "../links.ts";
import { type View, currentView, go } from "../router.ts";
import { type Puzzle, allPuzzles, day, deletePuzzle, duePuzzles, puzzles } from "../store/puzzles.ts";
import { type Child, button, causeOf, div, h, primary, redraw } from "../ui/dom.ts";
import { fileButton } from "../ui/files.ts";
import { once } from "../ui/once.ts";
import { changedSince, offerUndo } from "../ui/undo.ts";
import { fate, when } from "./fate.ts";
import { Solver } from "./solver.ts";

const ABOUT =
  "A review turns your mistakes and blunders into puzzles. One that you miss comes back on later days, until you know it.";

export class Deck implements View {
  private readonly solver: Solver;
  /** The ids of this round's puzzles, and the place of the one that is set. */
  private round: string[] = [];
  private index = 0;
  /** The puzzles while their summary is shown, and what an import has done. */
  private all?: [string, Puzzle][];
  private outcome = "";

  constructor(links: Links) {
    this.solver = new Solver(links);
  }

  readonly enter = (): void => void duePuzzles().then((due) => this.begin(due));
  readonly key = (event: KeyboardEvent): void => this.solver.moves.key(event);

  readonly drop = async (file: File): Promise<void> => {
    this.outcome = (await importPuzzles(file).catch((error: unknown) => [causeOf(error)])).join(" ");
    await this.turnTo(this.round.length);
  };

  render(): Child {
    if (this.all) return this.summary(this.all);
    const [overview, remove] = [() => this.turnTo(this.round.length), once(() => this.remove())];
    return this.round[0] && this.solver.render(button("All puzzles", overview), button("Delete this puzzle", remove));
  }

  private begin(round: [string, Puzzle][]): void {
    [this.round, this.outcome] = [round.map(([id]) => id), ""];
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
    this.all = puzzle ? undefined : await allPuzzles();
    if (!puzzle) return redraw();
    void this.solver.set({
      pgn: puzzle.pgn,
      title: `Puzzle ${index + 1} of ${this.round.length}${puzzle.failures ? ", which you missed before" : ""}`,
      onFailure: () => fate(id, false),
      onSuccess: () => fate(id, true),
      next: [index + 1 < this.round.length ? "Next puzzle" : "Done", () => this.turnTo(index + 1)],
    });
  }

  private summary(all: [string, Puzzle][]): Child {
    const [days, today] = [all.flatMap(([, { due }]) => due ?? []).sort(), day()];
    const later = days.filter((due) => due > today);
    const counts = {
      "for today": days.length - later.length,
      "coming back": later.length,
      learnt: all.length - days.length,
    };
    const figures = Object.entries(counts).map(([label, count]) => h("p", {}, h("b", {}, count), label));
    const buttons = [
      counts["for today"] ? primary("Solve today's", this.enter) : primary("Play a game", () => go("play")),
      all.length ? button("Practise them all", () => this.begin(all)) : button("Review games", () => go("review")),
      fileButton("Add puzzles from PGN…", this.drop),
    ];
    return div(
      "sheet card",
      h("h2", {}, all.length && !counts["for today"] ? "That is all for today" : "Puzzles from your own games"),
      h("p", {}, ABOUT),
      all.length > 0 && div("figures", figures),
      later[0] && h("p", {}, `The next one comes back ${when(later[0])}.`),
      div("row", buttons),
      h("p", { class: "faint", role: "status" }, this.outcome),
    );
  }
}
