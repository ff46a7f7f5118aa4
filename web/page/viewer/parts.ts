// The viewer's parts, each a function of what it shows.

import type { Game, Report, ReportRow, Step } from "../../engine/review-types.ts";
import { type Child, after, button, div, h } from "../ui/dom.ts";
import { inRun, prose } from "../ui/moves.ts";
import {
  type Branch,
  type Line,
  clockOf,
  errorsOf,
  isolated,
  linesAt,
  marked,
  moverOf,
  titleOf,
  verdictOn,
} from "./game.ts";

const CHART = { width: 600, height: 120 };
/** The chance that stands in for that of a player without a rating. */
const UNKNOWN_CHANCE = 0.3;
/** A row of the report shows so many links, and the rest on a click. */
const SHOWN_LINKS = 5;

export function heading(game: Game): Child {
  const facts = [game.tags.Date, game.opening?.name, game.tags.Event, game.tags.Site].flatMap((text) => text ?? []);
  const about = facts.map(isolated).join(" · ");
  return div("heading", h("h2", {}, titleOf(game)), h("p", { class: "faint", title: about }, about));
}

export function player(game: Game, ply: number, side: number, place: string): Child {
  const { name, rating, summary } = game.players[side];
  const facts = h("span", { class: "faint", title: summary }, clockOf(game, ply, side) + summary);
  return h(
    "p",
    { class: `player ${place}` },
    h("b", {}, isolated(name), rating && ` (${isolated(rating)})`),
    " ",
    facts,
  );
}

/** White's expected score, move by move. */
export function chart(game: Game, ply: number, go: (ply: number) => void): Child {
  const { width, height } = CHART;
  const x = (index: number): number => (width * index) / Math.max(game.plies.length - 1, 1);
  const y = (index: number): number => 4 + (height - 8) * (1 - game.plies[index].white / 100);
  const points = game.plies.map((_, index) => `${x(index)},${y(index)}`);
  const onClick = ({ currentTarget, clientX }: MouseEvent): void => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    go(Math.round(((clientX - left) / width) * (game.plies.length - 1)));
  };
  const label = "White's expected score, move by move";
  return h(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label, onClick },
    h("polygon", { points: `0,${height} ${points.join(" ")} ${width},${height}` }),
    h("line", { x2: width, y1: height / 2, y2: height / 2 }),
    h("line", { class: "cursor", x1: x(ply), x2: x(ply), y2: height }),
    errorsOf(game).map(({ index, error }) =>
      h("circle", { cx: x(index), cy: y(index), r: error.is_turning_point ? 8 : 4.5, class: error.grade }),
    ),
  );
}

/** A move of a line may lie beyond the card's edge. */
const reveal = after((link) => {
  const pane = link.closest(".words") ?? link.parentElement;
  const [inner, outer] = [link.getBoundingClientRect(), pane?.getBoundingClientRect()];
  if (outer) pane?.scrollBy(inner.right - outer.right, inner.bottom - outer.bottom);
});

/** The card on a move. Only its words scroll, so the review's own lines are always in view. */
export function card(game: Game, ply: number, shown: Step, branch: Branch | undefined, go: (to?: Branch) => void) {
  const [step, lines] = [game.plies[ply], linesAt(game, ply)];
  const row = ({ name, label, steps, start, depth = 0 }: Line): Child => {
    const link = (text: string, index: number): Child => {
      const current = branch?.name === name && branch.index === index && { "aria-current": true, ref: reveal };
      return button(text, () => go({ name, index }), { name: `${name} ${index}`, ...current });
    };
    const moves = steps.map((step, index) => link(index ? inRun(marked(step)) : marked(step), index));
    const attributes = { key: `${ply} ${name}`, class: `line ${name}`, style: `margin-left: ${Math.min(depth, 6)}em` };
    return h("p", attributes, start ? link(label, -1) : h("span", {}, label), moves);
  };
  const words = h(
    "div",
    // The key makes a new card start at its top.
    { class: "words", key: step },
    h("span", { class: "score faint" }, (lines.find(({ name }) => name === branch?.name) ?? step).score),
    h("b", {}, `${marked(step)} ${verdictOn(step)}${step.error?.is_turning_point ? ", a turning point" : ""}`),
    branch && button("Back to the game", () => go(), { class: "leave" }),
    h("p", {}, step.error?.text ?? step.praise),
    h("p", { class: "faint", dir: "auto" }, prose(shown.comments)),
    lines.filter(({ score }) => score === undefined).map(row),
  );
  const own = lines.filter(({ score }) => score !== undefined).map(row);
  return h("div", { class: `now ${verdictOn(step)}`, "aria-live": "polite" }, words, own);
}

/** One side's errors: first those that cost most, and that most people avoid. */
export function errorList(game: Game, side: number, go: (ply: number) => void): Child {
  const own = errorsOf(game).filter(({ step }) => moverOf(step) === side);
  const weight = ({ error }: (typeof own)[0]): number => error.cost * (error.chance ?? UNKNOWN_CHANCE);
  const cards = own
    .sort((first, second) => weight(second) - weight(first))
    .map(({ step, index, error }) => {
      const move = h("b", {}, `${marked(step)} ${error.is_turning_point ? "A turning point. " : ""}`);
      return button([move, error.text], () => go(index), { name: `error ${index}`, class: error.grade });
    });
  const heading = h("h3", {}, `Errors of ${isolated(game.players[side].name)}`);
  return h("div", {}, heading, cards.length ? cards : "The review found none.");
}

export function report(
  { player, sections }: Report,
  go: (game: number, ply: number) => void,
  train?: (row: ReportRow) => Child,
): Child {
  const row = (shown: ReportRow): Child => {
    // A stored report may be from before rows named their games.
    const { text, positions, games = [] } = shown;
    const places = positions.length ? positions : games.map((game) => ({ game, ply: 0, move: "" }));
    const links = places.map(({ game, ply, move }) =>
      button(`${move && `${move} in `}game ${game}`, () => go(game, ply)),
    );
    const rest = links.splice(SHOWN_LINKS);
    const more = rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} more`), ...rest);
    return h("div", {}, text, train?.(shown), ...links, more);
  };
  const parts = sections.map(({ title, rows }) => [h("h3", {}, title), rows.map(row)]);
  return h("section", { class: "report card" }, h("h2", {}, `Report on ${isolated(player)}`), parts);
}
