// The strip above or below the board: a player's name, lead in material and clock.

import type { GameView, Side } from "../core/protocol.ts";
import { h } from "../ui/dom.ts";

/** Below so many milliseconds a clock is red, and shows tenths. */
const SHORT = 10_000;

function digits(milliseconds: number): string {
  if (milliseconds < SHORT) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number): string => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export class Seat {
  private readonly lead = h("span", { class: "lead", title: "The lead in material, in pawns" });
  private readonly result = h("b", { class: "result" });
  private readonly clock = h("span", { class: "clock", role: "timer", hidden: true });
  readonly element: HTMLElement;
  private side = 0;

  constructor(name: string, ...extras: HTMLElement[]) {
    this.clock.setAttribute("aria-label", `Clock: ${name}`);
    const disc = h("span", { class: "disc" });
    this.element = h("div", { class: "seat" }, disc, h("b", {}, name), ...extras, this.lead, this.result, this.clock);
  }

  show({ leads, steps, ending, entry }: GameView, side: Side, isNear: boolean): void {
    this.side = Number(side === "black");
    const isToMove = !ending && steps[steps.length - 1]?.turn === side;
    this.element.className = `seat ${side} ${isNear ? "near" : "far"} ${isToMove ? "to-move" : ""}`;
    this.result.textContent = ending && isNear ? entry.result.replace(/1\/2/g, "½") : "";
    this.result.title = ending ?? "";
    this.lead.textContent = leads[this.side] ? `+${leads[this.side]}` : "";
  }

  showTime(clocks: number[] | undefined): void {
    const time = clocks?.[this.side];
    this.clock.hidden = time === undefined;
    if (time === undefined) return;
    if (this.clock.textContent !== digits(time)) this.clock.textContent = digits(time);
    this.clock.classList.toggle("short", time < SHORT);
  }
}
