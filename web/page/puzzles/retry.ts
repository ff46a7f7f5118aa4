// Trying a reviewed game's errors again, one after another.

import type { Retry } from "../core/protocol.ts";
import type { Links } from "../links.ts";
import type { Result } from "../review/result.ts";
import { type View, follow, go } from "../router.ts";
import { addPuzzle, recordFailure } from "../store/puzzles.ts";
import { button, h } from "../ui/dom.ts";
import { Solver } from "./solver.ts";

function fail({ fen, pgn, is_own }: Retry): string {
  if (!is_own) return "";
  addPuzzle(fen, pgn);
  recordFailure(fen);
  return "This position comes back as a puzzle tomorrow.";
}

export class TryAgain implements View {
  private readonly solver: Solver;
  readonly element: HTMLElement;
  private back = (): void => go("review");

  constructor(
    private readonly review: { result?: Result },
    links: Links,
  ) {
    this.solver = new Solver(
      links,
      h(
        "div",
        { class: "row wide" },
        button("Back to the review", () => this.back()),
      ),
    );
    this.element = this.solver.element;
  }

  enter(address: URLSearchParams): void {
    const game = this.review.result?.games.find(({ number }) => number === Number(address.get("game")));
    const retry = game?.retries.find(({ ply }) => ply === Number(address.get("ply")));
    if (!game || !retry) {
      history.replaceState(null, "", "#review");
      return follow();
    }
    const series = game.retries.filter((other) => other.is_own === retry.is_own);
    const next = series[series.indexOf(retry) + 1];
    this.back = () => go(`review&game=${game.number}&ply=${retry.ply}`);
    void this.solver.set({
      pgn: retry.pgn,
      title: `Error ${series.indexOf(retry) + 1} of ${series.length}`,
      onFailure: () => fail(retry),
      // The review may just have shown the answer, so this is no reason to drop the puzzle.
      onSuccess: () => "",
      next: () => (next ? ["Next error", () => go(`retry&game=${game.number}&ply=${next.ply}`)] : ["Done", this.back]),
    });
  }
}
