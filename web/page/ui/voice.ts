// The card on which the coach speaks. A screen reader reads out whatever is added to it.

import type { Remark } from "../core/protocol.ts";
import { type Child, after, causeOf, h, redraw } from "./dom.ts";

export const remark = (text: string, tone = "plain"): Remark => ({ text, tone, squares: [] });

export class Voice {
  remarks: Remark[] = [];
  private pending = 0;
  /** It is replaced with each change, and so runs once for each. */
  private scroll = after(() => undefined);

  say(...remarks: Remark[]): void {
    [this.remarks, this.scroll] = [remarks, after((card) => (card.scrollTop = 0))];
    void redraw();
  }

  add(...remarks: Remark[]): void {
    this.say(...this.remarks, ...remarks);
    this.scroll = after((card) => (card.scrollTop = card.scrollHeight));
  }

  /** Shows that `work` is going on, and then its failure if it has one. */
  async during<T>(work: Promise<T>): Promise<T | undefined> {
    this.pending += 1;
    void redraw();
    const result = await work.catch((error: unknown) => void this.say(remark(causeOf(error), "bad")));
    this.pending -= 1;
    void redraw();
    return result;
  }

  render(): Child {
    const lines = this.remarks.map((remark) => h("p", { key: remark, class: remark.tone }, remark.text));
    // With the focus, a keyboard can scroll it.
    const log = { role: "log" as const, "aria-label": "Coach", tabIndex: lines.length ? 0 : -1, ref: this.scroll };
    return h("div", { class: `voice card ${this.pending ? "busy" : ""}`, ...log }, lines);
  }
}
