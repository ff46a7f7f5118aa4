// Choosing the games to review, whose they are, and how deep to look.

import type { Survey } from "../core/protocol.ts";
import { Remote, isCancelled } from "../core/remote.ts";
import { withLinkedGame } from "../games/services.ts";
import { recall, remember } from "../store/memory.ts";
import {
  type Child,
  type Choice,
  causeOf,
  counted,
  div,
  field,
  h,
  input,
  redraw,
  select,
  withValue,
} from "../ui/dom.ts";
import { fileButton } from "../ui/files.ts";

/** Each depth, as a share of the usual nodes. */
export const EFFORTS: [string, string][] = [
  ["0.15", "Quick"],
  ["1", "Usual"],
  ["4", "Deep"],
];
/** A large file has too many names to choose from, so only the most frequent are offered. */
const MOST_NAMES = 50;
/** The milliseconds after the last key at which typed text is read. */
const TYPING = 250;
/** No person has this name, which PGN gives to an unknown one. */
const UNCHOSEN = "?";

export const lastEffort = (): number => Number(recall<string>("effort") ?? 1);

export class ReviewForm {
  readonly remote = new Remote();
  cause = "";
  private file: File | string = "";
  private found = "";
  private names: string[] = [];
  private player = "";
  private survey?: Promise<Survey | undefined>;
  private timer?: number;

  constructor(private readonly onOrder: (file: Blob | string, player: string | null) => Promise<void>) {}

  render(): Child {
    const value = typeof this.file === "string" ? this.file : "";
    const text = { value, rows: 8, placeholder: "1. e4 e5 2. Nf3 …", onInput: withValue((text) => this.type(text)) };
    const question: Choice[] = this.player === UNCHOSEN ? [[UNCHOSEN, "Whose game is it?"]] : [];
    const onChange = withValue((name) => ([this.player, this.cause] = [name, ""]));
    const player = select("player", [...question, ["", "Both players"], ...this.names], this.player, { onChange });
    const setEffort = withValue((effort) => remember("effort", effort));
    const effort = select("effort", EFFORTS, String(lastEffort()), { onChange: setEffort });
    const found = h("p", { class: "faint", role: "status" }, this.found);
    return h(
      "form",
      { class: "sheet card", onSubmit: this.submit.bind(this) },
      h("h2", {}, "Review games"),
      h("p", {}, "Rokade scores every move and explains each error. Several games of one player also get a report."),
      field("Paste PGN or a Lichess link, or drop a file on this page", input("pgn", text, "textarea")),
      div("row", fileButton("Open a file…", this.take), h("a", { href: "#games" }, "Your games"), found),
      div("pair", field("Report and puzzles for", player), field("Depth", effort)),
      h("p", { class: "cause", role: "alert" }, this.cause),
      div("row end", h("button", { class: "primary", name: "Review" }, "Review")),
    );
  }

  /** Takes the games of a file or a text, and says what it has found in them. */
  readonly take = (file: File | string): Promise<Survey | undefined> => {
    clearTimeout(this.timer);
    [this.file, this.cause, this.found] = [file, "", "Reading…"];
    void redraw();
    return (this.survey = this.read(file).finally(redraw));
  };

  clear(): void {
    [this.file, this.survey, this.found, this.cause, this.names, this.player] = ["", undefined, "", "", [], ""];
    this.remote.close();
  }

  private type(text: string): void {
    clearTimeout(this.timer);
    [this.file, this.survey] = [text, undefined];
    this.timer = window.setTimeout(() => void this.take(text), TYPING);
  }

  private async submit(event: Event): Promise<void> {
    event.preventDefault();
    if (!((await this.survey) ?? (await this.take(this.file)))) return;
    if (this.player === UNCHOSEN) this.cause = "Choose whose game it is, or both players.";
    else await this.onOrder(this.file, this.player || null);
    void redraw();
  }

  private async read(source: File | string): Promise<Survey | undefined> {
    let file = source;
    try {
      file = await withLinkedGame(source);
      if (source === this.file) this.file = file;
      const survey = await this.remote.ask("survey", null, { file });
      if (file !== this.file) return undefined;
      this.found = counted(survey.games, "game") + (file instanceof File ? ` in ${file.name}` : "");
      this.offerPlayers(survey);
      return survey;
    } catch (error) {
      if (file === this.file) [this.found, this.cause] = ["", isCancelled(error) ? "" : causeOf(error)];
    }
  }

  /** A person with more games than any other is taken to be the user. Of one game, the user is asked. */
  private offerPlayers({ players, games }: Survey): void {
    const counts = Object.entries(players).sort((first, second) => second[1] - first[1]);
    this.names = [...counts.slice(0, MOST_NAMES).map(([name]) => name), ...(counts[1] ? [] : ["White", "Black"])];
    const [first, second] = counts.filter(([name]) => name !== "Rokade");
    const likeliest = first && first[1] > (second?.[1] ?? 0) ? first[0] : games === 1 ? UNCHOSEN : "";
    if (!this.names.includes(this.player)) this.player = likeliest;
  }
}
