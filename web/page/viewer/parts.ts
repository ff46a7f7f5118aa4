// The viewer's parts, each a function of what it shows.

import type { Game, Report, Step } from "../../engine/review-types.ts";
import { type Child, button, h } from "../ui/dom.ts";
import { svg } from "../ui/icons.ts";
import { inRun, prose } from "../ui/moves.ts";
import { type Branch, type Line, errorsOf, isolated, linesAt, marked, moverOf, verdictOn } from "./game.ts";

const CHART = { width: 600, height: 120 };
/** The chance that stands in for that of a player without a rating. */
const UNKNOWN_CHANCE = 0.3;
/** A row of the report shows so many links, and the rest on a click. */
const SHOWN_LINKS = 5;

/** White's expected score, move by move. */
export function chart(game: Game, ply: number): SVGElement {
  const { width, height } = CHART;
  const x = (index: number): number => (width * index) / Math.max(game.plies.length - 1, 1);
  const y = (index: number): number => 4 + (height - 8) * (1 - game.plies[index].white / 100);
  const points = game.plies.map((_, index) => `${x(index)},${y(index)}`);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "White's expected score, move by move" },
    svg("polygon", { points: `0,${height} ${points.join(" ")} ${width},${height}` }),
    svg("line", { x2: width, y1: height / 2, y2: height / 2 }),
    svg("line", { class: "cursor", x1: x(ply), x2: x(ply), y2: height }),
    ...errorsOf(game).map(({ index, error }) =>
      svg("circle", { cx: x(index), cy: y(index), r: error.is_turning_point ? 8 : 4.5, class: error.grade }),
    ),
  );
}

/** The card on a move. Only its words scroll, so the review's own lines are always in view. */
export function notes(
  game: Game,
  ply: number,
  shown: Step,
  branch: Branch | undefined,
  go: (to?: Branch) => void,
): Child[] {
  const [step, lines] = [game.plies[ply], linesAt(game, ply)];
  const row = ({ name, label, steps, start, depth = 0 }: Line): HTMLElement => {
    const link = (text: string, index: number): HTMLElement =>
      button(text, () => go({ name, index }), {
        name: `${name} ${index}`,
        "aria-current": branch?.name === name && branch.index === index,
      });
    return h(
      "p",
      { class: `line ${name}`, style: `margin-left: ${Math.min(depth, 6)}em` },
      start ? link(label, -1) : h("span", {}, label),
      ...steps.map((step, index) => link(index ? inRun(marked(step)) : marked(step), index)),
    );
  };
  const words = h(
    "div",
    { class: "words" },
    h("span", { class: "score faint" }, (lines.find(({ name }) => name === branch?.name) ?? step).score),
    h("b", {}, `${marked(step)} ${verdictOn(step)}${step.error?.is_turning_point ? ", a turning point" : ""}`),
    branch && button("Back to the game", () => go(), { class: "leave" }),
    h("p", {}, step.error?.text ?? step.praise),
    h("p", { class: "faint", dir: "auto" }, prose(shown.comments)),
    ...lines.filter(({ score }) => score === undefined).map(row),
  );
  return [words, ...lines.filter(({ score }) => score !== undefined).map(row)];
}

/** One side's errors: first those that cost most, and that most people avoid. */
export function errorList(game: Game, side: number, go: (ply: number) => void): HTMLElement {
  const own = errorsOf(game).filter(({ step }) => moverOf(step) === side);
  const weight = ({ error }: (typeof own)[0]): number => error.cost * (error.chance ?? UNKNOWN_CHANCE);
  const cards = own
    .sort((first, second) => weight(second) - weight(first))
    .map(({ step, index, error }) => {
      const card = button(error.text, () => go(index), { name: `error ${index}`, class: error.grade });
      card.prepend(h("b", {}, `${marked(step)} ${error.is_turning_point ? "A turning point. " : ""}`));
      return card;
    });
  const heading = h("h3", {}, `Errors of ${isolated(game.players[side].name)}`);
  return h("div", {}, heading, ...(cards.length ? cards : ["The review found none."]));
}

export function report({ player, sections }: Report, go: (game: number, ply: number) => void): Child[] {
  // A stored report may be from before rows named their games.
  const row = ({ text, positions, games = [] }: Report["sections"][0]["rows"][0]): HTMLElement => {
    const places = positions.length ? positions : games.map((game) => ({ game, ply: 0, move: "" }));
    const links = places.map(({ game, ply, move }) =>
      button(`${move && `${move} in `}game ${game}`, () => go(game, ply)),
    );
    const rest = links.splice(SHOWN_LINKS);
    const more = rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} more`), ...rest);
    return h("div", {}, text, ...links, more);
  };
  return [
    h("h2", {}, `Report on ${isolated(player)}`),
    ...sections.flatMap(({ title, rows }) => [h("h3", {}, title), ...rows.map(row)]),
  ];
}
