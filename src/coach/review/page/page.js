"use strict";
// Texts from the file reach the page only as text nodes, never as markup.

const SQUARE = 100;
const CHART = { width: 600, height: 120 };
const $ = (id) => document.getElementById(id);
const sources = document.querySelectorAll("script.game");

let game;
let ply;
let flipped;
// While a better line or a refutation is shown: its name, and the index of its current move.
let branch;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") node.onclick = value;
    else if (value) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS($("board").namespaceURI, tag), attributes, children);

/** The top left corner of a square such as "e4". */
function corner(square) {
  const [file, rank] = [square.charCodeAt(0) - 97, square[1] - 1];
  return { x: SQUARE * (flipped ? 7 - file : file), y: SQUARE * (flipped ? rank : 7 - rank) };
}

const tile = (square, kind) =>
  svg("rect", { ...corner(square), width: SQUARE, height: SQUARE, class: kind });

function arrow(step, kind) {
  const [from, to] = step.squares.map(corner);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: `arrow ${kind}`,
    d: `M22 -8H${length - 42}v-16L${length - 6} 0L${length - 42} 24v-16H22z`,
    transform: `translate(${from.x + SQUARE / 2} ${from.y + SQUARE / 2}) rotate(${angle})`,
  });
}

function drawBoard(step, arrows) {
  const letters = step.fen.split(" ")[0].replace(/\d/g, (n) => ".".repeat(n)).replace(/\//g, "");
  const [tiles, labels, pieces] = [[], [], []];
  [...letters].forEach((letter, index) => {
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
  $("board").replaceChildren(...tiles, ...labels, ...pieces, ...arrows);
  $("board").setAttribute("aria-label", `The position ${step.fen}`);
}

const chartX = (index) => (CHART.width * index) / Math.max(game.plies.length - 1, 1);
const chartY = (step) => 4 + (CHART.height - 8) * (1 - step.white / 100);

function drawChart() {
  const { width, height } = CHART;
  const points = game.plies.map((step, index) => `${chartX(index)},${chartY(step)}`);
  const dot = (step, index) =>
    svg("circle", { cx: chartX(index), cy: chartY(step), r: 4.5, class: step.error.grade });
  $("chart").replaceChildren(
    svg("polygon", { points: `0,${height} ${points.join(" ")} ${width},${height}` }),
    svg("line", { x2: width, y1: height / 2, y2: height / 2 }),
    svg("line", { id: "cursor", y2: height }),
    ...game.plies.flatMap((step, index) => (step.error ? [dot(step, index)] : [])),
  );
}

const marked = (step) => step.move + (step.error?.mark ?? "");
/** In a run of moves, only the first of Black's keeps its number. */
const inRun = (step, isFirst) => (isFirst ? marked(step) : marked(step).replace(/^\d+\.\.\. /, ""));

function lineButtons(name, label) {
  const button = (step, index) => {
    const isCurrent = branch?.name === name && branch.index === index;
    const onclick = () => show(ply, { name, index });
    return html("button", { onclick, "aria-current": isCurrent }, inRun(step, index === 0));
  };
  const buttons = game.plies[ply].error[name].map(button);
  const line = html("p", { class: `line ${name}` }, html("span", {}, label), ...buttons);
  return buttons.length ? [line] : [];
}

function drawNotes(step) {
  // Commands such as [%clk 0:03:00] are meant for programs.
  const comments = step.comments.map((text) => text.replace(/\[%[^\]]*\]/g, ""));
  $("now").className = step.error?.grade ?? "";
  $("now").replaceChildren(
    html("span", { class: "score" }, step.score),
    html("b", {}, `${marked(step)} ${step.error?.grade ?? ""}`),
    html("p", {}, step.error?.text ?? ""),
    ...(step.error ? lineButtons("refutation", "Reply:") : []),
    ...(step.error ? lineButtons("better", "Better:") : []),
    ...comments.map((text) => html("p", { class: "comment" }, text)),
  );
}

function drawPlayers() {
  game.players.forEach(({ name, rating, summary }, side) => {
    $(flipped === Boolean(side) ? "near" : "far").replaceChildren(
      html("b", {}, rating ? `${name} (${rating}) ` : `${name} `),
      html("span", {}, summary),
    );
  });
}

function markCurrentMove() {
  [...$("moves").children].forEach((button, index) => {
    button.removeAttribute("aria-current");
    if (index !== ply - 1) return;
    button.setAttribute("aria-current", true);
    $("moves").scrollTop = button.offsetTop - $("moves").clientHeight / 2;
  });
  for (const end of ["x1", "x2"]) $("cursor").setAttribute(end, chartX(ply));
}

function show(index, line) {
  [ply, branch] = [Math.max(0, Math.min(index, game.plies.length - 1)), line];
  const step = game.plies[ply];
  const arrows = (name) => (step.error?.[name] ?? []).slice(0, 1).map((move) => arrow(move, name));
  if (branch) drawBoard(step.error[branch.name][branch.index], []);
  else drawBoard(step, ["better", "refutation"].flatMap(arrows));
  drawPlayers();
  drawNotes(step);
  markCurrentMove();
}

/** Goes a move on or back: along the line that is shown, or else along the game. */
function walk(distance) {
  if (!branch) return show(ply + distance);
  const index = Math.min(branch.index + distance, game.plies[ply].error[branch.name].length - 1);
  show(ply, index < 0 ? undefined : { ...branch, index });
}

function showNextError() {
  const errors = game.plies.flatMap((step, index) => (step.error ? [index] : []));
  show(errors.find((index) => index > ply) ?? errors[0] ?? ply);
}

function errorButton(step, index) {
  const onclick = () => {
    show(index);
    window.scrollTo(0, 0);
  };
  const heading = html("b", {}, `${marked(step)} `);
  return html("button", { onclick, class: step.error.grade }, heading, step.error.text);
}

const titleOf = ({ players, result }) => `${players[0].name} – ${players[1].name}, ${result}`;

function openGame(number) {
  game = JSON.parse(sources[number].textContent);
  game.plies = game.plies.map(({ step, ...notes }) => ({ ...step, ...notes }));
  flipped = game.flipped;
  $("title").textContent = document.title = titleOf(game);
  $("about").textContent = game.about.join(" · ");
  const moveButton = (step, index) =>
    html("button", { onclick: () => show(index + 1), class: step.error?.grade }, inRun(step, !index));
  $("moves").replaceChildren(...game.plies.slice(1).map(moveButton));
  const errors = game.plies.flatMap((step, index) => (step.error ? [errorButton(step, index)] : []));
  $("errors").replaceChildren(...(errors.length ? errors : ["The review found none."]));
  drawChart();
  show(0);
}

const ACTIONS = [
  ["first", "Home", () => show(0)],
  ["back", "ArrowLeft", () => walk(-1)],
  ["forward", "ArrowRight", () => walk(1)],
  ["last", "End", () => show(Infinity)],
  ["next-error", "n", showNextError],
  ["flip", "f", () => ((flipped = !flipped), show(ply, branch))],
];
for (const [id, , action] of ACTIONS) $(id).onclick = action;

document.onkeydown = (event) => {
  const action = ACTIONS.find(([, key]) => key.toLowerCase() === event.key.toLowerCase());
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action[2]();
};
$("chart").onclick = (event) => {
  const { left, width } = $("chart").getBoundingClientRect();
  show(Math.round(((event.clientX - left) / width) * (game.plies.length - 1)));
};
sources.forEach((source, index) => {
  $("games").append(html("option", {}, `${index + 1}. ${titleOf(JSON.parse(source.textContent))}`));
});
$("games").hidden = sources.length < 2;
$("games").onchange = () => openGame($("games").selectedIndex);
openGame(0);
