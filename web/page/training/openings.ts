// The view of the user's openings: the games as a tree, what others play, and the repertoire.

import type { Branch, OpeningView, Side, Walk } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import { importRepertoire } from "../games/import.ts";
import type { Links } from "../links.ts";
import { type View, currentView, go } from "../router.ts";
import { remember } from "../store/memory.ts";
import { bookFor, drop, keep, repertoire } from "../store/repertoire.ts";
import { Board, opposite } from "../ui/board.ts";
import { openDialog } from "../ui/dialog.ts";
import {
  type Child,
  button,
  counted,
  div,
  faint,
  field,
  h,
  input,
  redraw,
  select,
  tool,
  withValue,
} from "../ui/dom.ts";
import { download, fileButton } from "../ui/files.ts";
import { MoveTree } from "../ui/moves.ts";
import { once } from "../ui/once.ts";
import { serial } from "../ui/serial.ts";
import { soon } from "../ui/soon.ts";
import { announce, moveBox, nodeOf, numbered, spoken, table } from "../ui/table.ts";
import { changedSince, offerUndo } from "../ui/undo.ts";
import { Voice, remark } from "../ui/voice.ts";
import { addressOf, walkOf } from "./walk.ts";

/** The ratings that the model of people's moves knows. */
const RATINGS = [800, 1000, 1200, 1400, 1600, 1800, 2000, 2200];
const HOW_TO_BEGIN = "Play a line and keep it. Then you can drill it.";

export class Openings implements View {
  private readonly play = (text: string): Promise<void> => this.show((moves) => ({ moves: [...moves, text] }));
  private readonly board = new Board(this.play);
  private readonly voice = new Voice();
  private readonly moves = new MoveTree((ply) => this.show(() => ({ moves: this.line.slice(0, ply) })));
  private readonly inTurn = serial();
  private side: Side = "white";
  /** The moves of the list, which go on beyond the board after a step back. */
  private line: string[] = [];
  private view?: OpeningView;

  constructor(private readonly links: Links) {
    repertoire.watch(soon(() => currentView() === this && this.show(undefined, true)));
  }

  readonly key = (event: KeyboardEvent): void => this.moves.key(event);

  enter(address: URLSearchParams): void {
    this.moves.bottom = this.side = address.get("side") === "black" ? "black" : "white";
    const moves = address.get("moves")?.split(" ").filter(Boolean) ?? [];
    [this.view, this.line] = [undefined, []];
    void this.show(() => ({ moves, name: address.get("name") })).then(() =>
      this.view ? undefined : this.show(undefined, true),
    );
  }

  readonly drop = async (file: File): Promise<void> => {
    const lines = await this.voice.during(importRepertoire(file, this.side));
    if (lines) this.voice.say(...lines.map((line) => remark(line)));
  };

  render(): Child {
    const { view, side, moves } = this;
    const marks = view?.branches.filter(({ kept }) => kept !== null).map(({ squares }) => ({ squares, tone: "good" }));
    const scene = view && { step: view.steps[view.moves.length], bottom: moves.bottom, legal: view.legal, marks };
    const other = button(`As ${side === "white" ? "Black" : "White"}`, () => go(`openings&side=${opposite(side)}`));
    const title = h("h2", {}, view?.name ?? `My openings as ${side === "white" ? "White" : "Black"}`);
    const files = [fileButton("Import PGN…", this.drop), button("Export", () => this.save()), other];
    const panel = [title, this.voice.render(), view && [this.branches(view), this.tools(view)], moves.buttons()];
    const rest = [moves.render("tree"), moveBox("Type a move", this.play), div("row wide", files)];
    return table("openings", [this.board.render(scene)], [...panel, ...rest]);
  }

  private branches({ branches, rating }: OpeningView): Child {
    const onChange = withValue((value) => (remember("people", Number(value) || null), this.show()));
    const choices = [...new Set([rating, ...RATINGS])].sort((first, second) => first - second).map(String);
    const people = select("people", choices, `${rating}`, { "aria-label": "The players' rating", onChange });
    const head = div("head faint", h("span", {}, "Move"), h("span", {}, "Your games"), h("label", {}, "At ", people));
    return div("branches card", head, ...branches.map((branch) => this.branch(branch)));
  }

