// The view of reviews: the form with the earlier ones, or one batch with its progress or in the viewer.

import type { Links } from "../links.ts";
import { type View, currentView, go } from "../router.ts";
import { recall, remember } from "../store/memory.ts";
import { type Batch, batches, gamesOf, reviews } from "../store/reviews.ts";
import { button, causeOf, counted, fill, h } from "../ui/dom.ts";
import { serial } from "../ui/serial.ts";
import { soon } from "../ui/soon.ts";
import { announce } from "../ui/table.ts";
import { ReviewForm, lastEffort } from "./form.ts";
import { History, titleOf } from "./history.ts";
import { Queue } from "./queue.ts";
import { Reader } from "./reader.ts";
import { type Result, resultOf } from "./result.ts";

export class Review implements View {
  private readonly queue = new Queue(soon(() => this.drawProgress(), 100));
  private readonly form = new ReviewForm((file, player) => this.order(file, player));
  private readonly history = new History((id) => this.choose(id));
  private readonly home = h("div", {}, this.form.element, this.history.element);
  private readonly bar = h("progress", { "aria-label": "Progress of the review" });
  private readonly count = h("p", { class: "faint", role: "status" });
  private readonly buttons = {
    here: button("Review in this tab", () => this.queue.takeOver()),
    cancel: button("Cancel", () => this.queue.cancel(this.id)),
    resume: button("Go on", () => this.queue.resume(this.id), { class: "primary" }),
  };
  /** How far the batch is. It stands on the card of the progress, or in the viewer. */
  private readonly status = h(
    "div",
    { class: "stack status" },
    this.bar,
    this.count,
    h("div", { class: "row" }, ...Object.values(this.buttons)),
  );
  private readonly progress = h("div", { class: "sheet card" });
  private readonly reader: Reader;
  readonly element: HTMLElement;
  private readonly inTurn = serial();
  /** The batch that is shown, with the count of its games that are reviewed. */
  private id = recall<string>("batch") ?? "";
  private batch?: Batch;
  private done = 0;
  private shown?: Result;
  /** The files that are being read before they are queued. */
  private orders = 0;

  constructor(links: Links) {
    this.reader = new Reader(links, () => this.choose(""));
    this.element = h("div", { tabindex: -1 }, this.home, this.progress, this.reader.element);
    this.home.hidden = this.progress.hidden = this.reader.element.hidden = true;
    const redraw = soon(() => currentView() === this && void this.draw());
    for (const shelf of [batches, reviews]) shelf.watch(redraw);
  }

  enter(address: URLSearchParams): void {
    void this.draw().then(() => this.follow(address));
  }

  key(event: KeyboardEvent): void {
    if (!this.reader.element.hidden) this.reader.key(event);
  }

  drop(file: File): void {
    this.offer(file);
  }

  paste(text: string): void {
    this.offer(text);
  }

  /** Queues `pgn` at once if its player is known, and else fills in the form. */
  begin(pgn: string, player?: string): void {
    if (player) void this.order(pgn, player);
    else this.offer(pgn);
    go("review");
  }

  /** The review that is open. */
  async result(): Promise<Result | undefined> {
    await this.draw();
    return this.shown;
  }

  private offer(file: File | string): void {
    this.choose("");
    void this.form.take(file);
  }

  private async order(file: Blob | string, player: string | null): Promise<void> {
    this.orders += 1;
    this.choose("");
    const id = await this.queue.add(this.form.remote, file, player, lastEffort()).catch((error: unknown) => {
      this.form.refuse(causeOf(error));
      return "";
    });
    this.orders -= 1;
    if (id && !this.orders) this.form.clear();
    this.choose(id);
  }

  private choose(id: string): void {
    remember("batch", (this.id = id));
    void this.draw().then(() => this.follow());
  }

  private follow(address = new URLSearchParams()): void {
    if (currentView() === this && !this.reader.element.hidden) this.reader.follow(address);
  }

  private draw(): Promise<void> {
    return this.inTurn(async () => {
      const { id } = this;
      const batch = (this.batch = id ? await batches.get(id) : undefined);
      const stored = batch && (await reviews.ids());
      this.done = batch ? gamesOf(batch).filter(({ key }) => stored?.has(key)).length : 0;
      this.drawProgress();
      const isReady = batch && this.done > 0 && (!batch.queued || this.done === gamesOf(batch).length);
      if (isReady) return this.showResult(id, batch);
      if (batch || this.orders) return this.showProgress(batch);
      await this.history.draw();
      this.turnTo(this.home);
    });
  }

  private showProgress(batch?: Batch): void {
    const title = h("h2", {}, batch ? `The review of ${titleOf(batch)}` : "Reading the games…");
    const others = button("Other reviews", () => this.choose(""));
    if (title.textContent !== this.progress.firstChild?.textContent || !this.progress.contains(this.status))
      fill(this.progress, [title, this.status, batch && h("div", { class: "row end" }, others)]);
    this.turnTo(this.progress);
  }

  private async showResult(id: string, batch: Batch): Promise<void> {
    const { shown } = this;
    const isSame =
      shown?.id === id && shown.games.length === this.done && shown.batch.report?.games === batch.report?.games;
    if (isSame && this.reader.element.contains(this.status)) return this.turnTo(this.reader.element);
    this.reader.open((this.shown = await resultOf(id, batch)), this.status);
    if (!this.progress.hidden) announce("The review is ready.");
    const wasShown = !this.reader.element.hidden;
    this.turnTo(this.reader.element);
    // After a reload, the address has the place.
    this.follow(wasShown || !shown ? new URLSearchParams(location.hash.slice(1)) : undefined);
  }

  private drawProgress(): void {
    const { batch, done, buttons, queue } = this;
    const [share, total] = [queue.shareOf(this.id), batch ? gamesOf(batch).length : 0];
    const isStopped = Boolean(batch && !batch.queued && (batch.interruption || done < total));
    const tally = `${done} of ${counted(total, "game is", "games are")} reviewed.`;
    const waiting = queue.isElsewhere ? "Another tab is at work on the reviews." : "It waits for its turn.";
    const running = `${done < total ? "" : "The report is being made. "}${Math.floor(100 * (share ?? 0))}%`;
    const text = isStopped
      ? `${batch?.interruption ?? ""} ${tally}`
      : `${tally} ${share === undefined ? waiting : running}`;
    this.count.textContent = batch ? text.trim() : "";
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
    this.status.hidden = Boolean(batch && !batch.queued && !isStopped);
    this.bar.hidden = isStopped;
    buttons.here.hidden = !batch?.queued || !queue.isElsewhere;
    buttons.cancel.hidden = !batch?.queued;
    buttons.resume.hidden = !isStopped;
  }

  private turnTo(part: HTMLElement): void {
    if (!part.hidden) return;
    const hadFocus = this.element.contains(document.activeElement);
    for (const other of [this.home, this.progress, this.reader.element]) other.hidden = other !== part;
    if (hadFocus) this.element.focus({ preventScroll: true });
    if (currentView() === this) scrollTo(0, 0);
  }
}
