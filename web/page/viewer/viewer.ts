// The viewer of reviews, both in the page and in the file of `review --html`.

import type { Game, Report, ReportRow, Step } from "../../engine/review-types.ts";
import type { Side } from "../core/protocol.ts";
import { Board, type Mark } from "../ui/board.ts";
import { type Child, type Choice, button, div, h, redraw, select, withValue } from "../ui/dom.ts";
import { MoveTree } from "../ui/moves.ts";
import { table } from "../ui/table.ts";
import { type Branch, errorsOf, isolated, linesAt, marked, moverOf, titleOf, verdictOn } from "./game.ts";
import { card, chart, errorList, heading, player, report } from "./parts.ts";

/** What the board shows. `step` is the game's move at `ply`, or one of a line that leaves it there. */
export interface Scene {
  game: Game;
  ply: number;
  step: Step;
  bottom: Side;
}

const arrow = (step: Step | undefined, tone: string): Mark[] => (step ? [{ squares: step.squares, tone }] : []);

const choiceOf = (game: Game): Choice => [
  `${game.number}`,
  `${game.number}. ${titleOf(game)}${game.tags.Date ? `, ${isolated(game.tags.Date)}` : ""}`,
];

export class Viewer {
  private readonly board = new Board();
  private readonly moves = new MoveTree(() => this.show(), this.stepInLine.bind(this));
  private games: Game[] = [];
  /** The report is long, and is drawn only once. */
  private report: Child;
  private game?: Game;
  private branch?: Branch;
  /** Where the user left off, for an address that names no game. */
  private place = "";

  /** Its addresses start with `prefix`. */
  constructor(private readonly prefix = "") {}

  /** Takes the place of any earlier review. `follow` then shows a move. `train` gives a row its button. */
  open(games: Game[], summary?: Report, keepsPlace = false, train?: (row: ReportRow) => Child): void {
    [this.games, this.game, this.report] = [games, undefined, summary && report(summary, this.jump, train)];
    if (!keepsPlace) this.place = "";
  }

  /** Shows the game and the move that the address names. */
  follow(): void {
    const address = new URLSearchParams(location.hash.includes("game=") ? location.hash.slice(1) : this.place);
    const game = this.games.find(({ number }) => String(number) === address.get("game")) ?? this.games[0];
    if (game !== this.game) this.turnTo(game);
    document.title = titleOf(game);
    this.moves.mark(Number(address.get("ply")));
    this.show({ name: address.get("line") ?? "", index: Number(address.get("step")) - 1 || 0 });
    void redraw().then(() => this.moves.index && this.games[1] && this.report && this.scroll());
  }

  key(event: KeyboardEvent): void {
    if (event.key.toLowerCase() === "n") this.showNextError();
    else if (event.key === "Escape") this.show();
    else this.moves.key(event);
  }

  /** `actions` stand under the card, and `tools` under the moves. */
  render(actions?: (scene: Scene) => Child, tools?: Child): Child {
    const { game, games, branch, moves } = this;
    if (!game) return undefined;
    const [{ index: ply, bottom }, near] = [moves, Number(moves.bottom === "black")];
    const line = linesAt(game, ply).find(({ name }) => name === branch?.name);
    const step = (branch && line?.steps[branch.index]) ?? line?.start ?? game.plies[ply];
    const [reply, better] = [game.plies[ply].error?.refutation[0], game.plies[ply + 1]?.error?.better[0]];
    // Each arrow is a move of the position that is shown. One error's refutation may be the next one's better move.
    const marks = line
      ? arrow(step === line.start ? line.steps[0] : undefined, "good")
      : [...arrow(reply, "bad"), ...arrow(better?.move === reply?.move ? undefined : better, "good")];
    const turn = moverOf(step) ? "white" : "black";
    const board = this.board.render({ step: { ...step, turn, check: Boolean(step.check) }, bottom, marks });
    const walk = moves.buttons(button("Next error", () => this.showNextError()));
    const onChange = withValue((number) => this.jump(Number(number), 0));
    const errors = (side: number): Child => errorList(game, side, (ply) => this.jump(game.number, ply));
    const panel = [
      heading(game),
      games[1] && select("game", games.map(choiceOf), `${game.number}`, { "aria-label": "Game", onChange }),
      card(game, ply, step, branch, (branch) => this.show(branch)),
      actions?.({ game, ply, step, bottom }),
      chart(game, ply, (ply) => moves.go(ply)),
      moves.render("tree"),
      tools,
      div("errors", (isBlacks(game) ? [1, 0] : [0, 1]).map(errors)),
    ];
    const viewer = table(
      "viewer",
      [player(game, ply, 1 - near, "far"), board, player(game, ply, near, "near"), walk],
      panel,
    );
    // The report is the point of a review of several games.
    return h("div", { class: "stack" }, games[1] && this.report, viewer, !games[1] && this.report);
  }

  private turnTo(game: Game): void {
    [this.game, this.moves.bottom] = [game, isBlacks(game) ? "black" : "white"];
    const name = (step: Game["plies"][0]): string => marked(step) + (step.variations.length ? " (…)" : "");
    this.moves.set(game.plies.map((step) => ({ move: name(step), kind: verdictOn(step) })));
  }

  /** Shows the game's current move, or one of a line that leaves it there. */
  private show(wanted?: Branch): void {
    const [{ game }, ply] = [this, this.moves.index];
    const line = game && linesAt(game, ply).find(({ name }) => name === wanted?.name);
    const index = Math.max(
      line?.start ? -1 : 0,
      Math.min(Math.trunc(wanted?.index ?? 0), (line?.steps.length ?? 1) - 1),
    );
    this.branch = line && { name: line.name, index };
    this.place = `game=${game?.number}&ply=${ply}${line ? `&line=${line.name}&step=${index + 1}` : ""}`;
    history.replaceState(null, "", `#${this.prefix}${this.place}`);
  }

  /** Goes a move on or back along the line that is shown, if there is one. */
  private stepInLine(distance: number): boolean {
    const { branch } = this;
    if (!branch) return false;
    const [index, first] = [branch.index + distance, branch.name === "better" ? -1 : 0];
    this.show(index < first ? undefined : { ...branch, index });
    return true;
  }

  /** Goes to the next error of the chosen player, or of either if none is chosen. */
  private showNextError(): void {
    const [{ game }, ply] = [this, this.moves.index];
    const all = game ? errorsOf(game) : [];
    const own = all.filter(({ step }) => game?.players[moverOf(step)].is_chosen);
    const indices = (own.length ? own : all).map(({ index }) => index);
    this.moves.go(indices.find((index) => index > ply) ?? indices[0] ?? ply);
  }

  private scroll(): void {
    if (this.games[1] && this.report) document.querySelector(".viewer")?.scrollIntoView();
    else scrollTo(0, 0);
  }

  /** Goes to a move in a way that the browser's Back undoes. */
  private readonly jump = (game: number, ply: number): void => {
    history.pushState(null, "", `#${this.prefix}game=${game}&ply=${ply}`);
    this.follow();
    this.scroll();
  };
}

const isBlacks = ({ players }: Game): boolean => !players[0].is_chosen && players[1].is_chosen;
