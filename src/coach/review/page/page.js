// The viewer of reviews, both in the file of `review --html` and within rokade.html.
// Texts from the file reach the page only as text nodes, never as markup.

/**
 * The parts of docs/review-json.md that the page uses.
 * @typedef {{move: string, squares: string[], check: ?string, fen: string, glyphs?: string[],
 *   comments?: string[]}} Step
 * @typedef {{grade: string, mark: string, text: string, cost: number, chance: ?number,
 *   is_turning_point: boolean, better_score: string, better: Step[], refutation: Step[]}} Fault
 * @typedef {Step & {score: string, white: number, clock: ?number, error: ?Fault, praise: ?string,
 *   variations: {depth: number, steps: Step[]}[]}} Ply
 * @typedef {{name: string, rating: ?string, summary: string, is_chosen: boolean}} Player
 * @typedef {{number: number, players: Player[], tags: Record<string, string>, result: string,
 *   opening: ?{eco: ?string, name: string}, plies: Ply[]}} Game
 * @typedef {{text: string, positions: {game: number, ply: number, move: string}[],
 *   games?: number[]}} Row
 * @typedef {{player: string, sections: {title: string, rows: Row[]}[]}} PlayerReport
 *
 * A line that leaves the game. `start` is the position before its first move, if that can be shown.
 * @typedef {{name: string, label: string, steps: Step[], start?: Step, score?: string,
 *   depth?: number}} Line
 *
 * A line's name and one of its moves, or -1 for its start.
 * @typedef {{name: string, index: number}} Place
 *
 * What the viewer is set in. `prefix` starts each of its addresses. A host that has `draw` fills
 * the slots of body.html itself.
 * @typedef {{step: Step, kind: "better" | "refutation"}} Arrow
 * @typedef {{game: Game, ply: number, step: Step, arrows: Arrow[], flipped: boolean}} Scene
 * @typedef {{root: Document | ShadowRoot, prefix: string, draw?: (scene: Scene) => void}} Host
 * @typedef {Record<string, string | number | boolean | undefined | (() => void)>} Attributes
 */

const SQUARE = 100;
/** The pixels that a jump to a move leaves above the game. */
const MARGIN = 8;
const CHART = { width: 600, height: 120 };
/** The chance that stands in for that of a player without a rating. */
const UNKNOWN_CHANCE = 0.3;
/** A row of the report shows so many links, and the rest on a click. */
const SHOWN_LINKS = 5;

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (host.root.getElementById(id));
const chooser = () => /** @type {HTMLSelectElement} */ ($("games"));

/** @type {Host} */
let host;
/** The JSON of each game. @type {string[]} */
let sources = [];
/** @type {Game} */
let game;
let ply = 0;
let flipped = false;
/** @type {Place | undefined} */
let branch;

/** @param {Element} node @param {Attributes} attributes @param {(Node | string)[]} children */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener("click", value);
    else if (value) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => Element} */
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
/** @type {typeof html} */
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS($("board").namespaceURI, tag), attributes, children);

/** A text from the file, whose direction cannot turn its neighbours round.
 * @param {string} text */
