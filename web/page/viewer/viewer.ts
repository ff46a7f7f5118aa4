// The viewer of reviews, both in the page and in the file of `review --html`.

import type { Game, Report, Step } from "../../engine/review-types.ts";
import type { Side } from "../core/protocol.ts";
import { Board, type Mark, opposite } from "../ui/board.ts";
import { type Child, button, fill, h, iconButton, select } from "../ui/dom.ts";
import { MoveList } from "../ui/moves.ts";
import { type Walk, table, walkButtons, walkByKey } from "../ui/table.ts";
import { type Branch, clockOf, errorsOf, isolated, linesAt, marked, moverOf, titleOf, verdictOn } from "./game.ts";
import { chart, errorList, notes, report } from "./parts.ts";

/** What the board shows. `step` is the game's move at `ply`, or one of a line that leaves it there. */
export interface Scene {
  game: Game;
  ply: number;
  step: Step;
  bottom: Side;
}

/** What the viewer is set in. */
interface Host {
  /** What its addresses start with. */
  prefix?: string;
  /** The buttons under the card, and what stands under the moves. */
  actions?(scene: Scene): Child[];
  tools?: HTMLElement;
}

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(Math.trunc(value) || 0, most));

const arrow = (step: Step | undefined, tone: Mark["tone"]): Mark[] => (step ? [{ squares: step.squares, tone }] : []);

export class Viewer {
  private readonly board = new Board();
  private readonly players = [h("p", { class: "player far" }), h("p", { class: "player near" })];
  private readonly heading = h("div", { class: "heading" });
  private readonly chooser = select("game", []);
  private readonly now = h("div", { "aria-live": "polite" });
  private readonly actions = h("div", { class: "row wide" });
  private readonly chart = h("div", { class: "chart" });
  private readonly moves = new MoveList("tree", (ply) => this.show(ply));
  private readonly errors = h("div", { class: "errors" });
  private readonly report = h("section", { class: "report card" });
  private readonly walk: Walk = {
    first: () => this.show(0),
    back: () => this.step(-1),
    forward: () => this.step(1),
    last: () => this.show(Infinity),
  };
  private readonly table: HTMLElement;
  readonly element: HTMLElement;
  private games: Game[] = [];
  private game?: Game;
  private ply = 0;
  private branch?: Branch;
  private bottom: Side = "white";

  constructor(private readonly host: Host = {}) {
    const steps = h(
      "div",
      { class: "walk" },
      ...walkButtons(this.walk),
      button("Next error", () => this.showNextError()),
      iconButton("flip", "Flip", () => this.flip()),
    );
    const { heading, chooser, now, actions, chart, moves, errors, players } = this;
    const panel = [heading, chooser, now, host.actions && actions, chart, moves.element, host.tools, errors];
    this.table = table("viewer", [players[0], this.board.element, players[1], steps], panel);
    this.element = h("div", { class: "stack" }, this.table);
    chooser.setAttribute("aria-label", "Game");
    chooser.onchange = () => this.jump(Number(chooser.value), 0);
    chart.onclick = ({ clientX }) => {
      const { left, width } = chart.getBoundingClientRect();
      this.show(Math.round(((clientX - left) / width) * ((this.game?.plies.length ?? 1) - 1)));
    };
  }

  /** Takes the place of any earlier review. `follow` then shows a move. */
  open(games: Game[], summary?: Report): void {
    [this.games, this.game] = [games, undefined];
    const option = (game: Game): HTMLElement => {
      const date = game.tags.Date ? `, ${isolated(game.tags.Date)}` : "";
      return h("option", { value: game.number }, `${game.number}. ${titleOf(game)}${date}`);
    };
    fill(this.chooser, games.map(option));
    this.chooser.hidden = games.length < 2;
    this.report.hidden = !summary;
    fill(this.report, summary ? report(summary, (game, ply) => this.jump(game, ply)) : []);
    // The report is the point of a review of several games.
    this.table[games.length > 1 ? "before" : "after"](this.report);
  }

  /** Shows the game and the move that the address names. */
  follow(): void {
    const address = new URLSearchParams(location.hash.slice(1));
    const game = this.games.find(({ number }) => String(number) === address.get("game")) ?? this.games[0];
    if (game !== this.game) this.turnTo(game);
    document.title = titleOf(game);
    const ply = Number(address.get("ply"));
    this.show(ply, { name: address.get("line") ?? "", index: Number(address.get("step")) - 1 });
    if (ply && this.table.previousSibling) this.table.scrollIntoView();
  }

  key(event: KeyboardEvent): void {
    if (event.key.toLowerCase() === "n") this.showNextError();
    else if (event.key === "Escape") this.show(this.ply);
    else walkByKey(event, this.walk, () => this.flip());
  }

