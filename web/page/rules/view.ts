// The core's lessons, each with a position to try it in.

import type { Lesson, StudyView } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import { type View, go } from "../router.ts";
import { Board } from "../ui/board.ts";
import { button, fill, h, primary } from "../ui/dom.ts";
import { moveBox, spoken, table } from "../ui/table.ts";
import { Voice, remark } from "../ui/voice.ts";
import { EXAMPLES, FIRST } from "./examples.ts";

const addressOf = ({ topic }: Lesson): string => `rules&topic=${encodeURIComponent(topic)}`;

export class Rules implements View {
  private readonly board = new Board((text) => this.show([...this.moves, text]));
  private readonly lesson = h("div", { class: "card stack", "aria-live": "polite" });
  private readonly voice = new Voice();
  private readonly buttons = h("div", { class: "row wide" });
  private readonly topics = h("nav", { class: "topics", "aria-label": "Lessons" });
  readonly element = table(
    "rules",
    [this.board.element],
    [
      this.lesson,
      this.voice.element,
      this.buttons,
      moveBox("Type a move", (text) => this.show([...this.moves, text])),
      this.topics,
    ],
  );
  private example = FIRST;
  /** The legal moves that have been tried in the example. */
  private moves: string[] = [];

  enter(address: URLSearchParams): void {
    void this.voice.during(backend.ask("lessons", address.get("topic") ?? "")).then((lessons = []) => {
      const index = lessons.findIndex(({ is_wanted }) => is_wanted);
      this.turnTo(lessons, Math.max(0, index));
    });
  }

  private turnTo(lessons: Lesson[], index: number): void {
    const [lesson, next] = [lessons[index], lessons[index + 1]];
    if (!lesson) return;
    const link = (other: Lesson): HTMLElement =>
      h("a", { href: `#${addressOf(other)}`, "aria-current": other === lesson }, other.topic);
    const hadFocus = this.topics.contains(document.activeElement);
    fill(this.lesson, [h("h2", {}, lesson.title), h("p", {}, lesson.text)]);
    fill(this.topics, lessons.map(link));
    if (hadFocus) this.topics.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
    const on = next ? primary("Next lesson", () => go(addressOf(next))) : primary("Play a game", () => go("play"));
    fill(this.buttons, [button("Set up again", () => this.show([])), on]);
    this.example = EXAMPLES.get(lesson.title) ?? FIRST;
    scrollTo(0, 0);
    void this.show([]);
  }

  private async show(moves: string[]): Promise<void> {
    const view = await this.voice.during(backend.ask("example", { fen: this.example[0], moves }));
    if (!view) return;
    const [, , ...right] = this.example;
    if (
      right.length &&
      view.line.moves.length === 1 &&
      !view.remarks.length &&
      !right.includes(view.step.squares.join(""))
    ) {
      await this.show([]);
      return this.voice.add(remark(`${view.step.san} (${view.step.words}) is not the move. Try again.`, "bad"));
    }
    this.moves = moves.slice(0, view.line.moves.length);
    this.board.show({ step: view.step, bottom: "white", legal: view.ending && view.step.san ? [] : view.legal });
    this.speak(view);
  }

  private speak({ remarks, step, ending, line }: StudyView): void {
    const [, task, ...right] = this.example;
    const isAnswer = right.length > 0 && line.moves.length === 1;
    const turn = `Now move for ${step.turn === "white" ? "White" : "Black"}.`;
    const move = isAnswer ? remark(`Right: ${spoken(step)}`, "good") : remark(spoken(step));
    const sequel = ending ? [remark(ending, "good")] : isAnswer ? [] : [remark(turn)];
    this.voice.say(remark(task, "idea"), ...(remarks.length || !step.san ? remarks : [move, ...sequel]));
  }
}
