// The view of an analysis: any position, with the engine's lines and the user's variations.

import type { Entry, Found, Side, StudyAction, StudyView } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import type { Links, StudySource } from "../links.ts";
import { type View, currentView, go } from "../router.ts";
import { Keeper, analyses } from "../store/games.ts";
import { recall, remember } from "../store/memory.ts";
import { Board, opposite } from "../ui/board.ts";
import { openDialog } from "../ui/dialog.ts";
import { button, field, h, iconButton, tool } from "../ui/dom.ts";
import { download } from "../ui/files.ts";
import { type Walk, announce, moveBox, spoken, table, walkButtons, walkByKey } from "../ui/table.ts";
import { Voice, remark } from "../ui/voice.ts";
import { Lines } from "./lines.ts";
import { Tree } from "./tree.ts";

/** Where this tab's analysis stood. It has an id once the user has changed it. */
interface Place {
  id?: string;
  index: number;
  bottom: Side;
}

export class Analysis implements View {
  private readonly board = new Board((text) => this.act({ play: [text] }));
  private readonly voice = new Voice();
  private readonly lines = new Lines(
    (found) => this.drawArrows(found),
    (moves) => void this.act({ play: moves }),
  );
  private readonly tree = new Tree((index) => this.goTo(index));
  private readonly fen = h("input", { readonly: true, class: "fen", "aria-label": "The position as FEN" });
  private readonly walk: Walk = {
    first: () => this.goTo(0),
    back: () => this.goTo(this.tree.nodes[this.index]?.parent ?? 0),
    forward: () => this.goTo(this.tree.next(this.index)),
    last: () => this.goTo(this.tree.end(this.index)),
  };
  readonly element = table(
    "analysis",
    [h("div", { class: "with-bar" }, this.lines.bar, this.board.element), this.fen],
    [
      this.lines.element,
      this.voice.element,
      this.tree.element,
      h(
        "div",
        { class: "walk" },
        ...walkButtons(this.walk),
        iconButton("flip", "Flip", () => this.flip()),
      ),
      h("div", { class: "tools" }, ...this.tools()),
      moveBox("Type a move", (text) => this.act({ play: [text] })),
    ],
  );
  private view?: StudyView;
  private entry?: Entry;
  private keeper?: Keeper;
  /** The move that was asked for last, which may be ahead of the view. */
  private index = 0;
  private bottom: Side = "white";
  private isOpen = false;

  constructor(private readonly links: Links) {
    this.fen.onfocus = () => this.fen.select();
  }

  enter(): void {
    if (this.isOpen) return this.draw();
    const place = recall<Place>("analysis");
    const stored = analyses.get(place?.id ?? "");
    const text = stored?.pgn ?? recall<string>("analysed") ?? "";
    void this.load({ text, id: stored && place?.id, bottom: place?.bottom }, place?.index).catch(() =>
      this.load({ text: "" }),
    );
  }

  leave(): void {
    this.lines.stop();
  }

  key(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const other = step && this.tree.alternative(this.index, step);
    if (!other) return walkByKey(event, this.walk, () => this.flip());
    event.preventDefault();
    this.goTo(other);
  }

  paste(text: string): void {
    void this.voice.during(this.load({ text }));
  }

  drop(file: File): void {
    void this.voice.during(this.load({ text: file }));
  }

  async open(source: StudySource): Promise<void> {
    await this.load(source);
    go("analyse");
  }

  private tools(): HTMLElement[] {
    const playFromHere = (): void => this.view && this.links.playFrom(this.view.step.fen, this.view.step.turn);
    return [
      tool("why", "Why?", "Explain the last move", () => this.act("why")),
      tool("promote", "Main line", "Make this variation the main line", () => this.act("promote")),
      tool("remove", "Delete", "Delete this move and all that follows it", () => this.remove()),
      tool("play", "Play on", "Play this position against Rokade", playFromHere),
      tool("open", "Open", "Analyse a FEN, a PGN or a new game", () => this.askForText()),
      tool("save", "Save", "Save the analysis as PGN", () => download("analysis.pgn", this.entry?.pgn ?? "")),
    ];
  }

  private askForText(): void {
    const text = h("textarea", { name: "text", rows: 6, spellcheck: "false", autocapitalize: "off" });
    const fields = [field("A FEN or a PGN, or nothing for the starting position", text)];
    openDialog("Analyse", fields, "Open", () => this.load({ text: text.value }));
  }

  private async load({ text, ply, bottom, id }: StudySource, index?: number): Promise<void> {
    const view = await backend.ask("openStudy", { ply, index }, { file: text });
    this.isOpen = true;
    this.keeper = id && typeof text === "string" ? new Keeper(analyses, id, text) : undefined;
    this.entry = view.tree?.entry;
    this.bottom = bottom ?? view.tree?.nodes[0]?.step.turn ?? "white";
    remember("analysed", this.entry?.pgn, { isLarge: true });
    this.take(view);
  }

  private goTo(index: number): void {
    if (index !== this.index) void this.act({ go: (this.index = index) });
  }

  private flip(): void {
    this.bottom = opposite(this.bottom);
    this.draw();
  }

  /** One click can delete a whole analysis, which is stored at once, so there is a way back. */
  private async remove(): Promise<void> {
    const { entry, index } = this;
    await this.act("remove");
    if (!entry || entry === this.entry) return;
    const undo = async (): Promise<void> => this.keep(await backend.ask("openStudy", { index }, { file: entry.pgn }));
    this.voice.element.append(h("p", { class: "row" }, "It is deleted.", button("Undo", undo)));
  }

  private async act(action: StudyAction): Promise<void> {
    const view = await this.voice.during(backend.ask("study", action));
    const isOutdated = typeof action === "object" && "go" in action && action.go !== this.index;
    if (!view) this.draw();
    else if (!isOutdated) this.keep(view);
  }

  /** Shows `view`, and stores the analysis if it has changed. */
  private keep(view: StudyView): void {
    if (view.tree && view.tree.entry.pgn !== this.entry?.pgn) {
      this.entry = view.tree.entry;
      (this.keeper ??= new Keeper(analyses)).save(this.entry);
    }
    this.take(view);
  }

  private take(view: StudyView): void {
    if (view.step.fen !== this.view?.step.fen) announce(spoken(view.step));
    [this.view, this.index] = [view, view.index];
    if (view.tree) this.tree.set(view.tree.nodes);
    this.voice.say(...view.remarks, ...(view.ending ? [remark(view.ending, "idea")] : []));
    this.draw();
  }

  private draw(): void {
    const { view, bottom } = this;
    if (!view) return;
    remember("analysis", { id: this.keeper?.id, index: view.index, bottom } satisfies Place);
    this.board.show({ step: view.step, bottom, legal: view.legal });
    this.fen.value = view.step.fen;
    this.tree.mark(view.index);
    this.lines.turn(bottom);
    if (currentView() === this) this.lines.follow(view.line);
  }

  private drawArrows([best]: Found[]): void {
    this.board.mark(best ? [{ tone: "idea", squares: best.squares }] : []);
  }
}
