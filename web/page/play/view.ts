// The view of a game against Rokade.

import type { Choices, Errand, GameView, LevelRange } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import type { Links } from "../links.ts";
import { type View, go } from "../router.ts";
import { games } from "../store/games.ts";
import { recall } from "../store/memory.ts";
import { rating } from "../training/own.ts";
import { Board, opposite } from "../ui/board.ts";
import { type Child, focus, h, redraw } from "../ui/dom.ts";
import { MoveTree } from "../ui/moves.ts";
import { soundOf, soundSwitch } from "../ui/sound.ts";
import { announce, moveBox, nodeOf, spoken, table } from "../ui/table.ts";
import { Voice, remark } from "../ui/voice.ts";
import { digits, levels, seat } from "./seat.ts";
import { type Cause, Session, isRokadesTurn } from "./session.ts";
import { AUTO, askForSetup, castMember, lastSetup, rememberChoice } from "./setup.ts";
import { tools, welcome } from "./tools.ts";

export class Play implements View {
  private readonly voice = new Voice();
  private readonly session = new Session(this.take.bind(this), (work) => this.voice.during(work));
  private readonly board = new Board((text) => this.type(text));
  private readonly moves = new MoveTree((ply) => this.view && announce(spoken(this.view.steps[ply])));
  /** Whether the welcome stands in place of the game's panel. */
  private isNew = !recall("game");
  private readonly opened = this.voice.during(this.open());
  private range?: LevelRange;
  private view?: GameView;
  private clocks?: number[];
  /** Whether the next move is explained, and not played. */
  private isPondering = false;
  /** A move that was typed while Rokade thought. */
  private typedAhead?: string;

  constructor(private readonly links: Links) {
    setInterval(() => this.tick(), 100);
  }

  readonly enter = (): void => this.session.show(true);
  readonly leave = (): void => this.session.show(false);
  readonly key = (event: KeyboardEvent): void => this.moves.key(event);

  render(): Child {
    const { view, range, clocks, moves, voice, isPondering, type, ponder, analyse } = this;
    const [player, { index, bottom }] = [view?.player ?? "white", moves];
    const waiting = view && isRokadesTurn(view) ? player : undefined;
    const live = view && index === view.steps.length - 1 && { legal: view.legal, waiting, marks: voice.remarks };
    const level = view && range && levels(range, view, (level) => type(`level ${level}`));
    const name = view && range && (castMember(range, `${view.level}`, view.style)?.name ?? view.style);
    const character = name !== "Normal" && h("span", { class: "faint character" }, name);
    const side = [
      seat(opposite(player), bottom !== player, view, clocks, [level, character]),
      this.board.render(view && { step: view.steps[index], bottom, ...live }),
      seat(player, bottom === player, view, clocks),
    ];
    if (this.isNew) return table("play", side, [welcome(this.begin, () => this.askForGame())]);
    const buttons = view && tools(view, { isPondering, type, ponder, analyse });
    const box = moveBox("Type a move, or “help”", type);
    return table("play", side, [voice.render(), buttons, box, moves.render("moves"), moves.buttons(soundSwitch())]);
  }

  readonly resume = (id: string): Promise<void> => this.turnTo(() => this.session.resume(id));

  async askForGame(wanted: Partial<Choices> = {}): Promise<void> {
    const start = (setup: Choices): Promise<void> => this.turnTo(() => this.start(setup));
    askForSetup(await backend.ask("levels", null), wanted, start, focusOnMoves);
  }

  private async start(setup: Choices, isAskedFor = true): Promise<void> {
    const level = setup.level === AUTO ? `${(await rating()).level}` : setup.level;
    await this.session.start({ ...setup, level }, isAskedFor);
  }

  private async turnTo(open: () => Promise<void>): Promise<void> {
    await this.opened.then(open);
    this.isNew = false;
    go("play");
  }

  /** The last game, or else a first one, which waits behind the welcome. */
  private async open(): Promise<void> {
    const [id, range] = [recall<string>("game") ?? "", backend.ask("levels", null)];
    if (id && (await games.get(id))) await this.voice.during(this.session.resume(id));
    else this.isNew = true;
    const setup = lastSetup((this.range = await range));
    if (!this.view) await this.start({ ...setup, side: "white", clock: "", odds: "", start: "usual" }, false);
  }

