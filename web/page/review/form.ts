// Choosing the games to review, whose they are, and how deep to look.

import type { ReviewOrder, Survey } from "../core/protocol.ts";
import { Remote, isCancelled } from "../core/remote.ts";
import { recall, remember } from "../store/memory.ts";
import { button, causeOf, counted, field, fill, h, select } from "../ui/dom.ts";
import { fileButton } from "../ui/files.ts";

/** Each depth, as a share of the usual nodes. */
const EFFORTS: [string, string][] = [
  ["0.15", "Quick"],
  ["1", "Usual"],
  ["4", "Deep"],
];
/** A large file has too many names to choose from, so only the most frequent are offered. */
const MOST_NAMES = 50;
/** The milliseconds after the last key at which typed text is read. */
const TYPING = 250;

export const lastEffort = (): number => Number(recall<string>("effort") ?? 1);

export class ReviewForm {
  /** It reads the file and then reviews it. */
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
  private readonly back: HTMLElement;
  readonly element: HTMLFormElement;
  private file: Blob | string = "";
  private survey?: Promise<Survey | undefined>;
  private timer?: number;

  constructor(onOrder: (file: Blob | string, order: ReviewOrder, survey: Survey) => void, onBack: () => void) {
    this.back = button("Back to the last review", onBack);
    this.element = h(
      "form",
      { class: "sheet card" },
      h("h2", {}, "Review games"),
      h("p", {}, "Rokade scores every move and explains each error. Several games of one player also get a report."),
      field("Paste PGN, or drop a file on this page", this.text),
      h(
        "div",
        { class: "row" },
        fileButton("Open a file…", (file) => this.take(file)),
        h("a", { href: "#games" }, "Your stored games"),
        this.found,
      ),
      h("div", { class: "pair" }, field("Report and puzzles for", this.player), field("Depth", this.effort)),
      this.cause,
      h("div", { class: "row end" }, this.back, h("button", { class: "primary", name: "Review" }, "Review")),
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
      if (survey) onOrder(this.file, { player: this.player.value || null, effort: lastEffort() }, survey);
    };
    this.offerPlayers({});
  }

  offerBack(hasReview: boolean): void {
    this.back.hidden = !hasReview;
  }

  /** Takes the games of a file or a text, and says what it has found in them. */
  take(file: File | string): Promise<Survey | undefined> {
    this.text.value = typeof file === "string" ? file : "";
    this.file = file;
    return this.look();
  }

  clear(): void {
    [this.file, this.survey] = ["", undefined];
    this.text.value = this.found.textContent = "";
    this.offerPlayers({});
  }

  refuse(cause: string): void {
    this.cause.textContent = cause;
  }

  private look(): Promise<Survey | undefined> {
    clearTimeout(this.timer);
    const { file } = this;
    this.cause.textContent = "";
    this.found.textContent = "Reading…";
    const show = (survey: Survey): Survey | undefined => {
      if (file !== this.file) return undefined;
      this.found.textContent = counted(survey.games, "game") + (file instanceof File ? ` in ${file.name}` : "");
      this.offerPlayers(survey.players);
      return survey;
    };
    return (this.survey = this.remote.ask("survey", null, { file }).then(show, (error: unknown) => {
      this.found.textContent = "";
      if (file === this.file && !isCancelled(error)) this.refuse(causeOf(error));
      return undefined;
    }));
  }

  /** A person with more games than any other is taken to be the user. */
  private offerPlayers(counts: Survey["players"]): void {
    const names = Object.entries(counts)
      .sort((first, second) => second[1] - first[1])
      .slice(0, MOST_NAMES);
    const choices = names.length > 1 ? names.map(([name]) => name) : [...names.map(([name]) => name), "White", "Black"];
    const before = this.player.value;
    fill(this.player, [
      h("option", { value: "" }, "Both players"),
      ...choices.map((name) => h("option", { value: name }, name)),
    ]);
    const [first, second] = names.filter(([name]) => name !== "Rokade");
    const likeliest = first && first[1] > (second?.[1] ?? 0) ? first[0] : "";
    this.player.value = choices.includes(before) ? before : likeliest;
  }
}
