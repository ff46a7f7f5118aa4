// The list beside Rokade's name, which changes its level during a game.

import type { GameView, LevelRange } from "../core/protocol.ts";
import { fill, h } from "../ui/dom.ts";

const STEP = 100;

export function drawLevels(
  list: HTMLSelectElement,
  [least, most]: LevelRange["levels"],
  { level, ending }: GameView,
): void {
  list.hidden = false;
  list.disabled = Boolean(ending);
  // A list that is open must not be rebuilt under the pointer.
  if (list.value === String(level)) return;
  const round = Array.from({ length: (most - least) / STEP + 1 }, (_, index) => least + STEP * index);
  const levels = [...new Set([...round, level])].sort((first, second) => first - second);
  fill(
    list,
    levels.map((value) => h("option", {}, String(value))),
  );
  list.value = String(level);
}