  private readonly begin = (): void => {
    this.isNew = false;
    const advice = remark("It is your move. Drag a piece, or tap it to see where it can go.");
    void this.opened.then(() => this.view && this.voice.add(advice));
    void redraw().then(focusOnMoves);
  };

  /** Passes on a move or a command. */
  private readonly type = async (line: string): Promise<void> => {
    const action = this.isPondering ? { ponder: line } : { type: line };
    this.isNew = false;
    await this.opened;
    if (this.view) await this.session.act(action);
  };

  private readonly analyse = (): unknown =>
    this.view && this.links.analyse({ text: this.view.entry.pgn, ply: this.moves.index, bottom: this.view.player });

  private readonly ponder = (): void => {
    this.isPondering = !this.isPondering;
    const text = this.isPondering ? "Make a move. It will be explained, and not played." : "Your next move counts.";
    this.voice.say(remark(text));
    this.moves.mark(Infinity);
  };

  private take(view: GameView, cause: Cause): void {
    const [before, isTyped] = [this.view, typeof cause === "object"];
    this.view = view;
    if (view.errand) return this.run(view.errand, view);
    if (cause === "opened") this.moves.bottom = view.player;
    if (cause === "reply" || cause === "look") this.voice.add(...view.remarks);
    else this.voice.say(...view.remarks);
    // After a refusal the player tries again, and must not play the move by accident.
    if (cause === "opened" || view.ending || (isTyped && view.remarks[0]?.tone === "idea")) this.isPondering = false;
    if (isTyped && view.level !== before?.level) rememberChoice({ level: `${view.level}` });
    if (isTyped && view.style !== before?.style) rememberChoice({ style: view.style });
    if (view.is_rated && !before?.ending && cause !== "opened") void this.tellRating();
    if (cause !== "opened" && cause !== "followed") soundOf(view, before);
    this.moves.set(view.steps.map(nodeOf));
    this.tick();
    if (!isRokadesTurn(view)) void redraw().then(() => this.playAhead(cause === "reply" && !view.ending));
  }

  private run(errand: Errand, { entry, player }: GameView): void {
    if (errand.kind === "wait") this.voice.add(remark(`“${(this.typedAhead = errand.text)}” waits for Rokade's move.`));
    if (errand.kind === "rating") void this.tellRating(true);
    if (errand.kind === "auto") void this.followRating();
    if (errand.kind === "board") this.voice.say(remark(this.board.describe()));
    if (errand.kind === "flip") this.moves.flip();
    if (errand.kind === "review") this.links.review(entry.pgn, entry.players[Number(player === "black")]);
    if (errand.kind === "new") void this.askForGame(errand.text ? { side: errand.text } : {});
    if (errand.kind === "rules") go(`rules&topic=${encodeURIComponent(errand.text)}`);
  }

  private async tellRating(isAlone = false): Promise<void> {
    const [{ view }, { text }] = [this, await rating()];
    if (view === this.view) this.voice.say(...(isAlone ? [] : this.voice.remarks), remark(text));
  }

  private async followRating(): Promise<void> {
    await this.type(`level ${(await rating()).level}`);
    rememberChoice({ level: AUTO });
  }

  /** Makes the move that was typed or made while Rokade thought, or forgets it. */
  private playAhead(isWanted: boolean): void {
    const typed = this.typedAhead;
    this.typedAhead = undefined;
    if (isWanted && !typed) this.board.api.playPremove();
    else this.board.api.cancelPremove();
    if (isWanted && typed) void this.type(typed);
  }

  private tick(): void {
    const before = this.clocks?.map(digits).join();
    this.clocks = this.session.clocks();
    if (this.clocks?.map(digits).join() !== before) void redraw();
  }
}

/** On a phone, the focus in a field would bring up a keyboard over the board. */
const focusOnMoves = (): void => focus(matchMedia("(pointer: coarse)").matches ? ".voice" : ".move-box input");
