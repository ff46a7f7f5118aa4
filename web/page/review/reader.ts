// The viewer with what the page adds to it: trying again, analysing and saving.

import type { Links } from "../links.ts";
import { go } from "../router.ts";
import { type Child, button, counted, fill, h, primary } from "../ui/dom.ts";
import { download } from "../ui/files.ts";
import { type Scene, Viewer } from "../viewer/viewer.ts";
import { type Result, type ReviewedGame, puzzlesOf } from "./result.ts";

/** At an error it leads to that one, and elsewhere to the first of the player's own. */
function retryButton({ number, retries, own: sides }: ReviewedGame, ply: number): Child {
  const own = retries.filter((retry) => sides[retry.side]);
  const here = retries.find((retry) => retry.ply === ply);
  const retry = here ?? own[0];
  const label = here ? "Try again" : `Try ${own.length === 1 ? "the error" : `the ${own.length} errors`} again`;
  return retry && primary(label, () => go(`retry&game=${number}&ply=${retry.ply}`));
}

export class Reader {
  private readonly tools = h("div", { class: "review-tools" });
  private readonly viewer = new Viewer({
    prefix: "review&",
    actions: (scene) => this.actions(scene),
    tools: this.tools,
  });
  readonly element = this.viewer.element;
  private result?: Result;
  /** The address of the move that was shown last. */
  private address = "#review";

  constructor(
    private readonly links: Links,
    private readonly askForOthers: () => void,
  ) {}

  /** `extra` stands above its buttons. More of the same review leaves the user's place as it is. */
  open(result: Result, extra: HTMLElement): void {
    if (result.id !== this.result?.id) this.address = "#review";
    const { games, batch } = (this.result = result);
    this.viewer.open(
      games.map(({ data }) => data),
      batch.report && JSON.parse(batch.report.json),
    );
    const count = new Set(games.flatMap(puzzlesOf).map(({ fen }) => fen)).size;
    const due = `${counted(count, "error has", "errors have")} become ${count === 1 ? "a puzzle" : "puzzles"}.`;
    const save = button("Save as PGN", () => download("reviewed.pgn", result.annotated()));
    fill(this.tools, [
      extra,
      h("div", { class: "row wide" }, save, button("Other reviews", this.askForOthers)),
      count > 0 && h("p", { class: "faint" }, due, " ", h("a", { href: "#puzzles" }, "Solve them")),
      h("div", { class: "notes" }, ...batch.notes.map((note) => h("p", { class: "cause" }, note))),
    ]);
  }

  /** Shows the move of the address. One that names none leads to where the user left off. */
  follow(address: URLSearchParams): void {
    if (!address.has("game")) history.replaceState(null, "", this.address);
    this.viewer.follow();
  }

  key(event: KeyboardEvent): void {
    this.viewer.key(event);
  }

  private actions({ game, ply, step, bottom }: Scene): Child[] {
    this.address = `#review&game=${game.number}&ply=${ply}`;
    const reviewed = this.result?.games.find(({ number }) => number === game.number);
    if (!reviewed) return [];
    const source = step === game.plies[ply] ? { text: reviewed.pgn, ply } : { text: step.fen };
    return [retryButton(reviewed, ply), button("Analyse", () => this.links.analyse({ ...source, bottom }))];
  }
}
