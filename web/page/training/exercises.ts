// A round of training: on a subject, on an ending, or on the repertoire.

import type { Exercise, Walk } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import type { Links } from "../links.ts";
import { fate } from "../puzzles/fate.ts";
import { Solver, type Task } from "../puzzles/solver.ts";
import { type View, go } from "../router.ts";
import { addPuzzles, puzzles } from "../store/puzzles.ts";
import { type Child, button, causeOf, div, h, primary, redraw } from "../ui/dom.ts";
import { ownProfile } from "./own.ts";
import { addressOf, walkOf } from "./walk.ts";

/** A round has so many puzzles at most. */
const ROUND = 10;

/** It becomes a puzzle like any other: a miss comes back, and no round sets it again once it is learnt. */
const outcome = (exercise: Exercise, isClean: boolean) => (): Promise<string> =>
  addPuzzles([exercise], true).then(() => fate(exercise.fen, isClean));

/** The user's own errors on `subject` that are not learnt, the latest first, and then built-in puzzles. */
async function roundOn(subject: string): Promise<Exercise[]> {
  const [{ reviewed }, known] = [await ownProfile(), new Map(await puzzles.all())];
  const errors = reviewed.flatMap(({ retries, own, data }) =>
    retries.filter(({ side, ply }) => own[side] && data.plies[ply].error?.kind.subject === subject),
  );
  const isOpen = (fen: string): boolean => known.get(fen)?.due !== null && !known.get(fen)?.is_deleted;
  const tried = ({ fen }: Exercise): number => known.get(fen)?.tried ?? 0;
  const open = new Map(errors.reverse().flatMap(({ fen, pgn }) => (isOpen(fen) ? [[fen, pgn]] : [])));
  const own = [...open].map(([fen, pgn]) => ({ title: "From your games", fen, pgn }));
  const others = await backend.ask("exercises", { subject, seen: [...known.keys()] });
  const fresh = own.filter((one) => !tried(one));
  return [...fresh, ...others, ...own.filter(tried).sort((one, other) => tried(one) - tried(other))].slice(0, ROUND);
}

export class Exercises implements View {
  private readonly solver: Solver;
  /** What stands in place of the board, and the way to more of the same. */
  private end?: [text: string, more?: () => void];
  private back = "train";

  constructor(links: Links) {
    this.solver = new Solver(links);
  }

  readonly key = (event: KeyboardEvent): void => this.solver.moves.key(event);

  enter(address: URLSearchParams): void {
    [this.end, this.back] = [["One moment…"], "train"];
    this.begin(address).catch((error: unknown) => this.finish(causeOf(error)));
  }

  render(): Child {
    const back = button(this.back === "train" ? "Back to training" : "Back to the openings", () => go(this.back));
    if (!this.end) return this.solver.render(back);
    const [text, more] = this.end;
    return div(
      "sheet card",
      h("p", { role: "status" }, text),
      div("row", more && primary("Another round", more), back),
    );
  }

  private async begin(address: URLSearchParams): Promise<void> {
    if (address.has("ending")) return this.playOut(Number(address.get("ending")));
    if (!address.has("subject")) return this.drill(await walkOf(address));
    const round = await roundOn(address.get("subject") ?? "");
    if (round[0]) this.turnTo(round, 0, () => this.enter(address));
    else this.finish("There is nothing left to train on that. Review more games for more.");
  }

  private turnTo(round: Exercise[], index: number, more: () => void): void {
    const exercise = round.at(index);
    if (!exercise) return this.finish("That was the round. What you missed comes back under Puzzles.", more);
    this.set({
      pgn: exercise.pgn,
      title: `${exercise.title}: ${index + 1} of ${round.length}`,
      onFailure: outcome(exercise, false),
      onSuccess: outcome(exercise, true),
      next: [round[index + 1] ? "Next puzzle" : "Done", () => this.turnTo(round, index + 1, more)],
    });
  }

  private async playOut(index: number): Promise<void> {
    const [ending, next] = (await backend.ask("topics", null)).endings.slice(index) as (Exercise | undefined)[];
    if (!ending) return this.finish("There is no such ending.");
    this.set({
      ...ending,
      onFailure: outcome(ending, false),
      onSuccess: outcome(ending, true),
      next: next ? ["Next ending", () => go(`exercise&ending=${index + 1}`)] : ["Done", () => go("train")],
    });
  }

  private async drill(walk: Walk): Promise<void> {
    this.back = addressOf("openings", walk.book.side, walk.moves);
    this.set({
      pgn: await backend.ask("drill", walk),
      title: "Your repertoire",
      onMiss: (missed) => outcome(missed, false)(),
      onFailure: async () => "What you missed comes back as a puzzle tomorrow.",
      onSuccess: async () => "",
      next: ["Next line", () => this.drill(walk)],
    });
  }

  private set(task: Task): void {
    this.end = undefined;
    void this.solver.set(task);
  }

  private finish(text: string, more?: () => void): void {
    this.end = [text, more];
    void redraw();
  }
}
