// The board on which a puzzle is solved, or an error is tried again.

import type { PuzzleAction, PuzzleView, Side } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import type { Links } from "../links.ts";
import { Board, opposite } from "../ui/board.ts";
import { type Child, button, fill, h, primary, tool } from "../ui/dom.ts";
import { moveBox, table } from "../ui/table.ts";
import { Voice, remark } from "../ui/voice.ts";

export interface Task {
  pgn: string;
  title: string;
  /** The first wrong move, hint or look at the solution. It returns what to tell the solver at the end. */
  onFailure(): Promise<string>;
  onSuccess(): Promise<string>;
  /** The way on from the puzzle, with its label. */
  next(): [string, () => void];
}

export class Solver {
  private readonly board = new Board((text) => this.act({ answer: text }));
  private readonly title = h("h2");
  private readonly voice = new Voice();
  private readonly tools = h("div", { class: "tools" });
  readonly element: HTMLElement;
  private task?: Task;
  private view?: PuzzleView;
  private bottom: Side = "white";
  /** What is said at the end, once the outcome is known. */
  private verdict?: Promise<string>;

  constructor(
    private readonly links: Links,
    ...extras: Child[]
  ) {
    const box = moveBox("Type a move, “hint” or “solution”", (text) => this.type(text));
    this.element = table("solver", [this.board.element], [this.title, this.voice.element, this.tools, box, ...extras]);
    // It comes before the board's own handlers, so the same touch can pick up a piece.
    this.board.element.addEventListener("pointerdown", () => this.view?.wrong && this.takeBack(), true);
  }

  async set(task: Task): Promise<void> {
    [this.task, this.view, this.verdict] = [task, undefined, undefined];
    this.title.textContent = task.title;
    const view = await this.voice.during(backend.ask("setPuzzle", task.pgn));
    if (task !== this.task) return;
    if (!view) return fill(this.tools, [h("div", { class: "row wide" }, primary(...task.next()))]);
    this.bottom = view.steps[0]?.turn ?? "white";
    await this.take(view, task);
  }

  private type(text: string): void {
    const word = text.toLowerCase();
    if (word === "hint" || word === "solution") void this.act(word);
    else if (word === "board") this.voice.say(remark(this.board.describe()));
    else if (word === "next") this.task?.next()[1]();
    else void this.act({ answer: text });
  }

  private async act(action: PuzzleAction): Promise<void> {
    const { task } = this;
    const view = this.view && (await this.voice.during(backend.ask("puzzle", action)));
    if (view && task && task === this.task) await this.take(view, task);
  }

  private async take(view: PuzzleView, task: Task): Promise<void> {
    if (view.has_had_help) this.verdict ??= task.onFailure();
    else if (view.is_over) this.verdict ??= task.onSuccess();
    const verdict = await this.verdict;
    if (task !== this.task) return;
    this.view = view;
    this.voice.say(...view.remarks, ...(view.is_over && verdict ? [remark(verdict)] : []));
    this.draw();
  }

  private takeBack(): void {
    if (this.view) this.view = { ...this.view, wrong: null };
    this.voice.remarks = [];
    this.draw();
  }

  private draw(): void {
    const { view, task, bottom } = this;
    const step = view?.wrong ?? view?.steps[view.steps.length - 1];
    if (!view || !task || !step) return;
    this.board.show({ step, bottom, legal: view.wrong ? [] : view.legal, marks: this.voice.remarks });
    const flip = (): void => {
      this.bottom = opposite(bottom);
      this.draw();
    };
    const analyse = (): unknown => this.links.analyse({ text: task.pgn, ply: 0, bottom });
    if (view.is_over)
      return fill(this.tools, [h("div", { class: "row wide" }, primary(...task.next()), button("Analyse", analyse))]);
    fill(this.tools, [
      view.wrong
        ? tool("undo", "Try again", "Take the wrong move back", () => this.takeBack())
        : tool("flip", "Flip", "Turn the board", flip),
      tool("hint", "Hint", "The idea; again, the piece; again, the move", () => this.act("hint")),
      tool("solution", "Solution", "Show the solution", () => this.act("solution")),
      tool("last", "Skip", task.next()[0], task.next()[1]),
    ]);
    this.tools.firstElementChild?.classList.toggle("primary", Boolean(view.wrong));
  }
}
