// What becomes of a puzzle after a try.

import { day, puzzles, recordTry } from "../store/puzzles.ts";

export function when(due: string): string {
  if (due === day(1)) return "tomorrow";
  return `on ${new Date(`${due}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "long" })}`;
}

/** Records a try, and says what becomes of the puzzle. */
export async function fate(id: string, isClean: boolean): Promise<string> {
  await recordTry(id, isClean);
  const due = (await puzzles.get(id))?.due;
  if (!due) return "You have learnt this one.";
  return due > day() ? `It comes back ${when(due)}.` : "";
}