const isolated = (text) => `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;

/** The top left corner of a square such as "e4". @param {string} square */
function corner(square) {
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
  return { x: SQUARE * (flipped ? 7 - file : file), y: SQUARE * (flipped ? rank : 7 - rank) };
}

/** @param {string} square @param {string} kind */
const tile = (square, kind) =>
  svg("rect", { ...corner(square), width: SQUARE, height: SQUARE, class: kind });

/** The arrow of a move, if there is one. In Chess960 a king may castle without moving.
 * @param {Step | undefined} step @param {Arrow["kind"]} kind @returns {Arrow[]} */
const arrow = (step, kind) => (step && step.squares[0] !== step.squares[1] ? [{ step, kind }] : []);

/** @param {Arrow} arrow */
function arrowPath({ step, kind }) {
  const [from, to] = step.squares.map(corner);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: `arrow ${kind}`,
    "data-move": step.squares.join(""),
    d: `M22 -8H${length - 42}v-16L${length - 6} 0L${length - 42} 24v-16H22z`,
    transform: `translate(${from.x + SQUARE / 2} ${from.y + SQUARE / 2}) rotate(${angle})`,
  });
}

/** @param {Scene} scene */
function drawBoard({ step, arrows }) {
  const ranks = step.fen.split(" ")[0].replace(/\d/g, (count) => ".".repeat(Number(count)));
  /** @type {Element[][]} */
  const [tiles, labels, pieces] = [[], [], []];
  [...ranks.replaceAll("/", "")].forEach((letter, index) => {
    const square = "abcdefgh"[index % 8] + (8 - (index >> 3));
    const { x, y } = corner(square);
    const kind = letter.toLowerCase();
    tiles.push(tile(square, (index + (index >> 3)) % 2 ? "dark" : "light"));
    if (x === 0) labels.push(svg("text", { x: 4, y: y + 20 }, square[1]));
    if (y === 7 * SQUARE) labels.push(svg("text", { x: x + 85, y: y + 94 }, square[0]));
    if (letter === ".") return;
    pieces.push(svg("use", { href: `#${kind}`, x, y, class: kind === letter ? "black" : "white" }));
  });
  tiles.push(...step.squares.map((square) => tile(square, "moved")));
  if (step.check) tiles.push(tile(step.check, "check"));
  $("board").replaceChildren(...tiles, ...labels, ...pieces, ...arrows.map(arrowPath));
  $("board").setAttribute("aria-label", `The position ${step.fen}`);
}

/** @param {number} index */
const chartX = (index) => (CHART.width * index) / Math.max(game.plies.length - 1, 1);
/** @param {Ply} step */
const chartY = (step) => 4 + (CHART.height - 8) * (1 - step.white / 100);

function drawChart() {
  const { width, height } = CHART;
  const points = game.plies.map((step, index) => `${chartX(index)},${chartY(step)}`);
  const dots = errors().map(({ step, index, error }) => {
    const r = error.is_turning_point ? 8 : 4.5;
    return svg("circle", { cx: chartX(index), cy: chartY(step), r, class: error.grade });
  });
  $("chart").replaceChildren(
    svg("polygon", { points: `0,${height} ${points.join(" ")} ${width},${height}` }),
    svg("line", { x2: width, y1: height / 2, y2: height / 2 }),
    svg("line", { id: "cursor", y2: height }),
    ...dots,
  );
}

const errors = () =>
  game.plies.flatMap((step, index) => (step.error ? [{ step, index, error: step.error }] : []));
/** The side that has just moved: 0 for White. @param {Step} step */
const moverOf = (step) => Number(step.fen.split(" ")[1] === "w");

/** A move with the review's mark, and then the file's. @param {Step & Partial<Ply>} step */
function marked(step) {
  const own = step.error?.mark ?? (step.praise ? "!" : "");
  const others = (step.glyphs ?? []).filter((glyph) => glyph !== own);
  const joined = !own && /^[!?]/.test(others[0] ?? "") ? others.shift() : own;
  return [step.move + joined, ...others].join(" ");
}

/** In a run of moves, only the first of Black's keeps its number.
 * @param {Step} step @param {number} index */
const inRun = (step, index) => (index ? marked(step).replace(/^\d+\.\.\. /, "") : marked(step));

/** The lines that leave the game at the current move. @returns {Line[]} */
function lines() {
  const [before, step] = [game.plies[ply - 1], game.plies[ply]];
  /** @type {Line[]} */
  const all = step.variations.map(({ depth, steps }, index) => {
    return { name: `variation${index + 1}`, label: "In the file:", steps, depth };
  });
  if (step.error) {
    const { refutation, better, better_score: score } = step.error;
    all.unshift(
      { name: "refutation", label: "Reply:", steps: refutation, score: step.score },
      { name: "better", label: "Better:", steps: better, start: before, score },
    );
  }
  return all.filter((line) => line.steps.length);
}

