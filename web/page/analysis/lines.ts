// The engine's best lines and the score bar, for whichever position is shown.

import type { Found, Line, Side } from "../core/protocol.ts";
import { Remote, isCancelled } from "../core/remote.ts";
import { recall, remember } from "../store/memory.ts";
import type { Mark } from "../ui/board.ts";
import { type Child, type Choice, button, counted, div, h, redraw, select, withValue } from "../ui/dom.ts";
import { soon } from "../ui/soon.ts";
import { announce } from "../ui/table.ts";

/** A search ends by itself, to spare the battery. Each "Deeper" is this many times as long. */
const SECONDS = 10;
const DEEPER = 4;
const MOST_SECONDS = 3600;
/** The milliseconds between drawings. The first depths come faster than anyone can read them. */
const REDRAW = 120;
const COUNTS = [1, 2, 3, 4, 5].map((count): Choice => [`${count}`, counted(count, "line")]);

export class Lines {
  private readonly remote = new Remote();
  private count = recall<string>("lines") ?? "3";
  /** White's expected percentage, which stays while the next position has none yet. */
  private white = 50;
  private line?: Line;
  private found: Found[] = [];
  private search?: AbortController;
  private seconds = SECONDS;
  /** Whether the user has stopped the engine, which then stays off in other positions. */
  private isOff = recall<boolean>("engineOff") ?? false;
  private readonly drawSoon = soon(redraw, REDRAW);

  constructor(private readonly play: (...moves: string[]) => unknown) {}

  render(): Child {
    const [{ found, isOff, search }, [best]] = [this, this.found];
    const status = best?.depth ? `${best.standing} Depth ${best.depth}` : isOff && "The engine is off.";
    const onChange = withValue((count) => this.setCount(count));
    const head = [
      h("b", { class: "score" }, best?.score ?? (isOff ? "" : "…")),
      h("span", { class: "faint" }, status),
      select("lines", COUNTS, this.count, { "aria-label": "The number of lines", onChange }),
      button(search ? "Stop" : isOff ? "Start" : "Deeper", () => this.press(), { name: "Stop" }),
    ];
    const rows = found.filter(({ moves }) => moves.length).map((found) => this.row(found));
    const list = (best || !isOff) && h("div", { class: "found", style: `--count: ${this.count}` }, rows);
    return div("lines card", div("head", ...head), list);
  }

  bar(bottom: Side): Child {
    const classes = `score-bar ${bottom} ${this.isOff && !this.found[0] ? "idle" : ""}`;
    const meter = { role: "meter" as const, "aria-label": "White's chances", "aria-valuenow": Math.round(this.white) };
    return h("div", { class: classes, ...meter }, h("div", { style: `height: ${this.white}%` }));
  }

  readonly marks = (): Mark[] => this.found.slice(0, 1).map(({ squares }) => ({ tone: "idea", squares }));

  /** Turns to another position. For the same one, a search goes on. */
  follow(line: Line): void {
    if (JSON.stringify(line) === JSON.stringify(this.line)) return;
    [this.line, this.found] = [line, []];
    this.start(SECONDS);
  }

  stop(): void {
    this.search?.abort();
    this.search = this.line = undefined;
  }

  private setCount(count: string): void {
    remember("lines", (this.count = count));
    this.found = [];
    this.start(SECONDS);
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
    void redraw();
    const [best] = this.found;
    if (best) announce(`${best.standing} ${best.score}. ${best.names.slice(0, 4).join(" ")}`);
  }

  private start(seconds: number): void {
    if (!this.line || this.isOff) return;
    this.search?.abort();
    const { signal } = (this.search = new AbortController());
    this.seconds = Math.min(seconds, MOST_SECONDS);
    const task = { line: this.line, count: Number(this.count), seconds: this.seconds };
    this.remote.ask("search", task, { signal, onEvent: (found) => this.take(found) }).then(
      () => this.halt(),
      (error: unknown) => (isCancelled(error) ? undefined : Promise.reject(error as Error)),
    );
  }

  /** A longer search begins at depth 1 again, and must not replace what is known. */
  private take(found: Found): void {
    if (found.depth < (this.found[found.rank - 1]?.depth ?? 0)) return;
    this.found[found.rank - 1] = found;
    this.white = this.found[0]?.white ?? this.white;
    this.drawSoon();
  }

  private row({ score, white, names, moves }: Found): Child {
    const move = (name: string, index: number): Child =>
      button(name, () => this.play(...moves.slice(0, index + 1)), { name: `${index}`, tabIndex: index ? -1 : 0 });
    return h("p", {}, h("b", { class: white < 50 ? "for-black" : "for-white" }, score), h("span", {}, names.map(move)));
  }
}
