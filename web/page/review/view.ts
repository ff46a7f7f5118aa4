// The view of reviews: the form, the progress, and then the viewer.

import type { ReviewEvent, ReviewOrder, Survey } from "../core/protocol.ts";
import { isCancelled } from "../core/remote.ts";
import type { Links } from "../links.ts";
import { type View, currentView, go } from "../router.ts";
import { recall, remember } from "../store/memory.ts";
import { button, causeOf, counted, h } from "../ui/dom.ts";
import { announce } from "../ui/table.ts";
import { ReviewForm, lastEffort } from "./form.ts";
import { type Result, add, emptyResult } from "./result.ts";
import { Viewer } from "./viewer.ts";

export class Review implements View {
  result = recall<Result>("review");
  private readonly form = new ReviewForm(
    (file, order, survey) => void this.run(file, order, survey),
    () => this.turnTo(this.viewer.element),
  );
  private readonly bar = h("progress", { "aria-label": "Progress of the review" });
  private readonly count = h("p", { class: "faint" });
  private readonly cancel = button("Cancel", () => this.form.remote.close());
  private readonly progress = h(
    "div",
    { class: "sheet card" },
    h("h2", {}, "Reviewing…"),
    this.bar,
    this.count,
    h("div", { class: "row end" }, this.cancel),
  );
  private readonly viewer: Viewer;
  readonly element: HTMLElement;
  private running?: Promise<void>;

  constructor(links: Links) {
    this.viewer = new Viewer(links, () => this.turnTo(this.form.element));
    this.element = h("div", { tabindex: -1 }, this.form.element, this.progress, this.viewer.element);
    if (this.result) this.viewer.open(this.result);
    this.turnTo(this.result ? this.viewer.element : this.form.element);
  }

  enter(address: URLSearchParams): void {
    if (!this.viewer.element.hidden) this.viewer.follow(address);
  }

  key(event: KeyboardEvent): void {
    if (!this.viewer.element.hidden) this.viewer.key(event);
  }

  drop(file: File): void {
    void this.offer(file);
  }

  paste(text: string): void {
    if (!this.running) void this.offer(text);
  }

  /** Reviews `pgn` at once if its player is known, and else fills in the form. */
  begin(pgn: string, player?: string): void {
    go("review");
    void this.offer(pgn, Boolean(player)).then((survey) => {
      if (survey && player) return this.run(pgn, { player, effort: lastEffort() }, survey);
    });
  }

  /** New games take the place of a review that is running. */
  private async offer(file: File | string, startsAtOnce = false): Promise<Survey | undefined> {
    if (this.running) this.form.remote.close();
    await this.running;
    this.bar.removeAttribute("value");
    this.count.textContent = "Starting the engine…";
    this.turnTo(startsAtOnce ? this.progress : this.form.element);
    const survey = await this.form.take(file);
    if (!survey) this.turnTo(this.form.element);
    return survey;
  }

  private run(file: Blob | string, order: ReviewOrder, survey: Survey): Promise<void> {
    return (this.running ??= this.review(file, order, survey).finally(() => (this.running = undefined)));
  }

  private async review(file: Blob | string, order: ReviewOrder, survey: Survey): Promise<void> {
    const result = emptyResult();
    const onEvent = (event: ReviewEvent): void => {
      add(result, event);
      if ("progress" in event) this.bar.value = event.progress / survey.plies;
      const which =
        survey.games > 1 ? `Game ${Math.min(result.games.length + 1, survey.games)} of ${survey.games}, ` : "";
      this.count.textContent = `${which}${Math.floor(100 * this.bar.value)}%`;
    };
    onEvent({ progress: 0 });
    this.turnTo(this.progress);
    await this.form.remote.ask("review", order, { file, onEvent }).catch((error: unknown) => {
      const ending = isCancelled(error) ? "The review is cancelled." : causeOf(error);
      result.notes.unshift(`${ending} It has ${result.games.length} of ${counted(survey.games, "game")}.`);
      this.form.refuse(result.games.length ? "" : ending);
    });
    this.form.remote.close();
    if (!result.games.length) return this.turnTo(this.form.element);
    remember("review", (this.result = result), { isLarge: true });
    this.form.clear();
    this.viewer.open(result);
    this.turnTo(this.viewer.element);
    announce("The review is ready.");
  }

  private turnTo(part: HTMLElement): void {
    const hadFocus = this.element.contains(document.activeElement);
    for (const other of [this.form.element, this.progress, this.viewer.element]) other.hidden = other !== part;
    this.form.offerBack(Boolean(this.result));
    if (hadFocus) this.element.focus({ preventScroll: true });
    if (currentView() !== this) return;
    scrollTo(0, 0);
    this.enter(new URLSearchParams());
  }
}
