// The button that starts the training for a row of the report.

import type { ReportRow } from "../../engine/review-types.ts";
import type { Links } from "../links.ts";
import type { Result } from "../review/result.ts";
import { go } from "../router.ts";
import { type Child, primary } from "../ui/dom.ts";

/** How many won games have been set up, so that each press takes the next. */
let slips = 0;

export function trainingButton({ training, positions }: ReportRow, { games }: Result, links: Links): Child {
  if (!training) return undefined;
  if ("subject" in training) return primary("Train this", () => go(`exercise&subject=${training.subject}`));
  if ("opening" in training)
    return primary("Study it", () =>
      go(`openings&side=${training.colour}&name=${encodeURIComponent(training.opening)}`),
    );
  return primary("Play one out", () => {
    const { game, ply } = positions[slips++ % positions.length];
    const reviewed = games.find(({ number }) => number === game);
    // The row names the move that let the win go.
    const fen = reviewed?.data.plies[Math.max(ply - 1, 0)].fen;
    if (fen) links.playFrom(fen, reviewed.own[0] ? "white" : "black");
  });
}
