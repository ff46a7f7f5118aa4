// The view of an analysis: any position, with the engine's lines and the user's variations.

import type { Entry, Side, StudyAction, StudyNode, StudyView } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import { asExport } from "../games/export.ts";
import { withLinkedGame } from "../games/services.ts";
import type { Links, StudySource } from "../links.ts";
import { type View, currentView, go } from "../router.ts";
import { Keeper, analyses, playersOf } from "../store/games.ts";
import { recall, remember } from "../store/memory.ts";
import { Board } from "../ui/board.ts";
import { closeDialog, openDialog } from "../ui/dialog.ts";
import { type Child, div, faint, field, h, input, tool, withValue } from "../ui/dom.ts";
import { download, fileButton } from "../ui/files.ts";
import { MoveTree, type Node, withGlyphs } from "../ui/moves.ts";
import { once } from "../ui/once.ts";
import { serial } from "../ui/serial.ts";
import { announce, moveBox, numbered, spoken, table } from "../ui/table.ts";
import { offerUndo } from "../ui/undo.ts";
import { Voice, remark } from "../ui/voice.ts";
import { Editor } from "./editor.ts";
import { Lines } from "./lines.ts";

const HELP = "Move the pieces of either side. Go back and play another move to make a variation.";
const SOURCES = "A FEN, a PGN or a Lichess link, or nothing for the starting position";
const COPIED = "That analysis has changed since, so its earlier version is kept as another one under Games.";

/** Where this tab's analysis stood. It has an id once the user has changed it. */
interface Place {
  id?: string;
  index: number;
  bottom: Side;
}

const nodeOf = ({ step, glyphs, ...node }: StudyNode): Node => ({
  ...node,
  move: withGlyphs(numbered(step), glyphs),
  title: step.words,
});

export class Analysis implements View {
  private readonly play = (...moves: string[]): Promise<void> => this.act({ play: moves });
  private readonly board = new Board(this.play);
  private readonly voice = new Voice();
  private readonly lines = new Lines(this.play);
  /** Its index is that of the move which was asked for last, and may be ahead of the view. */
  private readonly moves = new MoveTree((index) => this.act({ go: index }));
  private readonly editor = new Editor();
  private readonly inTurn = serial();
  private view?: StudyView;
  private entry?: Entry;
  private keeper?: Keeper;
  private name = "";
  private loads = 0;

  constructor(private readonly links: Links) {}

  readonly leave = (): void => this.lines.stop();
  readonly key = (event: KeyboardEvent): void => this.moves.key(event);
  readonly paste = (text: string | File): void => void this.voice.during(this.load({ text }));
  readonly drop = this.paste;
  readonly open = (source: StudySource): Promise<void> => this.load(source).then(() => go("analyse"));

  enter(): void {
    if (this.view) this.lines.follow(this.view.line);
    else void this.reopen().catch(() => this.load({ text: "" }));
  }

  render(): Child {
    const { view, moves, lines, entry } = this;
    const scene = view && { step: view.step, bottom: moves.bottom, legal: view.legal, marks: lines.marks() };
    const onFocus = ({ target }: Event): void => (target as HTMLInputElement).select();
    const fen = { class: "fen", readOnly: true, value: view?.step.fen, "aria-label": "The position as FEN", onFocus };
    const placeholder = (entry && playersOf(entry)) ?? "Name this analysis";
    const edits = { onInput: withValue((name) => (this.name = name)), onChange: () => this.save() };
    const name = input("name", { value: this.name, placeholder, maxLength: 200, "aria-label": "Name", ...edits });
    const side = [div("with-bar", lines.bar(moves.bottom), this.board.render(scene)), input("fen", fen)];
    const below = [moves.buttons(), view && this.tools(view), moveBox("Type a move", this.play)];
    return table("analysis", side, [lines.render(), this.voice.render(), name, moves.render("tree"), ...below]);
  }

