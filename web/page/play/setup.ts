// The form for a new game. The core reads its fields, and says what is wrong with one.

import type { LevelRange, Choices } from "../core/protocol.ts";
import { letters, recall, remember } from "../store/memory.ts";
import { openDialog } from "../ui/dialog.ts";
import { field, h, select } from "../ui/dom.ts";

const CLOCKS = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+20"];
const ODDS = ["Pawn", "Knight", "Bishop", "Rook", "Queen"];
const OTHER = "other";

/** The last game's setup, or else that of a first game. */
export function lastSetup({ level }: LevelRange): Choices {
  const first: Choices = {
    side: "white",
    level: String(level),
    clock: "",
    odds: "",
    start: "usual",
    number: "",
    fen: "",
  };
  return { ...first, ...recall<Choices>("setup") };
}

function choices(name: string, legend: string, options: [string, string][]): HTMLElement {
  const choice = ([value, label]: [string, string]): HTMLElement =>
    h("label", {}, h("input", { type: "radio", name, value }), h("span", {}, label));
  return h("fieldset", { class: "choices" }, h("legend", {}, legend), ...options.map(choice));
}

function fields({ levels: [min, max] }: LevelRange): HTMLElement[] {
  const text = (name: string, placeholder: string): HTMLElement =>
    h("input", { name, placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const named = (names: string[]): [string, string][] => names.map((name) => [name, name]);
  const level = h("input", { type: "range", name: "level", min, max, step: 50 });
  return [
    h("label", { class: "field" }, h("span", {}, "Level ", h("output"), ", as a rating on Lichess"), level),
    choices("side", "Your side", [
      ["white", "White"],
      ["random", "Random"],
      ["black", "Black"],
    ]),
    choices("start", "Start", [
      ["usual", "Chess"],
      ["chess960", "Chess960"],
      ["fen", "From a FEN"],
    ]),
    field("Position number", text("number", "0 to 959, or empty for a random one")),
    field("FEN", text("fen", "Paste a position")),
    h(
      "div",
      { class: "pair" },
      field("Clock", select("preset", [["", "None"], ...named(CLOCKS), [OTHER, "Other…"]])),
      field("Minutes + seconds a move", text("clock", "20+10")),
      field("Odds: Rokade lacks", select("odds", [["", "Nothing"], ...named(ODDS)])),
      field(
        "Piece letters",
        select("letters", [
          ["en", "English"],
          ["no", "Norwegian"],
          ["de", "German"],
        ]),
      ),
    ),
  ];
}

/** A level that is chosen during a game holds for the next one too. */
export const rememberLevel = (level: number): void =>
  remember("setup", { ...recall<Choices>("setup"), level: `${level}` });

export function askForSetup(
  range: LevelRange,
  wanted: Partial<Choices>,
  start: (setup: Choices) => Promise<void>,
  afterwards: () => void,
): void {
  const submit = async ({ preset = "", letters: chosen, ...rest }: Record<string, string>): Promise<void> => {
    if (preset === OTHER && !rest.clock?.trim()) throw new Error("Type a clock such as 20+10, or choose None.");
    const setup = { ...(rest as Choices), clock: preset === OTHER ? (rest.clock ?? "") : preset };
    remember("letters", chosen);
    await start(setup);
    remember("setup", setup);
  };
  const form = openDialog("New game", fields(range), "Start", submit, afterwards);
  const control = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
  const setup = { ...lastSetup(range), ...wanted };
  const preset = !setup.clock || CLOCKS.includes(setup.clock) ? setup.clock : OTHER;
  for (const [name, value] of Object.entries({ ...setup, preset, letters: letters() })) control(name).value = value;
  const update = (): void => {
    const array = control("start").value;
    const shown = {
      number: array === "chess960",
      fen: array === "fen",
      odds: array !== "fen",
      clock: control("preset").value === OTHER,
    };
    for (const [name, isShown] of Object.entries(shown))
      control(name).closest("label")?.toggleAttribute("hidden", !isShown);
    form.querySelector("output")?.replaceChildren(control("level").value);
  };
  form.oninput = update;
  update();
}
