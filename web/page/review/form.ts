// Choosing the games to review, whose they are, and how deep to look.

import type { Survey } from "../core/protocol.ts";
import { Remote, isCancelled } from "../core/remote.ts";
import { withLinkedGame } from "../games/services.ts";
import { recall, remember } from "../store/memory.ts";
import { causeOf, counted, field, fill, h, select } from "../ui/dom.ts";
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
  private readonly text = h("textarea", {
    name: "pgn",
    rows: 8,
    spellcheck: "false",
    placeholder: "1. e4 e5 2. Nf3 …",
  });
  private readonly found = h("p", { class: "faint", role: "status" });
  private readonly cause = h("p", { class: "cause", role: "alert" });
  private readonly player = select("player", []);
  private readonly effort = select("effort", EFFORTS);
  readonly element: HTMLFormElement;
  private file: Blob | string = "";
  private survey?: Promise<Survey | undefined>;
  private timer?: number;

  constructor(onOrder: (file: Blob | string, player: string | null) => Promise<void>) {
    this.element = h(
      "form",
      { class: "sheet card" },
      h("h2", {}, "Review games"),
      h("p", {}, "Rokade scores every move and explains each error. Several games of one player also get a report."),
      field("Paste PGN or a Lichess link, or drop a file on this page", this.text),
      h(
        "div",
        { class: "row" },
        fileButton("Open a file…", (file) => this.take(file)),
        h("a", { href: "#games" }, "Your games"),
        this.found,
      ),
      h("div", { class: "pair" }, field("Report and puzzles for", this.player), field("Depth", this.effort)),
      this.cause,
      h("div", { class: "row end" }, h("button", { class: "primary", name: "Review" }, "Review")),
    );
    this.effort.value = String(lastEffort());
    this.effort.onchange = () => remember("effort", this.effort.value);
    this.text.oninput = () => {
      clearTimeout(this.timer);
      [this.file, this.survey] = [this.text.value, undefined];
      this.timer = window.setTimeout(() => void this.look(), TYPING);
    };
    this.element.onsubmit = async (event) => {
      event.preventDefault();
      const survey = await ((await this.survey) ? this.survey : this.look());
      if (!survey) return;
      if (this.player.value === UNCHOSEN) return this.refuse("Choose whose game it is, or both players.");
      await onOrder(this.file, this.player.value || null);
    };
    this.offerPlayers({});
  }

  /** Takes the games of a file or a text, and says what it has found in them. */
  take(file: File | string): Promise<Survey | undefined> {
    this.text.value = typeof file === "string" ? file : "";
    this.file = file;
    return this.look();
  }

  clear(): void {
    [this.file, this.survey] = ["", undefined];
    this.text.value = this.found.textContent = this.cause.textContent = "";
    this.remote.close();
    this.offerPlayers({});
  }

  refuse(cause: string): void {
    this.cause.textContent = cause;
  }

  private look(): Promise<Survey | undefined> {
    clearTimeout(this.timer);
    let { file } = this;
    this.cause.textContent = "";
    this.found.textContent = "Reading…";
    const show = (survey: Survey): Survey | undefined => {
      if (file !== this.file) return undefined;
      this.found.textContent = counted(survey.games, "game") + (file instanceof File ? ` in ${file.name}` : "");
      this.offerPlayers(survey.players, survey.games === 1);
      return survey;
    };
    const read = async (): Promise<Survey> => {
      const linked = await withLinkedGame(file);
      if (linked !== file && file === this.file) this.file = file = this.text.value = String(linked);
      return this.remote.ask("survey", null, { file });
    };
    return (this.survey = read().then(show, (error: unknown) => {
      this.found.textContent = "";
      if (file === this.file && !isCancelled(error)) this.refuse(causeOf(error));
      return undefined;
    }));
  }

  /** A person with more games than any other is taken to be the user. Of one game, the user is asked. */
  private offerPlayers(counts: Survey["players"], isSingle = false): void {
    const names = Object.entries(counts)
      .sort((first, second) => second[1] - first[1])
      .slice(0, MOST_NAMES);
    const choices = names.length > 1 ? names.map(([name]) => name) : [...names.map(([name]) => name), "White", "Black"];
    const before = this.player.value;
    fill(this.player, [
      isSingle && h("option", { value: UNCHOSEN, disabled: true }, "Whose game is it?"),
      h("option", { value: "" }, "Both players"),
      ...choices.map((name) => h("option", { value: name }, name)),
    ]);
    const [first, second] = names.filter(([name]) => name !== "Rokade");
    const likeliest = first && first[1] > (second?.[1] ?? 0) ? first[0] : isSingle ? UNCHOSEN : "";
    this.player.value = choices.includes(before) ? before : likeliest;
  }
}