  private turnTo(game: Game): void {
    const { players, tags, opening, plies, number } = (this.game = game);
    const isBlack = !players[0].is_chosen && players[1].is_chosen;
    const facts = [tags.Date, opening?.name, tags.Event, tags.Site].flatMap((text) => text ?? []);
    const about = facts.map(isolated).join(" · ");
    this.bottom = isBlack ? "black" : "white";
    this.chooser.value = String(number);
    fill(this.heading, [h("h2", {}, titleOf(game)), h("p", { class: "faint", title: about }, about)]);
    const items = plies.map((step) => ({
      move: marked(step) + (step.variations.length ? " (…)" : ""),
      kind: verdictOn(step),
    }));
    this.moves.set([{}, ...items.slice(1)]);
    const lists = (isBlack ? [1, 0] : [0, 1]).map((side) => errorList(game, side, (ply) => this.jump(number, ply)));
    fill(this.errors, lists);
  }

  /** Shows a move of the game, or of a line that leaves it there. Each arrow is a move of the position that is shown. */
  private show(index: number, wanted?: Branch): void {
    const { game, bottom } = this;
    if (!game) return;
    const ply = (this.ply = clamp(index, 0, game.plies.length - 1));
    const line = linesAt(game, ply).find(({ name }) => name === wanted?.name);
    const at = line ? clamp(wanted?.index ?? 0, line.start ? -1 : 0, line.steps.length - 1) : 0;
    this.branch = line && { name: line.name, index: at };
    const step = line?.steps[at] ?? line?.start ?? game.plies[ply];
    const [reply, better] = [game.plies[ply].error?.refutation[0], game.plies[ply + 1]?.error?.better[0]];
    // The refutation of one error may be the better move of the next, which needs only one arrow.
    const marks = line
      ? arrow(at < 0 ? line.steps[0] : undefined, "good")
      : [...arrow(reply, "bad"), ...arrow(better?.move === reply?.move ? undefined : better, "good")];
    const turn = moverOf(step) ? "white" : "black";
    this.board.show({ step: { ...step, turn, check: Boolean(step.check) }, bottom, marks });
    this.draw({ game, ply, step, bottom });
    history.replaceState(null, "", this.address(game.number, ply) + (line ? `&line=${line.name}&step=${at + 1}` : ""));
  }

  private draw(scene: Scene): void {
    const { game, ply, step, bottom } = scene;
    game.players.forEach(({ name, rating, summary }, side) =>
      fill(this.players[Number((bottom === "black") === Boolean(side))], [
        h("b", {}, isolated(name) + (rating ? ` (${isolated(rating)}) ` : " ")),
        h("span", { class: "faint", title: summary }, clockOf(game, ply, side) + summary),
      ]),
    );
    this.now.className = `now ${verdictOn(game.plies[ply])}`;
    fill(
      this.now,
      notes(game, ply, step, this.branch, (branch) => this.show(ply, branch)),
    );
    this.revealInLine();
    fill(this.actions, this.host.actions?.(scene) ?? []);
    fill(this.chart, [chart(game, ply)]);
    this.moves.mark(ply);
  }

  /** The card is drawn anew for each move of a line, which may lie beyond its edge. */
  private revealInLine(): void {
    const current = this.now.querySelector("[aria-current]");
    const pane = current?.closest(".words") ?? current?.parentElement;
    if (!current || !pane) return;
    const [inner, outer] = [current.getBoundingClientRect(), pane.getBoundingClientRect()];
    pane.scrollTo(inner.right - outer.right, inner.bottom - outer.bottom);
  }

  /** Goes a move on or back: along the line that is shown, or else along the game. */
  private step(distance: number): void {
    const { ply, branch } = this;
    if (!branch) return this.show(ply + distance);
    const [index, first] = [branch.index + distance, branch.name === "better" ? -1 : 0];
    this.show(ply, index < first ? undefined : { ...branch, index });
  }

  /** Goes to the next error of the chosen player, or of either if none is chosen. */
  private showNextError(): void {
    const { game, ply } = this;
    const all = game ? errorsOf(game) : [];
    const own = all.filter(({ step }) => game?.players[moverOf(step)].is_chosen);
    const indices = (own.length ? own : all).map(({ index }) => index);
    this.show(indices.find((index) => index > ply) ?? indices[0] ?? ply);
  }

  private flip(): void {
    this.bottom = opposite(this.bottom);
    this.show(this.ply, this.branch);
  }

  private address(game: number, ply: number): string {
    return `#${this.host.prefix ?? ""}game=${game}&ply=${ply}`;
  }

  /** Goes to a move in a way that the browser's Back undoes. */
  private jump(game: number, ply: number): void {
    history.pushState(null, "", this.address(game, ply));
    this.follow();
    if (this.table.previousSibling) this.table.scrollIntoView();
    else scrollTo(0, 0);
  }
}
