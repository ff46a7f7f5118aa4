// The view of reviews: the form with the earlier ones, or one batch with its progress or in the viewer.

import type { Links } from "../links.ts";
import { type View, currentView, go } from "../router.ts";
import { recall, remember } from "../store/memory.ts";
import { type Batch, batches, gamesOf, reviews } from "../store/reviews.ts";
import { trainingButton } from "../training/start.ts";
import { type Child, button, causeOf, div, h, redraw } from "../ui/dom.ts";
import { serial } from "../ui/serial.ts";
import { soon } from "../ui/soon.ts";
import { announce } from "../ui/table.ts";
import { type Scene, Viewer } from "../viewer/viewer.ts";
import { ReviewForm, lastEffort } from "./form.ts";
import { History, status, titleOf } from "./history.ts";
import { Queue } from "./queue.ts";
import { type Result, resultOf } from "./result.ts";
import { actions, tools } from "./tools.ts";

export class Review implements View {
  private readonly queue = new Queue(soon(redraw, 100));
  private readonly form = new ReviewForm((file, player) => this.order(file, player));
  private readonly history = new History((id) => this.choose(id));
  private readonly viewer = new Viewer("review&");
  private readonly inTurn = serial();
  private id = recall<string>("batch") ?? "";
  /** The batch that is shown, with the count of its games that are reviewed. */
  private shown?: { id: string; batch: Batch; done: number };
  /** What the viewer has. */
  private opened?: Result;
  private part?: "home" | "progress" | "viewer";
  /** The files that are being read before they are queued. */
  private orders = 0;

  constructor(private readonly links: Links) {
    const reload = soon(() => currentView() === this && void this.load());
    for (const shelf of [batches, reviews]) shelf.watch(reload);
  }

  readonly enter = (): void => void this.load().then(() => this.follow());
  readonly key = (event: KeyboardEvent): unknown => this.part === "viewer" && this.viewer.key(event);
  readonly paste = (file: File | string): void => {
    this.choose("");
    void this.form.take(file);
  };
  readonly drop = this.paste;

  render(): Child {
    const { shown, opened, part } = this;
    const [progress, others] = [shown && status(shown, this.queue), button("Other reviews", () => this.choose(""))];
    if (part === "home") return [this.form.render(), this.history.render()];
    if (part === "viewer" && opened)
      return this.viewer.render((scene: Scene) => actions(opened, scene, this.links), tools(opened, progress, others));
    const title = h("h2", {}, shown ? `The review of ${titleOf(shown.batch)}` : "Reading the games…");
    return part && div("sheet card", title, progress ?? h("progress", {}), shown && div("row end", others));
  }

  /** Queues `pgn` at once if its player is known, and else fills in the form. */
  begin(pgn: string, player?: string): void {
    if (player) void this.order(pgn, player);
    else this.paste(pgn);
    go("review");
  }

  /** The review that is open. */
  readonly result = (): Promise<Result | undefined> => this.load().then(() => this.opened);

  private async order(file: Blob | string, player: string | null): Promise<void> {
    this.orders += 1;
    this.choose("");
    const refuse = (error: unknown): void => void (this.form.cause = causeOf(error));
    const id = await this.queue.add(this.form.remote, file, player, lastEffort()).catch(refuse);
    this.orders -= 1;
    if (id && !this.orders) this.form.clear();
    this.choose(id ?? "");
  }

  private choose(id: string): void {
    remember("batch", (this.id = id));
    if (currentView() === this) history.replaceState(null, "", "#review");
    this.enter();
  }

  private follow(): void {
    if (currentView() === this && this.part === "viewer") this.viewer.follow();
  }

  private load(): Promise<void> {
    return this.inTurn(async () => {
      const { id } = this;
      const batch = id ? await batches.get(id) : undefined;
      const [games, stored] = batch ? [gamesOf(batch), await reviews.ids()] : [[]];
      const done = games.filter(({ key }) => stored?.has(key)).length;
      const isReady = batch && done > 0 && (!batch.queued || done === games.length);
      const isNews = isReady ? await this.open(id, batch, done) : await this.history.load();
      const part = isReady ? "viewer" : batch || this.orders ? "progress" : "home";
      if (part === "viewer" && this.part === "progress") announce("The review is ready.");
      if (part !== this.part && currentView() === this) scrollTo(0, 0);
      [this.shown, this.part] = [batch && { id, batch, done }, part];
      if (isNews) this.follow();
      await redraw();
    });
  }

  /** Gives the viewer a batch, and tells whether it lacked that. More of the same batch leaves the user's place. */
  private async open(id: string, batch: Batch, done: number): Promise<boolean> {
    const before = this.opened?.id === id ? this.opened : undefined;
    if (before?.games.length === done && before.batch.report?.games === batch.report?.games) return false;
    const result = (this.opened = await resultOf(id, batch));
    const [games, report] = [result.games.map(({ data }) => data), batch.report && JSON.parse(batch.report.json)];
    this.viewer.open(games, report, Boolean(before), (row) => trainingButton(row, result, this.links));
    return true;
  }
}
