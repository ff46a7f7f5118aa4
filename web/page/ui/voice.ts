// The card on which the coach speaks. A screen reader reads out whatever is added to it.

import type { Remark } from "../core/protocol.ts";
import { causeOf, h } from "./dom.ts";

export const remark = (text: string, tone: Remark["tone"] = "plain"): Remark => ({ text, tone, squares: [] });

export class Voice {
  readonly element = h("div", { class: "voice card", role: "log", "aria-label": "Coach", tabindex: -1 });
  /** What is on the card, for the board to mark. */
  remarks: Remark[] = [];
  private pending = 0;

  say(...remarks: Remark[]): void {
    this.remarks = [];
    this.element.replaceChildren();
    this.add(...remarks);
    this.element.scrollTop = 0;
  }

  add(...remarks: Remark[]): void {
    this.remarks.push(...remarks);
    // With the focus, a keyboard can scroll it.
    this.element.tabIndex = this.remarks.length ? 0 : -1;
    this.element.append(...remarks.map(({ text, tone }) => h("p", { class: tone }, text)));
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** Shows that `work` is going on, and then its failure if it has one. */
  async during<T>(work: Promise<T>): Promise<T | undefined> {
    this.element.classList.toggle("busy", ++this.pending > 0);
    try {
      return await work;
    } catch (error) {
      this.say(remark(causeOf(error), "bad"));
      return undefined;
    } finally {
      this.element.classList.toggle("busy", --this.pending > 0);
    }
  }
}
