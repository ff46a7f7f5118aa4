// The board on which a puzzle is solved, or an error is tried again.

import type { Exercise, PuzzleView } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import type { Links } from "../links.ts";
import { Board } from "../ui/board.ts";
import { type Child, button, div, h, primary, tool } from "../ui/dom.ts";
import { MoveTree } from "../ui/moves.ts";
import { announce, moveBox, nodeOf, spoken, table } from "../ui/table.ts";
import { Voice, remark } from "../ui/voice.ts";

export interface Task {
  pgn: string;
  title: string;
  /** The first wrong move, hint or look at the solution. It returns what to tell the solver at the end. */
  onFailure(): Promise<string>;
  onSuccess(): Promise<string>;
  /** Hears of each move of a repertoire that is missed. */
  onMiss?(missed: Exercise): unknown;
  /** The way on from the puzzle, with its label. */
  next: [string, () => unknown];
}

export class Solver {
  private readonly board = new Board((text) => this.type(text));
  private readonly voice = new Voice();
  readonly moves = new MoveTree((ply) => this.view && announce(spoken(this.view.steps[ply])));
  private task?: Task;
  private view?: PuzzleView;
  /** What is said at the end, once the outcome is known. */
  private verdict?: Promise<string>;

  constructor(private readonly links: Links) {}

  async set(task: Task): Promise<void> {
    [this.task, this.view, this.verdict] = [task, undefined, undefined];
    const view = await this.voice.during(backend.ask("setPuzzle", task.pgn));
    if (!view || task !== this.task) return;
    this.moves.bottom = view.steps[0].turn;
    await this.take(view, task);
  }

  render(...extras: Child[]): Child {
    const { view, task, voice, moves } = this;
    const isLive = view && moves.index === view.steps.length - 1;
    const live = isLive && { legal: view.wrong ? [] : view.legal, marks: voice.remarks };
    const scene = view && { step: view.wrong ?? view.steps[moves.index], bottom: moves.bottom, ...live };
    // It comes before the board's own handlers, so the same touch can pick up a piece.
    const board = h("div", { onPointerDownCapture: this.takeBack }, this.board.render(scene));
    const box = moveBox("Type a move, or “help”", this.type);
    const below = view?.is_over ? [moves.render("tree"), moves.buttons()] : [];
    const panel = [h("h2", {}, task?.title), voice.render(), task && this.tools(task), below, box];
    return table("solver", [board], [...panel, div("row wide", ...extras)]);
  }

  private tools({ pgn, next }: Task): Child {
    const { view, moves } = this;
    const analyse = (): unknown => this.links.analyse({ text: pgn, ply: 0, bottom: moves.bottom });
    if (view?.is_over) return div("row wide", primary(...next), button("Analyse", analyse));
    return div(
      "tools",
      view?.wrong
        ? tool("undo", "Try again", "Take the wrong move back", this.takeBack, { class: "tool primary" })
        : tool("flip", "Flip", "Turn the board", moves.flip),
      tool("hint", "Hint", "The idea; again, the piece; again, the move", () => this.type("hint")),
      tool("solution", "Solution", "Show the solution", () => this.type("solution")),
      tool("last", "Skip", ...next),
    );
  }

  private readonly type = async (line: string): Promise<void> => {
    const { task } = this;
    const view = this.view && (await this.voice.during(backend.ask("puzzle", line)));
    if (view && task && task === this.task) await this.take(view, task);
  };

  private async take(view: PuzzleView, task: Task): Promise<void> {
    if (view.errand?.kind === "next") return void task.next[1]();
    if (view.errand?.kind === "board") return this.voice.say(remark(this.board.describe()));
    if (view.errand?.kind === "flip") this.moves.flip();
    if (view.errand) return this.voice.add();
    if (view.missed) void task.onMiss?.(view.missed);
    if (view.has_had_help) this.verdict ??= task.onFailure();
    else if (view.is_over) this.verdict ??= task.onSuccess();
    const verdict = await this.verdict;
    if (task !== this.task) return;
    this.view = view;
    this.moves.set(view.steps.map(nodeOf));
    this.voice.say(...view.remarks, ...(view.is_over && verdict ? [remark(verdict)] : []));
  }

  private readonly takeBack = (): void => {
    if (!this.view?.wrong) return;
    this.view.wrong = null;
    for (const remark of this.voice.remarks) remark.squares = [];
  };
}
