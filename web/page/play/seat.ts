// The strip above or below the board: a player's name, lead in material and clock.

import type { GameView, LevelRange, Side } from "../core/protocol.ts";
import { type Child, div, h, select, withValue } from "../ui/dom.ts";

/** Below so many milliseconds a clock is red, and shows tenths. */
const SHORT = 10_000;
const LEVEL_STEP = 100;

export function digits(milliseconds: number): string {
  if (milliseconds < SHORT) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number): string => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export function seat(side: Side, isNear: boolean, view?: GameView, clocks?: number[], extra?: Child): Child {
  const [index, name] = [Number(side === "black"), side === (view?.player ?? "white") ? "You" : "Rokade"];
  const [lead, time] = [view?.leads[index], clocks?.[index]];
  const isToMove = !view?.ending && view?.steps.at(-1)?.turn === side;
  const timer = { role: "timer" as const, "aria-label": `Clock: ${name}` };
  return div(
    `seat ${side} ${isNear ? "near" : "far"} ${isToMove ? "to-move" : ""}`,
    h("span", { class: "disc" }),
    h("b", {}, name),
    extra,
    Boolean(lead) && h("span", { class: "lead", title: "The lead in material, in pawns" }, `+${lead}`),
    isNear && view?.ending && h("b", { class: "result", title: view.ending }, view.entry.result.replace(/1\/2/g, "½")),
    time !== undefined && h("span", { class: `clock ${time < SHORT ? "short" : ""}`, ...timer }, digits(time)),
  );
}

/** The list beside Rokade's name, which changes its level during a game. */
export function levels({ levels: [least, most] }: LevelRange, view: GameView, set: (level: string) => void): Child {
  const round = Array.from({ length: (most - least) / LEVEL_STEP + 1 }, (_, index) => least + LEVEL_STEP * index);
  const all = [...new Set([...round, view.level])].sort((first, second) => first - second);
  const attributes = { disabled: Boolean(view.ending), "aria-label": "Rokade's level", onChange: withValue(set) };
  return select("level", all.map(String), String(view.level), attributes);
}
