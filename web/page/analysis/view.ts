// The view of an analysis: any position, with the engine's lines and the user's variations.

import type { Entry, Found, Side, StudyAction, StudyView } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import { asExport } from "../games/export.ts";
import { withLinkedGame } from "../games/services.ts";
import type { Links, StudySource } from "../links.ts";
import { type View, currentView, go } from "../router.ts";
import { Keeper, analyses, playersOf } from "../store/games.ts";
import { recall, remember } from "../store/memory.ts";
import { Board, opposite } from "../ui/board.ts";
import { openDialog } from "../ui/dialog.ts";
import { field, h, iconButton, tool } from "../ui/dom.ts";
import { download, fileButton } from "../ui/files.ts";
import { serial } from "../ui/serial.ts";
import { type Walk, announce, moveBox, numbered, spoken, table, walkButtons, walkByKey } from "../ui/table.ts";
import { once } from "../ui/once.ts";
import { offerUndo } from "../ui/undo.ts";
import { Voice, remark } from "../ui/voice.ts";
import { editPosition } from "./editor.ts";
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
  private readonly name = h("input", { name: "name", maxlength: 200, autocomplete: "off", "aria-label": "Name" });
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
      this.name,
      this.tree.list.element,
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
  private loads = 0;
  private readonly inTurn = serial();

  constructor(private readonly links: Links) {
    this.fen.onfocus = () => this.fen.select();
    this.name.onchange = () => void this.save();
  }

  enter(): void {
    if (this.isOpen) this.draw();
    else void this.reopen().catch(() => this.load({ text: "" }));
  }

  private async reopen(): Promise<void> {
    const { loads } = this;
    const place = recall<Place>("analysis");
    const stored = await analyses.get(place?.id ?? "");
    const text = stored?.pgn ?? recall<string>("analysed") ?? "";
    if (loads === this.loads) await this.load({ text, id: stored && place?.id, bottom: place?.bottom }, place?.index);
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
    const edit = (): void => this.view && editPosition(this.view.step.fen, this.bottom, (text) => this.load({ text }));
    const save = (): void => download("analysis.pgn", asExport(this.entry?.pgn ?? "", "Analysis", this.name.value));
    return [
      tool("why", "Why?", "Explain the last move", () => this.act("why")),
      tool(
        "promote",
        "Main line",
        "Make this variation the main line",
        once(() => this.alter("promote")),
      ),
      tool(
        "remove",
        "Delete",
        "Delete this move and all that follows it",
        once(() => this.alter("remove")),
      ),
      tool("play", "Play on", "Play this position against Rokade", playFromHere),
      tool("edit", "Set up", "Put the pieces on the board by hand", edit),
      tool("open", "Open", "Analyse a FEN, a PGN or a new game", () => this.askForText()),
      tool("save", "Save", "Save the analysis as PGN", save),
    ];
  }

  private askForText(): void {
    const text = h("textarea", { name: "text", rows: 6, spellcheck: "false", autocapitalize: "off" });
    const open = (file: File): void => {
      form.closest("dialog")?.close();
      this.drop(file);
    };
    const fields = [
      field("A FEN, a PGN or a Lichess link, or nothing for the starting position", text),
      h("div", { class: "row" }, fileButton("Open a file…", open)),
    ];
    const form = openDialog("Analyse", fields, "Open", () => this.load({ text: text.value }));
  }

  private async load({ text, ply, bottom, id }: StudySource, index?: number): Promise<void> {
    this.loads += 1;
    const file = await withLinkedGame(text);
    await this.inTurn(async () => {
      const name = id && (await analyses.get(id))?.name;
      const view = await backend.ask("openStudy", { ply: ply ?? null, index: index ?? null }, { file });
      this.isOpen = true;
      this.keeper = id && typeof text === "string" ? new Keeper(analyses, id, text) : undefined;
      this.entry = view.tree?.entry;
      this.bottom = bottom ?? view.tree?.nodes[0]?.step.turn ?? "white";
      this.name.value = name ?? "";
      remember("analysed", this.entry?.pgn, { isLarge: true });
      this.take(view);
    });
  }

  private goTo(index: number): void {
    if (index !== this.index) void this.act({ go: (this.index = index) });
  }

  private flip(): void {
    this.bottom = opposite(this.bottom);
    this.draw();
  }

  /** Deletes a move or makes it the main line. That is stored at once, so there is a way back. */
  private async alter(action: "remove" | "promote"): Promise<void> {
    const { entry: before, index } = this;
    const [step, name] = [this.tree.nodes[index]?.step, this.name.value];
    await this.act(action);
    const { entry: after, keeper } = this;
    if (!before || !step || !keeper || after === before) return;
    const text =
      action === "remove" ? `Deleted: ${numbered(step)} and what follows.` : `${numbered(step)} is the main line.`;
    offerUndo(text, async () => {
      const way = new Keeper(analyses, keeper.id, after?.pgn);
      await way.save({ ...before, name });
      const isCopy = way.id !== keeper.id;
      if (!isCopy && this.keeper?.id === way.id)
        await this.load({ text: before.pgn, id: way.id, bottom: this.bottom }, index);
      return isCopy
        ? "That analysis has changed since, so its earlier version is kept as another one under Games."
        : "";
    });
  }

  private act(action: StudyAction): Promise<void> {
    return this.inTurn(async () => {
      const view = await this.voice.during(backend.ask("study", action));
      if (!view) return this.draw();
      if (view.tree && view.tree.entry.pgn !== this.entry?.pgn) {
        this.entry = view.tree.entry;
        await this.save();
      }
      const isOutdated = typeof action === "object" && "go" in action && action.go !== this.index;
      if (!isOutdated) this.take(view);
    });
  }

  private async save(): Promise<void> {
    if (!this.entry) return;
    await (this.keeper ??= new Keeper(analyses)).save({ ...this.entry, name: this.name.value.trim() });
    this.rememberPlace();
  }

  private rememberPlace(): void {
    remember("analysis", { id: this.keeper?.id, index: this.index, bottom: this.bottom } satisfies Place);
  }

  private take(view: StudyView): void {
    if (view.step.fen !== this.view?.step.fen) announce(spoken(view.step));
    [this.view, this.index] = [view, view.index];
    if (view.tree) this.tree.set(view.tree.nodes, view.tree.entry);
    this.name.placeholder = (this.entry && playersOf(this.entry)) ?? "Name this analysis";
    this.voice.say(...view.remarks, ...(view.ending ? [remark(view.ending, "idea")] : []));
    this.draw();
  }

  private draw(): void {
    const { view, bottom } = this;
    if (!view) return;
    this.rememberPlace();
    this.board.show({ step: view.step, bottom, legal: view.legal });
    this.fen.value = view.step.fen;
    this.tree.list.mark(view.index);
    this.lines.turn(bottom);
    if (currentView() === this) this.lines.follow(view.line);
  }

  private drawArrows([best]: Found[]): void {
    this.board.mark(best ? [{ tone: "idea", squares: best.squares }] : []);
  }
}