  private branch({ code, san, games, accuracy, trouble, people, kept }: Branch): Child {
    const [count, ...results] = games;
    const facts = `${count}: +${results[0]} =${results[1]} −${results[2]}${accuracy === null ? "" : `, accuracy ${accuracy}%`}`;
    const bar = h(
      "span",
      { class: "results" },
      results.map((part) => h("i", { style: `flex: ${part}` })),
    );
    const notes = [trouble, kept].filter(Boolean).map((text) => h("bdi", { class: "faint" }, text));
    const name = h("b", {}, san, kept !== null && h("span", { title: "In your repertoire" }, " ★"));
    const cells = [name, h("span", {}, count > 0 && [facts, bar], notes), h("span", {}, `${people}%`)];
    return button(cells, () => this.play(code), { name: san });
  }

  private tools({ moves, text, unkept, dependent, steps }: OpeningView): Child {
    const remove = async (): Promise<void> => {
      const [undo, more] = [await drop(dependent), dependent.length - 1];
      const rest = more ? ` and ${counted(more, "move")} after it` : "";
      offerUndo(`Taken out: ${numbered(steps[moves.length])}${rest}.`, () => undo().then(changedSince));
    };
    const setup = {
      side: this.side,
      ...(text ? { start: "opening" as const, opening: text } : { start: "usual" as const }),
    };
    const add = (): unknown => (moves[0] ? keep(unkept) : this.voice.say(remark("Make the moves of a line first.")));
    return div(
      "tools",
      moves[0] && !unkept[0]
        ? tool("remove", "Take out", "Take the last move out of your repertoire", once(remove))
        : tool("add", "Keep", "Add the moves up to here to your repertoire", once(add)),
      tool("solution", "Drill", "Drill your repertoire from here", () => go(addressOf("exercise", this.side, moves))),
      tool("play", "Play on", "Play on from here against Rokade", () => this.links.playWith(setup)),
      tool("open", "Find", "Go to an opening by its name", () => this.find()),
    );
  }

  private find(): void {
    const fields = (): Child[] => [
      field("Name or ECO code", input("name", { autofocus: true })),
      faint("Such as Najdorf, or B90."),
    ];
    const submit = ({ name }: { name: string }): Promise<void> => this.ask({ name }).then((view) => this.take(view));
    openDialog({ title: "Find an opening", verb: "Go", values: { name: "" }, fields, submit });
  }

  private async save(): Promise<void> {
    const book = await bookFor(this.side);
    if (!book.moves.some(({ side }) => side === this.side)) return this.voice.say(remark("The repertoire is empty."));
    download(`repertoire-${this.side}.pgn`, await backend.ask("exportRepertoire", book));
  }

  private async ask(change: Partial<Walk>): Promise<OpeningView> {
    const address = new URLSearchParams(addressOf("", this.side, this.view?.moves ?? []));
    return backend.ask("explore", { ...(await walkOf(address)), ...change });
  }

  /** Goes to the place that `change` makes of the present moves. */
  private show(change?: (moves: string[]) => Partial<Walk>, keepsRemarks = false): Promise<void> {
    return this.inTurn(async () => {
      const view = await this.voice.during(this.ask(change?.(this.view?.moves ?? []) ?? {}));
      const isBare = view?.branches.every(({ kept }) => kept === null) && view.unkept.length === view.moves.length;
      if (view && !keepsRemarks) this.voice.say(...(isBare ? [remark(HOW_TO_BEGIN)] : []));
      if (view) this.take(view);
    });
  }

  private take(view: OpeningView): void {
    const isOnLine = this.line[0] && view.moves.every((move, ply) => move === this.line[ply]);
    if (isOnLine) this.moves.mark(view.moves.length);
    else this.moves.set(view.steps.map(nodeOf));
    [this.view, this.line] = [view, isOnLine ? this.line : view.moves];
    void redraw();
    announce(spoken(view.steps[view.moves.length]));
    if (currentView() === this) history.replaceState(null, "", `#${addressOf("openings", this.side, view.moves)}`);
  }
}
