// The viewer of `rokade review --html`, with the page's board and buttons in its slots.

import markup from "../../../src/coach/review/page/body.html";
import styles from "../../../src/coach/review/page/page.css";
import { type Scene, followAddress, handleKey, setReview } from "../../../src/coach/review/page/page.js";
import type { Links } from "../links.ts";
import { go } from "../router.ts";
import { Board } from "../ui/board.ts";
import { button, counted, fill, h, primary } from "../ui/dom.ts";
import { download } from "../ui/files.ts";
import { icon } from "../ui/icons.ts";
import { type Result, type ReviewedGame, puzzlesOf } from "./result.ts";
import fitting from "./viewer.css";

const TONES = { better: "good", refutation: "bad" } as const;

export class Viewer {
  private readonly board = new Board();
  private readonly actions = h("div", { slot: "actions", class: "row wide" });
  private readonly tools = h("div", { slot: "tools", class: "review-tools" });
  readonly element = h("div", { id: "viewer" }, this.board.element, this.actions, this.tools);
  readonly key = handleKey;
  private readonly root = this.element.attachShadow({ mode: "open" });
  private result?: Result;
  /** The address of the move that was shown last. */
  private address = "#review";

  constructor(
    private readonly links: Links,
    private readonly askForOthers: () => void,
  ) {
    this.board.element.slot = "board";
    // This is the project's own markup. No text of the user's ever takes this way.
    this.root.innerHTML = markup;
    for (const id of ["first", "back", "forward", "last"] as const)
      this.root.getElementById(id)?.replaceChildren(icon(id));
    // The page has a main part of its own.
    this.root.getElementById("layout")?.removeAttribute("role");
    this.root.prepend(h("style", {}, styles, fitting));
  }

  /** `extra` stands above its buttons. More of the same review leaves the user's place as it is. */
  open(result: Result, extra: HTMLElement): void {
    if (result.id !== this.result?.id) this.address = "#review";
    this.result = result;
    const host = { root: this.root, prefix: "review&", draw: (scene: Scene) => this.draw(scene) };
    setReview(
      host,
      result.games.map(({ json }) => json),
      result.batch.report?.json,
    );
    this.drawTools(result, extra);
  }

  private drawTools(result: Result, extra: HTMLElement): void {
    const count = new Set(result.games.flatMap(puzzlesOf).map(({ fen }) => fen)).size;
    const due = `${counted(count, "error has", "errors have")} become ${count === 1 ? "a puzzle" : "puzzles"}.`;
    fill(this.tools, [
      extra,
      h(
        "div",
        { class: "row wide" },
        button("Save as PGN", () => download("reviewed.pgn", result.annotated())),
        button("Other reviews", this.askForOthers),
      ),
      count > 0 && h("p", { class: "faint" }, due, " ", h("a", { href: "#puzzles" }, "Solve them")),
      h("div", { class: "notes" }, ...result.batch.notes.map((note) => h("p", { class: "cause" }, note))),
    ]);
  }

  /** Shows the move of the address. One that names none leads to where the user left off. */
  follow(address: URLSearchParams): void {
    if (!address.has("game")) history.replaceState(null, "", this.address);
    followAddress();
  }

  private draw({ game, ply, step, arrows, flipped }: Scene): void {
    const bottom = flipped ? "black" : "white";
    const turn = step.fen.split(" ")[1] === "w" ? "white" : "black";
    // The refutation of one error may be the better move of the next, which needs only one arrow.
    const distinct = arrows.filter(({ step }, index) => !index || step.move !== arrows[0]?.step.move);
    const marks = distinct.map(({ step, kind }) => ({ squares: step.squares, tone: TONES[kind] }));
    this.board.show({ step: { ...step, turn, check: Boolean(step.check) }, bottom, marks });
    this.address = `#review&game=${game.number}&ply=${ply}`;
    const reviewed = this.result?.games.find(({ number }) => number === game.number);
    if (!reviewed) return;
    const source = step === game.plies[ply] ? { text: reviewed.pgn, ply } : { text: step.fen };
    fill(this.actions, [
      this.retryButton(reviewed, ply),
      button("Analyse", () => this.links.analyse({ ...source, bottom })),
    ]);
  }

  /** At an error it leads to that one, and elsewhere to the first of the player's own. */
  private retryButton({ number, retries, own: sides }: ReviewedGame, ply: number): HTMLElement | undefined {
    const own = retries.filter((retry) => sides[retry.side]);
    const here = retries.find((retry) => retry.ply === ply);
    const retry = here ?? own[0];
    const label = here ? "Try again" : `Try ${own.length === 1 ? "the error" : `the ${own.length} errors`} again`;
    return retry && primary(label, () => go(`retry&game=${number}&ply=${retry.ply}`));
  }
}
