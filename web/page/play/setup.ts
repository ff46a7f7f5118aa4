// The form for a new game. The core reads its fields, and says what is wrong with one.

import type { Choices, LevelRange } from "../core/protocol.ts";
import { letters, recall, remember } from "../store/memory.ts";
import { openDialog } from "../ui/dialog.ts";
import { type Child, type Choice, div, field, h, input, select } from "../ui/dom.ts";

const CLOCKS = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+20"];
const OTHER = "other";
const ODDS: Choice[] = [["", "Nothing"], "Pawn", "Knight", "Bishop", "Rook", "Queen"];
const LETTERS = Object.entries({ en: "English", no: "Norwegian", de: "German" });
const FIRST: Choices = { side: "white", level: "", clock: "", odds: "", start: "usual", number: "", fen: "" };

type Values = Choices & { preset: string; letters: string };

const saved = (): Partial<Choices> | undefined => recall("setup");

/** The last game's setup, or else that of a first game. */
export const lastSetup = ({ level }: LevelRange): Choices => ({ ...FIRST, level: `${level}`, ...saved() });

/** A level that is chosen during a game holds for the next one too. */
export const rememberLevel = (level: number): void => remember("setup", { ...saved(), level: `${level}` });

function fields({ levels: [min, max] }: LevelRange, values: Values): Child[] {
  const text = (name: keyof Values, placeholder: string): Child => input(name, { placeholder, value: values[name] });
  const choices = (name: keyof Values, legend: string, labels: Record<string, string>): Child => {
    const choice = ([value, label]: string[]): Child =>
      h("label", {}, input(name, { type: "radio", value, checked: value === values[name] }), h("span", {}, label));
    return h("fieldset", { class: "choices" }, h("legend", {}, legend), Object.entries(labels).map(choice));
  };
  const level = input("level", { type: "range", min, max, step: 50, value: values.level });
  return [
    field(["Level ", h("output", {}, values.level), ", as a rating on Lichess"], level),
    choices("side", "Your side", { white: "White", random: "Random", black: "Black" }),
    choices("start", "Start", { usual: "Chess", chess960: "Chess960", fen: "From a FEN" }),
    values.start === "chess960" && field("Position number", text("number", "0 to 959, or empty for a random one")),
    values.start === "fen" && field("FEN", text("fen", "Paste a position")),
    div(
      "pair",
      field("Clock", select("preset", [["", "None"], ...CLOCKS, [OTHER, "Other…"]], values.preset)),
      values.preset === OTHER && field("Minutes + seconds a move", text("clock", "20+10")),
      values.start !== "fen" && field("Odds: Rokade lacks", select("odds", ODDS, values.odds)),
      field("Piece letters", select("letters", LETTERS, values.letters)),
    ),
  ];
}

export function askForSetup(
  range: LevelRange,
  wanted: Partial<Choices>,
  start: (setup: Choices) => Promise<void>,
  afterwards: () => void,
): void {
  const submit = async ({ preset, letters: chosen, ...rest }: Values): Promise<void> => {
    if (preset === OTHER && !rest.clock.trim()) throw new Error("Type a clock such as 20+10, or choose None.");
    const setup = { ...rest, clock: preset === OTHER ? rest.clock : preset };
    remember("letters", chosen);
    await start(setup);
    remember("setup", setup);
  };
  const last = { ...lastSetup(range), ...wanted };
  const values = { ...last, preset: ["", ...CLOCKS].includes(last.clock) ? last.clock : OTHER, letters: letters() };
  openDialog({ title: "New game", verb: "Start", values, fields: () => fields(range, values), submit, afterwards });
}