/** @param {Line} line */
function lineButtons({ name, label, steps, start, depth = 0 }) {
  /** @param {string} text @param {number} index */
  const button = (text, index) => {
    const isCurrent = branch?.name === name && branch.index === index;
    const onclick = () => show(ply, { name, index });
    return html("button", { onclick, "aria-current": isCurrent }, text);
  };
  return html(
    "p",
    { class: `line ${name}`, style: `margin-left: ${Math.min(depth, 6)}em` },
    start ? button(label, -1) : html("span", {}, label),
    ...steps.map((step, index) => button(inRun(step, index), index)),
  );
}

/** @param {Step} shown @param {Line | undefined} line */
function drawNotes(shown, line) {
  const step = game.plies[ply];
  // Commands such as [%clk 0:03:00] are meant for programs.
  const comments = (shown.comments ?? []).map((text) => text.replace(/\[%[^[\]]*\]/g, ""));
  const verdict = step.error?.grade ?? (step.praise ? "Good" : "");
  const turn = step.error?.is_turning_point ? ", a turning point" : "";
  const leave = html("button", { id: "leave", onclick: () => show(ply) }, "Back to the game");
  $("now").className = verdict;
  const isOwn = (/** @type {Line} */ { score }) => score !== undefined;
  const words = html(
    "div",
    { id: "words" },
    html("span", { class: "score" }, (line ?? step).score ?? ""),
    html("b", {}, `${marked(step)} ${verdict}${turn}`),
    ...(line ? [leave] : []),
    html("p", {}, step.error?.text ?? step.praise ?? ""),
    ...comments.map((text) => html("p", { class: "comment", dir: "auto" }, text)),
    ...lines().filter((other) => !isOwn(other)).map(lineButtons),
  );
  $("now").replaceChildren(words, ...lines().filter(isOwn).map(lineButtons));
  const current = $("now").querySelector("[aria-current]");
  if (!current?.parentElement) return;
  // The card is drawn anew for each move of a line, which may lie beyond its edge.
  const [inner, outer] = [current, current.parentElement].map((node) => node.getBoundingClientRect());
  current.parentElement.scrollLeft = inner.right - outer.right;
  if (words.contains(current)) words.scrollTop = inner.bottom - words.getBoundingClientRect().bottom;
}

/** What a side's clock showed last. @param {number} side */
function clockOf(side) {
  const seconds = game.plies.slice(1, ply + 1).findLast((step) => moverOf(step) === side)?.clock;
  if (typeof seconds !== "number") return "";
  const time = new Date(1000 * seconds).toISOString().slice(14, 19);
  return `${seconds < 3600 ? time.replace(/^0/, "") : `${Math.floor(seconds / 3600)}:${time}`} · `;
}

function drawPlayers() {
  game.players.forEach(({ name, rating, summary }, side) => {
    $(flipped === Boolean(side) ? "near" : "far").replaceChildren(
      html("b", {}, isolated(name) + (rating ? ` (${isolated(rating)}) ` : " ")),
      html("span", { title: summary }, clockOf(side) + summary),
    );
  });
}

