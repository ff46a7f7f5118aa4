// The core's lessons, each with a position to try it in.

import type { Lesson, StudyView } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import { type View, go } from "../router.ts";
import { Board } from "../ui/board.ts";
import { type Child, button, div, h, primary } from "../ui/dom.ts";
import { moveBox, spoken, table } from "../ui/table.ts";
import { Voice, remark } from "../ui/voice.ts";
import { EXAMPLES, FIRST } from "./examples.ts";

const addressOf = ({ topic }: Lesson): string => `rules&topic=${encodeURIComponent(topic)}`;

export class Rules implements View {
  private readonly play = (text: string): Promise<void> => this.show([...this.moves, text]);
  private readonly board = new Board(this.play);
  private readonly voice = new Voice();
  private lessons: Lesson[] = [];
  private index = 0;
  private view?: StudyView;
  /** The legal moves that have been tried in the example. */
  private moves: string[] = [];

  async enter(address: URLSearchParams): Promise<void> {
    this.lessons = (await this.voice.during(backend.ask("lessons", address.get("topic") ?? ""))) ?? [];
    const wanted = this.lessons.findIndex(({ is_wanted }) => is_wanted);
    this.index = Math.max(0, wanted);
    scrollTo(0, 0);
    await this.show([]);
  }

  render(): Child {
    const { view, lessons, index } = this;
    const [lesson, next] = lessons.slice(index) as (Lesson | undefined)[];
    const link = (other: Lesson): Child =>
      h("a", { href: `#${addressOf(other)}`, "aria-current": other === lesson || undefined }, other.topic);
    const on = next ? primary("Next lesson", () => go(addressOf(next))) : primary("Play a game", () => go("play"));
    const again = button("Set up again", () => this.show([]));
    const legal = view?.ending && view.step.san ? [] : view?.legal;
    const panel = [
      h("div", { class: "card stack", "aria-live": "polite" }, h("h2", {}, lesson?.title), h("p", {}, lesson?.text)),
      this.voice.render(),
      div("row wide", again, on),
      moveBox("Type a move", this.play),
      h("nav", { class: "topics", "aria-label": "Lessons" }, lessons.map(link)),
    ];
    return table("rules", [this.board.render(view && { step: view.step, bottom: "white", legal })], panel);
  }

  private async show(moves: string[]): Promise<void> {
    const [fen, task, ...right] = EXAMPLES.get(this.lessons[this.index]?.title) ?? FIRST;
    const view = await this.voice.during(backend.ask("example", { fen, moves }));
    if (!view) return;
    const { remarks, step, ending, line } = view;
    const isAnswer = right.length > 0 && line.moves.length === 1;
    if (isAnswer && !right.includes(step.squares.join(""))) {
      await this.show([]);
      return this.voice.add(remark(`${step.san} (${step.words}) is not the move. Try again.`, "bad"));
    }
    [this.view, this.moves] = [view, moves.slice(0, line.moves.length)];
    const turn = `Now move for ${step.turn === "white" ? "White" : "Black"}.`;
    const move = isAnswer ? remark(`Right: ${spoken(step)}`, "good") : remark(spoken(step));
    const sequel = ending ? [remark(ending, "good")] : isAnswer ? [] : [remark(turn)];
    this.voice.say(remark(task, "idea"), ...(remarks.length || !step.san ? remarks : [move, ...sequel]));
  }
}
