// The batches that wait for their review. One tab works through them, and stores each game as it is done.

import { Remote, backend, isCancelled } from "../core/remote.ts";
import { Lease } from "../store/lease.ts";
import { addPuzzles } from "../store/puzzles.ts";
import { type Batch, type BatchGame, batches, gamesOf, hash, keyOf, reviews } from "../store/reviews.ts";
import { causeOf } from "../ui/dom.ts";
import { puzzlesOf } from "./result.ts";

const MOST_WORKERS = 8;

/** Each worker needs a core and some 200 MB. One core is left for the page and for a game. */
function countWorkers(): number {
  const { hardwareConcurrency = 1, deviceMemory: gigabytes = 4 } = navigator as Navigator & { deviceMemory?: number };
  return Math.max(1, Math.min(hardwareConcurrency - 1, Math.floor(gigabytes), MOST_WORKERS));
}

/** The report on those of a batch's games that are reviewed. */
async function reportOn(batch: Batch): Promise<Batch["report"]> {
  const [games, { player }] = [gamesOf(batch), batch];
  const found = await reviews.getEach(games.map(keyOf));
  const digests = games.flatMap(({ number, own }, index) =>
    (found[index]?.digests ?? []).flatMap((digest, side): [number, string][] => (own[side] ? [[number, digest]] : [])),
  );
  if (!player || !digests.length) return batch.report;
  return { json: await backend.ask("report", { player, digests }), games: found.filter(Boolean).length };
}

/** The work on one batch. */
class Run {
  /** The plies that are done of each game that has been begun. */
  private readonly progress = new Map<BatchGame, number>();
  private readonly remotes: Remote[] = [];
  private todo: BatchGame[] = [];
  private plies = 1;
  isStopped = false;

  constructor(
    readonly id: string,
    private readonly batch: Batch,
    private readonly onProgress: () => void,
  ) {}

  get share(): number {
    return [...this.progress.values()].reduce((sum, plies) => sum + plies, 0) / this.plies;
  }

  async complete(): Promise<void> {
    const [games, stored] = [gamesOf(this.batch), await reviews.ids()];
    const known = games.filter(({ key }) => stored.has(key));
    const found = await reviews.getEach(known.map(keyOf));
    const puzzles = found.flatMap((review, index) => (review ? puzzlesOf({ ...review, own: known[index].own }) : []));
    await addPuzzles(puzzles, false);
    // A file may have one game twice.
    this.todo = games.filter(({ key }) => !stored.has(key) && stored.add(key));
    this.plies = this.todo.reduce((sum, { plies }) => sum + plies, 0) || 1;
    const count = countWorkers();
    await Promise.all(Array.from({ length: count }, () => this.work())).finally(() => this.close());
  }

  stop(): void {
    this.isStopped = true;
    this.close();
  }

  private close(): void {
    this.todo = [];
    for (const remote of this.remotes) remote.close();
  }

  private async work(): Promise<void> {
    const remote = new Remote();
    this.remotes.push(remote);
    for (let game; !this.isStopped && (game = this.todo.shift());) await this.review(game, remote);
  }

  private async review(game: BatchGame, remote: Remote): Promise<void> {
    const { key, number, own, pgn, plies } = game;
    const onEvent = (done: number): void => {
      this.progress.set(game, done);
      this.onProgress();
    };
    const review = await remote.ask("review", { effort: this.batch.effort, number }, { file: pgn, onEvent });
    await addPuzzles(puzzlesOf({ ...review, own }), false);
    await reviews.put(key, review);
    onEvent(plies);
  }
}

export class Queue {
  private readonly lease = new Lease(() => this.attend());
  private run?: Run;

  /** `onChange` hears of progress, and of a change in which tab works. */
  constructor(private readonly onChange: () => void) {
    batches.watch(() => this.attend());
    addEventListener("pagehide", () => this.letGo());
    addEventListener("pageshow", () => this.attend());
    this.attend();
  }

  /** How much of a batch is done, if this tab is at it. */
  shareOf(id: string): number | undefined {
    return this.run?.id === id ? this.run.share : undefined;
  }

  get isElsewhere(): boolean {
    return Boolean(this.lease.name) && !this.lease.isHeld;
  }

  /** Takes the work over from another tab, which a phone may have put to sleep. */
  takeOver(): void {
    void this.lease.ask("reviews", true);
  }

  /** Queues the games of `file`, and returns the id of their batch. The same order gives the same batch. */
  async add(remote: Remote, file: Blob | string, player: string | null, effort: number): Promise<string> {
    const plan = await remote.ask("plan", player, { file });
    const parts = plan.parts.map((part) =>
      typeof part === "string" ? part : { ...part, key: `${effort}:${hash(part.pgn.trim())}` },
    );
    const id = hash(JSON.stringify([player, parts]));
    const batch = { player, effort, parts, notes: plan.notes };
    await batches.change([id], (old) => ({
      ...(old ?? batch),
      updated: Date.now(),
      queued: old?.queued ?? Date.now(),
      interruption: undefined,
    }));
    return id;
  }

  resume(id: string): Promise<unknown> {
    return batches.change([id], (old) => old && { ...old, queued: Date.now(), interruption: undefined });
  }

  cancel(id: string): Promise<unknown> {
    return this.dequeue(id, "The review is cancelled.");
  }

  private async dequeue(id: string, interruption?: string): Promise<unknown> {
    const batch = await batches.get(id);
    const report = batch && (await reportOn(batch).catch(() => batch.report));
    return batches.change([id], (old) => (old?.queued ? { ...old, queued: undefined, interruption, report } : old));
  }

  private letGo(): void {
    this.run?.stop();
    this.lease.release();
  }

  private attend(): void {
    void batches.highest("queued", Infinity).then((queued) => {
      const [run, next] = [this.run, queued[queued.length - 1]];
      if (run && !(this.lease.isHeld && queued.some(([id]) => id === run.id))) run.stop();
      if (!next) this.lease.release();
      else if (!this.lease.name) void this.lease.ask("reviews", false);
      else if (this.lease.isHeld && !run) void this.carryOut(...next);
      this.onChange();
    });
  }

  private async carryOut(id: string, batch: Batch): Promise<void> {
    const run = (this.run = new Run(id, batch, this.onChange));
    const failure = await run.complete().catch((error: unknown) => (isCancelled(error) ? undefined : causeOf(error)));
    if (!run.isStopped) await this.dequeue(id, failure ?? undefined);
    this.run = undefined;
    this.attend();
  }
}