function markCurrentMove() {
  const list = $("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = list.children[ply - 1];
  if (button instanceof HTMLElement) {
    button.setAttribute("aria-current", "true");
    // A move that can be seen may have been clicked, and must stay under the pointer.
    const top = button.offsetTop - list.scrollTop;
    const isHidden = top + button.offsetHeight <= 1 || top >= list.clientHeight - 1;
    if (isHidden) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  }
  for (const end of ["x1", "x2"]) $("cursor").setAttribute(end, String(chartX(ply)));
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(Math.trunc(value) || 0, most));

/** Shows a move of the game, or of a line that leaves it there. Each arrow is a move of the
 * position that is shown.
 * @param {number} index @param {Place} [wanted] */
function show(index, wanted) {
  ply = clamp(index, 0, game.plies.length - 1);
  const line = lines().find(({ name }) => name === wanted?.name);
  const at = line ? clamp(wanted?.index ?? 0, line.start ? -1 : 0, line.steps.length - 1) : 0;
  branch = line && { name: line.name, index: at };
  const shown = line?.steps[at] ?? line?.start ?? game.plies[ply];
  const arrows = line
    ? arrow(at < 0 ? line.steps[0] : undefined, "better")
    : [
        ...arrow(game.plies[ply].error?.refutation[0], "refutation"),
        ...arrow(game.plies[ply + 1]?.error?.better[0], "better"),
      ];
  (host.draw ?? drawBoard)({ game, ply, step: shown, arrows, flipped });
  drawPlayers();
  drawNotes(shown, line);
  markCurrentMove();
  const inLine = line ? `&line=${line.name}&step=${at + 1}` : "";
  history.replaceState(null, "", `#${host.prefix}game=${game.number}&ply=${ply}${inLine}`);
}

/** Goes a move on or back: along the line that is shown, or else along the game.
 * @param {number} distance */
function walk(distance) {
  if (!branch) return show(ply + distance);
  const [index, first] = [branch.index + distance, branch.name === "better" ? -1 : 0];
  show(ply, index < first ? undefined : { ...branch, index });
}

/** Goes to the next error of the chosen player, or of either if none is chosen. */
function showNextError() {
  const own = errors().filter(({ step }) => game.players[moverOf(step)].is_chosen);
  const indices = (own.length ? own : errors()).map(({ index }) => index);
  show(indices.find((index) => index > ply) ?? indices[0] ?? ply);
}

/** Goes to a move in a way that the browser's Back undoes.
 * @param {number} number @param {number} index */
function jump(number, index) {
  history.pushState(null, "", `#${host.prefix}game=${number}&ply=${index}`);
  followAddress();
  window.scrollBy(0, $("layout").getBoundingClientRect().top - MARGIN);
}

/** One side's errors: first those that cost most, and that most people avoid.
 * @param {number} side */
function errorList(side) {
  /** @param {{error: Fault}} entry */
  const weight = ({ error }) => error.cost * (error.chance ?? UNKNOWN_CHANCE);
  const own = errors().filter(({ step }) => moverOf(step) === side);
  const buttons = own
    .sort((first, second) => weight(second) - weight(first))
    .map(({ step, index, error }) => {
      const heading = `${marked(step)} ${error.is_turning_point ? "A turning point. " : ""}`;
      const onclick = () => jump(game.number, index);
      return html("button", { onclick, class: error.grade }, html("b", {}, heading), error.text);
    });
  const heading = html("h2", {}, `Errors of ${isolated(game.players[side].name)}`);
  return html("div", {}, heading, ...(buttons.length ? buttons : ["The review found none."]));
}

/** @param {Game} game */
const titleOf = ({ players, result }) =>
  `${isolated(players[0].name)} – ${isolated(players[1].name)}, ${result}`;
/** @param {string} source @returns {Game} */
const parse = (source) => JSON.parse(source);

/** @param {number} position The game's place in the list. */
function openGame(position) {
  game = parse(sources[position]);
  const { players, tags, opening, plies } = game;
  flipped = !players[0].is_chosen && players[1].is_chosen;
  $("title").textContent = titleOf(game);
  const about = [tags.Date, opening?.name, tags.Event, tags.Site].flatMap((text) => text ?? []);
  $("about").textContent = $("about").title = about.map(isolated).join(" · ");
  const buttons = plies.slice(1).map((step, index) => {
    const kind = step.error?.grade ?? (step.praise ? "Good" : "");
    const text = inRun(step, index) + (step.variations.length ? " (…)" : "");
    return html("button", { onclick: () => show(index + 1), class: kind }, text);
  });
  $("moves").replaceChildren(...buttons);
  $("errors").replaceChildren(...(flipped ? [1, 0] : [0, 1]).map(errorList));
  drawChart();
}

/** Shows the game and the move that the address names. */
export function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const options = [...chooser().options];
  const position = Math.max(0, options.findIndex(({ value }) => value === address.get("game")));
  chooser().selectedIndex = position;
  if (String(game?.number) !== chooser().value) openGame(position);
  document.title = titleOf(game);
  const line = { name: address.get("line") ?? "", index: Number(address.get("step")) - 1 };
  show(Number(address.get("ply")), line);
  // An address that names a move is about that move, and not about the report above it.
  const { top } = $("layout").getBoundingClientRect();
  if (Number(address.get("ply")) && $("report").nextElementSibling === $("layout")) window.scrollBy(0, top - MARGIN);
}

