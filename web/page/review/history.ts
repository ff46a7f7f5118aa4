// The list of the batches that are stored or waiting.

import { playersOf } from "../store/games.ts";
import { type Batch, batches, deleteBatch, gamesOf, reviews } from "../store/reviews.ts";
import { button, counted, fill, h, iconButton } from "../ui/dom.ts";
import { once } from "../ui/once.ts";
import { changedSince, offerUndo } from "../ui/undo.ts";
import { EFFORTS } from "./form.ts";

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

export class History {
  readonly element = h("div", { class: "lists sheet" });
  private rows = ROWS;
  /** What it shows, so that a button is not replaced under the pointer for nothing. */
  private shown = "";

  constructor(private readonly open: (id: string) => void) {}

  async draw(): Promise<void> {
    const latest = await batches.highest("updated", this.rows + 1);
    const rows = latest.slice(0, this.rows).map(([id, batch]) => this.row(id, batch));
    const state = JSON.stringify([latest.map(([id]) => id), rows.map((row) => row.textContent)]);
    if (state === this.shown) return;
    this.shown = state;
    const more = (): void => {
      this.rows += 3 * ROWS;
      void this.draw();
    };
    const parts = [
      h("h2", {}, "Your reviews"),
      h("ul", {}, ...rows),
      latest.length > this.rows && button("Show more", more),
    ];
    fill(this.element, [rows.length > 0 && h("div", { class: "card stack" }, ...parts)]);
  }

  private row(id: string, batch: Batch): HTMLElement {
    const facts = [
      EFFORTS.find(([effort]) => Number(effort) === batch.effort)?.[1],
      new Date(batch.updated).toLocaleDateString("en-GB", { dateStyle: "medium" }),
      batch.queued ? "in the queue" : batch.interruption && "unfinished",
    ];
    const isUnstored = batches.isUnstored(id) || gamesOf(batch).some(({ key }) => reviews.isUnstored(key));
    return h(
      "li",
      {},
      h(
        "p",
        {},
        h("b", {}, h("bdi", {}, titleOf(batch))),
        h("span", { class: "faint" }, facts.filter(Boolean).join(" · ")),
        isUnstored && h("span", { class: "cause" }, "Not kept: it is gone with this tab."),
      ),
      button("Open", () => this.open(id)),
      iconButton(
        "remove",
        "Delete",
        once(() => remove(id, batch)),
      ),
    );
  }
}