  private tools({ step: { fen, turn } }: StudyView): Child {
    const [promote, remove] = (["promote", "remove"] as const).map((action) => once(() => this.alter(action)));
    const edit = (): void => this.editor.open(fen, this.moves.bottom, (text) => this.load({ text }));
    const save = (): void => download("analysis.pgn", asExport(this.entry?.pgn ?? "", "Analysis", this.name));
    return div(
      "tools",
      tool("why", "Why?", "Explain the last move", () => this.act("why")),
      tool("promote", "Main line", "Make this variation the main line", promote),
      tool("remove", "Delete", "Delete this move and all that follows it", remove),
      tool("play", "Play on", "Play this position against Rokade", () => this.links.playFrom(fen, turn)),
      tool("edit", "Set up", "Put the pieces on the board by hand", edit),
      tool("open", "Open", "Analyse a FEN, a PGN or a new game", () => this.askForText()),
      tool("save", "Save", "Save the analysis as PGN", save),
    );
  }

  private askForText(): void {
    const file = fileButton("Open a file…", (file) => {
      closeDialog();
      this.drop(file);
    });
    const fields = (): Child[] => [field(SOURCES, input("text", { rows: 6 }, "textarea")), div("row", file)];
    openDialog({ title: "Analyse", verb: "Open", values: { text: "" }, fields, submit: (source) => this.load(source) });
  }

  private async reopen(): Promise<void> {
    const [{ loads }, place] = [this, recall<Place>("analysis")];
    const stored = await analyses.get(place?.id ?? "");
    const text = stored?.pgn ?? recall<string>("analysed") ?? "";
    if (loads === this.loads) await this.load({ text, id: stored && place?.id, bottom: place?.bottom }, place?.index);
  }

  private async load({ text, ply, bottom, id }: StudySource, index?: number): Promise<void> {
    this.loads += 1;
    const file = await withLinkedGame(text);
    await this.inTurn(async () => {
      const name = id && (await analyses.get(id))?.name;
      const view = await backend.ask("openStudy", { ply: ply ?? null, index: index ?? null }, { file });
      this.keeper = id && typeof text === "string" ? new Keeper(analyses, id, text) : undefined;
      [this.entry, this.name] = [view.tree?.entry, name ?? ""];
      this.moves.bottom = bottom ?? view.tree?.nodes[0]?.step.turn ?? "white";
      remember("analysed", this.entry?.pgn, { isLarge: true });
      this.take(view);
    });
  }

  /** Deletes a move or makes it the main line. That is stored at once, so there is a way back. */
  private async alter(action: "remove" | "promote"): Promise<void> {
    const [{ entry: before, name }, { index, nodes }] = [this, this.moves];
    await this.act(action);
    const [{ entry: after, keeper }, { move }] = [this, nodes[index]];
    if (!before || !keeper || after === before) return;
    offerUndo(action === "remove" ? `Deleted: ${move} and what follows.` : `${move} is the main line.`, async () => {
      const way = new Keeper(analyses, keeper.id, after?.pgn);
      await way.save({ ...before, name });
      if (way.id !== keeper.id) return COPIED;
      if (this.keeper?.id === way.id)
        await this.load({ text: before.pgn, id: way.id, bottom: this.moves.bottom }, index);
      return "";
    });
  }

  private act(action: StudyAction): Promise<void> {
    return this.inTurn(async () => {
      const view = await this.voice.during(backend.ask("study", action));
      if (view?.tree && view.tree.entry.pgn !== this.entry?.pgn) {
        this.entry = view.tree.entry;
        await this.save();
      }
      const isOutdated = typeof action === "object" && "go" in action && action.go !== this.moves.index;
      if (view && !isOutdated) this.take(view);
    });
  }

  private async save(): Promise<void> {
    if (this.entry) await (this.keeper ??= new Keeper(analyses)).save({ ...this.entry, name: this.name.trim() });
    this.rememberPlace();
  }

  private rememberPlace(): void {
    remember("analysis", { id: this.keeper?.id, index: this.moves.index, bottom: this.moves.bottom } satisfies Place);
  }

  private take(view: StudyView): void {
    const { tree, index, step, ending } = view;
    if (step.fen !== this.view?.step.fen) announce(spoken(step));
    this.view = view;
    const footer = tree?.entry.is_over ? h("p", {}, h("b", {}, tree.entry.result)) : !tree?.nodes[1] && faint(HELP);
    if (tree) this.moves.set(tree.nodes.map(nodeOf), index, footer);
    else this.moves.mark(index);
    this.voice.say(...view.remarks, ...(ending ? [remark(ending, "idea")] : []));
    this.rememberPlace();
    if (currentView() === this) this.lines.follow(view.line);
  }
}
