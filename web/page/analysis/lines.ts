// The engine's best lines and the score bar, for whichever position is shown.

import type { Found, Line, Side } from "../core/protocol.ts";
import { Remote, isCancelled } from "../core/remote.ts";
import { recall, remember } from "../store/memory.ts";
import { button, counted, fill, h, select } from "../ui/dom.ts";
import { soon } from "../ui/soon.ts";
import { announce } from "../ui/table.ts";

/** A search ends by itself, to spare the battery. Each "Deeper" is this many times as long. */
const SECONDS = 10;
const DEEPER = 4;
const MOST_SECONDS = 3600;
/** The milliseconds between drawings. The first depths come faster than anyone can read them. */
const REDRAW = 120;

export class Lines {
  private readonly remote = new Remote();
  private readonly score = h("b", { class: "score" });
  private readonly status = h("span", { class: "faint" });
  private readonly count = select(
    "lines",
    [1, 2, 3, 4, 5].map((count) => [String(count), counted(count, "line")]),
  );
  private readonly toggle = button("Stop", () => this.press());
  private readonly list = h("div", { class: "found" });
  private readonly share = h("div");
  readonly bar = h("div", { class: "score-bar", role: "meter", "aria-label": "White's chances" }, this.share);
  readonly element = h(
    "div",
    { class: "lines card" },
    h("div", { class: "head" }, this.score, this.status, this.count, this.toggle),
    this.list,
  );
  private line?: Line;
  private found: Found[] = [];
  private search?: AbortController;
  private seconds = SECONDS;
  /** Whether the user has stopped the engine, which then stays off in other positions. */
  private isOff = recall<boolean>("engineOff") ?? false;
  private readonly drawSoon = soon(() => this.draw(), REDRAW);

  constructor(
    private readonly onFound: (found: Found[]) => void,
    private readonly play: (moves: string[]) => void,
  ) {
    this.count.setAttribute("aria-label", "The number of lines");
    this.count.value = recall<string>("lines") ?? "3";
    this.count.onchange = () => {
      remember("lines", this.count.value);
      this.found = [];
      this.start(SECONDS);
    };
  }

  /** Turns to another position. For the same one, a search goes on. */
  follow(line: Line): void {
    if (JSON.stringify(line) === JSON.stringify(this.line)) return this.onFound(this.found);
    [this.line, this.found] = [line, []];
    this.start(SECONDS);
  }

  stop(): void {
    this.search?.abort();
    this.search = this.line = undefined;
  }

  turn(bottom: Side): void {
    this.bar.classList.toggle("flipped", bottom === "black");
  }

  private press(): void {
    const seconds = this.isOff ? SECONDS : this.seconds * DEEPER;
    remember("engineOff", (this.isOff = Boolean(this.search)));
    if (this.isOff) this.halt();
    else this.start(seconds);
  }

  private halt(): void {
    this.search?.abort();
    this.search = undefined;
    this.draw();
    const [best] = this.found;
    if (best) announce(`${best.standing} ${best.score}. ${best.names.slice(0, 4).join(" ")}`);
  }

  private start(seconds: number): void {
    if (!this.line) return;
    if (this.isOff) return this.draw();
    this.search?.abort();
    const { signal } = (this.search = new AbortController());
    this.seconds = Math.min(seconds, MOST_SECONDS);
    const task = { line: this.line, count: Number(this.count.value), seconds: this.seconds };
    this.draw();
    this.remote.ask("search", task, { signal, onEvent: (found) => this.take(found) }).then(
      () => this.halt(),
      (error: unknown) => (isCancelled(error) ? undefined : Promise.reject(error as Error)),
    );
  }

  /** A longer search begins at depth 1 again, and must not replace what is known. */
  private take(found: Found): void {
    if (found.depth < (this.found[found.rank - 1]?.depth ?? 0)) return;
    this.found[found.rank - 1] = found;
    this.drawSoon();
  }

  private draw(): void {
    const [best] = this.found;
    this.toggle.textContent = this.search ? "Stop" : this.isOff ? "Start" : "Deeper";
    this.element.classList.toggle("busy", Boolean(this.search));
    this.list.style.setProperty("--count", this.count.value);
    this.status.textContent = best?.depth
      ? `${best.standing} Depth ${best.depth}`
      : this.isOff
        ? "The engine is off."
        : "";
    this.score.textContent = best?.score ?? (this.isOff ? "" : "…");
    for (const part of [this.bar, this.element]) part.classList.toggle("idle", !best && this.isOff);
    // A row that is replaced between a press and its release would lose the click.
    if (!this.list.matches(":active"))
      fill(
        this.list,
        this.found.filter(({ moves }) => moves.length).map((found) => this.row(found)),
      );
    this.onFound(this.found);
    if (!best) return;
    this.share.style.height = `${best.white}%`;
    this.bar.setAttribute("aria-valuenow", best.white.toFixed());
  }

  private row({ rank, score, white, names, moves }: Found): HTMLElement {
    const move = (name: string, index: number): HTMLElement =>
      button(name, () => this.play(moves.slice(0, index + 1)), { name: `${rank} ${index}`, tabindex: index ? -1 : 0 });
    return h(
      "p",
      {},
      h("b", { class: white < 50 ? "for-black" : "for-white" }, score),
      h("span", {}, ...names.map(move)),
    );
  }
}
