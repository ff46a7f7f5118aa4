// Trying a reviewed game's errors again, one after another.

import type { Retry } from "../core/protocol.ts";
import type { Links } from "../links.ts";
import type { Result } from "../review/result.ts";
import { type View, follow, go } from "../router.ts";
import { addPuzzles, recordTry } from "../store/puzzles.ts";
import { type Child, button } from "../ui/dom.ts";
import { Solver } from "./solver.ts";

async function fail(retry: Retry): Promise<string> {
  await addPuzzles([retry], true);
  await recordTry(retry.fen, false);
  return "This position comes back as a puzzle tomorrow.";
}

export class TryAgain implements View {
  private readonly solver: Solver;
  private back = (): void => go("review");

  constructor(
    private readonly review: { result(): Promise<Result | undefined> },
    links: Links,
  ) {
    this.solver = new Solver(links);
  }

  readonly render = (): Child => this.solver.render(button("Back to the review", this.back));
  readonly key = (event: KeyboardEvent): void => this.solver.moves.key(event);

  enter(address: URLSearchParams): void {
    void this.review.result().then((result) => this.set(result, address));
  }

  private set(result: Result | undefined, address: URLSearchParams): void {
    const game = result?.games.find(({ number }) => number === Number(address.get("game")));
    const retry = game?.retries.find(({ ply }) => ply === Number(address.get("ply")));
    if (!game || !retry) {
      history.replaceState(null, "", "#review");
      return follow();
    }
    const series = game.retries.filter((other) => game.own[other.side] === game.own[retry.side]);
    const next = series[series.indexOf(retry) + 1];
    this.back = () => go(`review&game=${game.number}&ply=${retry.ply}`);
    void this.solver.set({
      pgn: retry.pgn,
      title: `Error ${series.indexOf(retry) + 1} of ${series.length}`,
      onFailure: async () => (game.own[retry.side] ? fail(retry) : ""),
      // The review may just have shown the answer, so this is no reason to drop the puzzle.
      onSuccess: async () => "",
      next: next ? ["Next error", () => go(`retry&game=${game.number}&ply=${next.ply}`)] : ["Done", this.back],
    });
  }
}