/** @param {PlayerReport} report */
function drawReport({ player, sections }) {
  /** @param {Row} row */
  const paragraph = ({ text, positions, games = [] }) => {
    const places = positions.length ? positions : games.map((game) => ({ game, ply: 0, move: "" }));
    const links = places.map(({ game, ply, move }) =>
      html("button", { onclick: () => jump(game, ply) }, `${move && `${move} in `}game ${game}`),
    );
    const rest = links.splice(SHOWN_LINKS);
    const more = html("details", {}, html("summary", {}, `${rest.length} more`), ...rest);
    return html("div", {}, text, ...links, ...(rest.length ? [more] : []));
  };
  $("report").replaceChildren(
    html("h2", {}, `Report on ${isolated(player)}`),
    ...sections.flatMap(({ title, rows }) => [html("h3", {}, title), ...rows.map(paragraph)]),
  );
}

function flip() {
  flipped = !flipped;
  show(ply, branch);
}

/** Each action's button, if it has one, and its key. @type {[string, string, () => void][]} */
const ACTIONS = [
  ["first", "Home", () => show(0)],
  ["back", "ArrowLeft", () => walk(-1)],
  ["forward", "ArrowRight", () => walk(1)],
  ["last", "End", () => show(game.plies.length)],
  ["next-error", "n", showNextError],
  ["flip", "f", flip],
  ["", "Escape", () => show(ply)],
];

/** @param {KeyboardEvent} event */
export function handleKey(event) {
  const action = ACTIONS.find(([, key]) => key.toLowerCase() === event.key.toLowerCase());
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action[2]();
}

/** @param {string} source */
function gameOption(source) {
  const entry = parse(source);
  const date = entry.tags.Date ? `, ${isolated(entry.tags.Date)}` : "";
  return html("option", { value: entry.number }, `${entry.number}. ${titleOf(entry)}${date}`);
}

/** Puts a review, as JSON, in the place of any earlier one. `followAddress` then shows a move.
 * @param {Host} where @param {string[]} games @param {string | undefined} report */
export function setReview(where, games, report) {
  [host, sources] = [where, games];
  for (const [id, , action] of ACTIONS) if (id) $(id).onclick = action;
  $("chart").onclick = (event) => {
    const { left, width } = $("chart").getBoundingClientRect();
    show(Math.round(((event.clientX - left) / width) * (game.plies.length - 1)));
  };
  chooser().replaceChildren(...sources.map(gameOption));
  chooser().hidden = sources.length < 2;
  chooser().onchange = () => jump(Number(chooser().value), 0);
  $("report").replaceChildren();
  if (report) drawReport(JSON.parse(report));
  // The report is the point of a review of several games.
  $("layout")[sources.length > 1 ? "before" : "after"]($("report"));
  openGame(0);
}

/** @param {string} kind */
const embedded = (kind) =>
  [...document.querySelectorAll(`script.${kind}`)].map((source) => source.textContent ?? "");

if (document.querySelector("script.game")) {
  setReview({ root: document, prefix: "" }, embedded("game"), embedded("report")[0]);
  document.onkeydown = handleKey;
  window.onhashchange = followAddress;
  followAddress();
}
