// The form for a new game. The core reads its fields, and says what is wrong with one.

import type { Choices, LevelRange, Opponent } from "../core/protocol.ts";
import { letters, recall, remember } from "../store/memory.ts";
import { openDialog } from "../ui/dialog.ts";
import { type Child, type Choice, div, faint, field, h, input, select } from "../ui/dom.ts";

const CLOCKS = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+20"];
const OTHER = "other";
const ODDS: Choice[] = [["", "Nothing"], "Pawn", "Knight", "Bishop", "Rook", "Queen"];
const LETTERS = Object.entries({ en: "English", no: "Norwegian", de: "German" });
const FIRST: Choices = {
  side: "white",
  level: "",
  style: "Normal",
  clock: "",
  odds: "",
  start: "usual",
  number: "",
  fen: "",
  opening: "",
};
/** The level that follows the player's rating. */
export const AUTO = "auto";

/** `opponent` is a name of the cast, or empty for the level and the style of the form. */
type Values = Choices & { opponent: string; preset: string; letters: string };

const saved = (): Partial<Choices> | undefined => recall("setup");

/** The last game's setup, or else that of a first game. */
export const lastSetup = ({ level }: LevelRange): Choices => ({ ...FIRST, level: `${level}`, ...saved() });

/** A level or a style that is chosen during a game holds for the next one too. */
export const rememberChoice = (choice: Partial<Choices>): void => remember("setup", { ...saved(), ...choice });

export const castMember = ({ cast }: LevelRange, level: string, style: string): Opponent | undefined =>
  cast.find((one) => `${one.level ?? AUTO}` === level && one.style === style);

function fields({ levels: [min, max], styles, cast }: LevelRange, values: Values): Child[] {
  const text = (name: keyof Values, placeholder: string): Child => input(name, { placeholder, value: values[name] });
  const choices = (name: keyof Values, legend: string, labels: Record<string, string>): Child => {
    const choice = ([value, label]: string[]): Child =>
      h("label", {}, input(name, { type: "radio", value, checked: value === values[name] }), h("span", {}, label));
    return h("fieldset", { class: "choices" }, h("legend", {}, legend), Object.entries(labels).map(choice));
  };
  const level = input("level", { type: "range", min, max, step: 50, value: values.level });
  const names = cast.map(({ name, level, style }): Choice => [name, `${name}: ${level ?? "your rating"}, ${style}`]);
  const member = cast.find(({ name }) => name === values.opponent);
  return [
    field("Computer opponent", select("opponent", [["", "Choose a level and a style"], ...names], values.opponent)),
    member && faint(member.about),
    !member && field(["Level ", h("output", {}, values.level), ", as a rating on Lichess"], level),
    choices("side", "Your side", { white: "White", random: "Random", black: "Black" }),
    choices("start", "Start", { usual: "Chess", opening: "Opening", chess960: "Chess960", fen: "FEN" }),
    values.start === "opening" && field("Its name, ECO code or moves", text("opening", "Najdorf")),
    values.start === "chess960" && field("Position number", text("number", "0 to 959, or empty for a random one")),
    values.start === "fen" && field("FEN", text("fen", "Paste a position")),
    div(
      "pair",
      !member && field("Style", select("style", styles, values.style)),
      field("Clock", select("preset", [["", "None"], ...CLOCKS, [OTHER, "Other…"]], values.preset)),
      values.preset === OTHER && field("Minutes + seconds a move", text("clock", "20+10")),
      ["usual", "chess960"].includes(values.start) && field("Odds: Rokade lacks", select("odds", ODDS, values.odds)),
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
  const submit = async ({ opponent, preset, letters: chosen, ...rest }: Values): Promise<void> => {
    if (preset === OTHER && !rest.clock.trim()) throw new Error("Type a clock such as 20+10, or choose None.");
    const member = range.cast.find(({ name }) => name === opponent);
    const strength = member && { level: `${member.level ?? AUTO}`, style: member.style };
    const setup = { ...rest, ...strength, clock: preset === OTHER ? rest.clock : preset };
    remember("letters", chosen);
    await start(setup);
    remember("setup", setup);
  };
  const last = { ...lastSetup(range), ...wanted };
  const values = {
    ...last,
    opponent: castMember(range, last.level, last.level === AUTO ? FIRST.style : last.style)?.name ?? "",
    level: last.level === AUTO ? `${range.level}` : last.level,
    preset: ["", ...CLOCKS].includes(last.clock) ? last.clock : OTHER,
    letters: letters(),
  };
  openDialog({ title: "New game", verb: "Start", values, fields: () => fields(range, values), submit, afterwards });
}
