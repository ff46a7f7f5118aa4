// The batches that are stored or waiting: their list, and how far one is.

import { playersOf } from "../store/games.ts";
import { type Batch, batches, deleteBatch, gamesOf, reviews } from "../store/reviews.ts";
import { type Child, button, counted, div, h, primary, redraw } from "../ui/dom.ts";
import { row } from "../ui/rows.ts";
import { changedSince, offerUndo } from "../ui/undo.ts";
import { EFFORTS } from "./form.ts";
import type { Queue } from "./queue.ts";

/** The rows that it shows at first, and adds on request. */
const ROWS = 10;

export function titleOf(batch: Batch): string {
  const games = gamesOf(batch);
  const single = games.length === 1 ? playersOf(games[0]) : undefined;
  return single ?? counted(games.length, "game") + (batch.player ? ` of ${batch.player}` : "");
}

async function remove(id: string, batch: Batch): Promise<void> {
  const undo = await deleteBatch(id);
  offerUndo(`Deleted: the review of ${titleOf(batch)}.`, () => undo().then(changedSince));
}

/** How far a batch is, unless it is complete. */
export function status({ id, batch, done }: { id: string; batch: Batch; done: number }, queue: Queue): Child {
  const [share, total] = [queue.shareOf(id), gamesOf(batch).length];
  if (!batch.queued && !batch.interruption && done === total) return undefined;
  const tally = `${done} of ${counted(total, "game is", "games are")} reviewed.`;
  const waiting = queue.isElsewhere ? "Another tab is at work on the reviews." : "It waits for its turn.";
  const running = `${done < total ? "" : "The report is being made. "}${Math.floor(100 * (share ?? 0))}%`;
  const text = batch.queued
    ? `${tally} ${share === undefined ? waiting : running}`
    : `${batch.interruption ?? ""} ${tally}`;
  const here = batch.queued && queue.isElsewhere && button("Review in this tab", () => queue.takeOver());
  return div(
    "stack status",
    batch.queued && h("progress", { value: share, "aria-label": "Progress of the review" }),
    h("p", { class: "faint", role: "status" }, text.trim()),
    div(
      "row",
      here,
      batch.queued ? button("Cancel", () => queue.cancel(id)) : primary("Go on", () => queue.resume(id)),
    ),
  );
}

export class History {
  private rows = ROWS;
  private latest: [string, Batch][] = [];

  constructor(private readonly open: (id: string) => void) {}

  async load(rows = this.rows): Promise<void> {
    this.latest = await batches.highest("updated", (this.rows = rows) + 1);
  }

  render(): Child {
    const { latest, rows } = this;
    const more = latest.length > rows && button("Show more", () => this.load(rows + 3 * ROWS).then(redraw));
    const list = h("ul", {}, latest.slice(0, rows).map(this.row));
    return latest[0] && div("lists sheet", div("card stack", h("h2", {}, "Your reviews"), list, more));
  }

  private readonly row = ([id, batch]: [string, Batch]): Child => {
    const facts = [
      EFFORTS.find(([effort]) => Number(effort) === batch.effort)?.[1],
      new Date(batch.updated).toLocaleDateString("en-GB", { dateStyle: "medium" }),
      batch.queued ? "in the queue" : batch.interruption && "unfinished",
    ];
    const isUnstored = batches.isUnstored(id) || gamesOf(batch).some(({ key }) => reviews.isUnstored(key));
    const texts = { title: titleOf(batch), facts: facts.filter(Boolean).join(" · "), isUnstored };
    return row({ id, ...texts, actions: button("Open", () => this.open(id)), remove: () => remove(id, batch) });
  };
}
