// The view of a game against Rokade.

import type { GameAction, GameView, LevelRange, Choices } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import type { Links } from "../links.ts";
import { type View, go } from "../router.ts";
import { games } from "../store/games.ts";
import { recall } from "../store/memory.ts";
import { Board, opposite } from "../ui/board.ts";
import { fill, h, iconButton } from "../ui/dom.ts";
import { MoveList } from "../ui/moves.ts";
import { playSound, soundSwitch } from "../ui/sound.ts";
import { type Walk, announce, moveBox, numbered, spoken, table, walkButtons, walkByKey } from "../ui/table.ts";
import { Voice, remark } from "../ui/voice.ts";
import { obey } from "./commands.ts";
import { drawLevels } from "./level.ts";
import { Seat } from "./seat.ts";
import { type Cause, Session, isRokadesTurn } from "./session.ts";
import { askForSetup, lastSetup, rememberLevel } from "./setup.ts";
import { type Controls, toolsFor } from "./tools.ts";
import { welcome } from "./welcome.ts";

/** Plays the sound of what is new in `view`. */
function sound(view: GameView, before?: GameView): void {
  const { check, san } = view.steps[view.steps.length - 1];
  if (view.ending && !before?.ending) playSound("end");
  else if (view.steps.length > (before?.steps.length ?? 0))
    playSound(check ? "check" : san.includes("x") ? "capture" : "move");
}

export class Play implements View {
  private readonly range: Promise<LevelRange> = backend.ask("levels", null);
  private readonly voice = new Voice();
  private readonly session = new Session(
    (view, cause) => this.take(view, cause),
    (work) => this.voice.during(work),
  );
  private readonly board = new Board((text) => this.move(text));
  private readonly level = h("select", { name: "level", hidden: true, "aria-label": "Rokade's level" });
  private readonly seats = { rokade: new Seat("Rokade", this.level), player: new Seat("You") };
  private readonly tools = h("div", { class: "tools" });
  private readonly moves = new MoveList("moves", (ply) => this.browse(ply));
  private readonly walk: Walk = {
    first: () => this.browse(0),
    back: () => this.browse(this.ply - 1),
    forward: () => this.browse(this.ply + 1),
    last: () => this.browse(Infinity),
  };
  readonly element = table(
    "play",
    [this.seats.rokade.element, this.board.element, this.seats.player.element],
    [
      welcome(
        () => this.begin(),
        () => this.askForGame(),
      ),
      this.voice.element,
      this.tools,
      moveBox("Type a move, or “help”", (line) => this.type(line)),
      this.moves.element,
      h(
        "div",
        { class: "walk" },
        ...walkButtons(this.walk),
        iconButton("flip", "Flip", () => this.flip()),
        soundSwitch(),
      ),
    ],
  );
  private readonly opened: Promise<void>;
  /** The ply that the board shows. */
  private ply = 0;
  private isFlipped = false;
  /** Whether the next move on the board is explained, and not played. */
  private isPondering = false;
  /** A move that was typed while Rokade thought. */
  private typedAhead?: string;
  private heard?: GameView;

  constructor(private readonly links: Links) {
    this.level.onchange = () => this.act({ level: this.level.value });
    this.seats.player.element.classList.add("near");
    this.seats.rokade.element.classList.add("black");
    setInterval(() => this.tick(), 100);
    this.opened = this.voice.during(this.open());
  }

  enter(): void {
    this.session.show(true);
  }

  leave(): void {
    this.session.show(false);
  }

  key(event: KeyboardEvent): void {
    walkByKey(event, this.walk, () => this.flip());
  }

  async resume(id: string): Promise<void> {
    await this.opened;
    await this.session.resume(id);
    this.element.classList.remove("new");
    go("play");
  }

  askForGame(wanted: Partial<Choices> = {}): void {
    const start = async (setup: Choices): Promise<void> => {
      await this.opened;
      await this.session.start(setup);
      this.element.classList.remove("new");
      go("play");
    };
    void this.range.then((range) => askForSetup(range, wanted, start, () => this.focus()));
  }

  /** The last game, or else a first one, which waits behind the welcome. */
  private async open(): Promise<void> {
    const id = recall<string>("game") ?? "";
    this.element.classList.toggle("new", !id);
    const isKnown = Boolean(id && (await games.get(id)));
    if (id && !isKnown) this.element.classList.add("new");
    if (isKnown) await this.voice.during(this.session.resume(id));
    const setup = lastSetup(await this.range);
    if (!this.session.view)
      await this.session.start({ ...setup, side: "white", clock: "", odds: "", start: "usual" }, false);
  }

  private begin(): void {
    this.element.classList.remove("new");
    void this.opened.then(() =>
      this.voice.add(remark("It is your move. Drag a piece, or tap it to see where it can go.")),
    );
    this.focus();
  }

  private focus(): void {
    // On a phone, the focus in a field would bring up a keyboard over the board.
    const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
    (hasKeyboard ? this.element.querySelector("input") : this.voice.element)?.focus({ preventScroll: true });
  }

  private act(action: GameAction, onEarly?: () => void): void {
    this.element.classList.remove("new");
    void this.session.act(action, onEarly);
  }

  private move(text: string): void {
    this.act(this.isPondering ? { consider: text } : { play: text }, () => {
      this.typedAhead = text;
      this.voice.add(remark(`“${text}” waits for Rokade's move.`));
    });
  }

  private type(line: string): void {
    const { view } = this.session;
    if (!view) void this.opened.then(() => this.session.view && this.type(line));
    else if (!obey(line, this.controls(view))) this.move(line);
  }

  private controls(view: GameView): Controls {
    const { pgn, players } = view.entry;
    return {
      view,
      isPondering: this.isPondering,
      act: (action) => this.act(action),
      say: (text) => this.voice.say(remark(text)),
      describeBoard: () => this.board.describe(),
      flip: () => this.flip(),
      ponder: () => this.ponder(),
      review: () => this.links.review(pgn, players[Number(view.player === "black")]),
      analyse: () => void this.links.analyse({ text: pgn, ply: this.ply, bottom: view.player }),
      newGame: (side) => this.askForGame(side ? { side } : {}),
    };
  }

  private flip(): void {
    this.isFlipped = !this.isFlipped;
    this.draw();
  }

  private ponder(): void {
    this.isPondering = !this.isPondering;
    this.voice.say(
      remark(this.isPondering ? "Make a move. It will be explained, and not played." : "Your next move counts."),
    );
    this.browse(Infinity);
  }

  private browse(ply: number): void {
    const steps = this.session.view?.steps ?? [];
    const [before, step] = [this.ply, steps[(this.ply = Math.max(0, Math.min(ply, steps.length - 1)))]];
    if (step && before !== this.ply) announce(spoken(step));
    this.draw();
  }

  private take(view: GameView, cause: Cause): void {
    const did = (kind: string): boolean => typeof cause === "object" && kind in cause;
    if (cause === "opened") this.isFlipped = false;
    if (cause === "reply" || cause === "look") this.voice.add(...view.remarks);
    else this.voice.say(...view.remarks);
    // After a refusal the player tries again, and must not play the move by accident.
    if (cause === "opened" || view.ending || (did("consider") && view.remarks[0]?.tone === "idea"))
      this.isPondering = false;
    if (did("level")) rememberLevel(view.level);
    if (cause !== "opened" && cause !== "followed") sound(view, this.heard);
    this.heard = view;
    this.moves.set(view.steps.map((step, ply) => (ply ? { move: numbered(step), title: step.words } : {})));
    this.ply = view.steps.length - 1;
    this.draw();
    void this.range.then(({ levels }) => drawLevels(this.level, levels, view));
    if (!isRokadesTurn(view)) this.playAhead(cause === "reply" && !view.ending);
  }

  /** Makes the move that was typed or made while Rokade thought, or forgets it. */
  private playAhead(isWanted: boolean): void {
    const typed = this.typedAhead;
    this.typedAhead = undefined;
    if (isWanted && !typed) return this.board.playPremove();
    this.board.cancelPremove();
    if (isWanted && typed) this.move(typed);
  }

  private draw(): void {
    const { view } = this.session;
    const step = view?.steps[this.ply];
    if (!view || !step) return;
    const bottom = this.isFlipped ? opposite(view.player) : view.player;
    const waiting = isRokadesTurn(view) ? view.player : undefined;
    const live = this.ply === view.steps.length - 1 && { legal: view.legal, waiting, marks: this.voice.remarks };
    this.board.show({ step, bottom, ...live });
    this.seats.player.show(view, view.player, !this.isFlipped);
    this.seats.rokade.show(view, opposite(view.player), this.isFlipped);
    fill(this.tools, toolsFor(this.controls(view)));
    this.moves.mark(this.ply);
    this.tick();
  }

  private tick(): void {
    const clocks = this.session.clocks();
    for (const seat of Object.values(this.seats)) seat.showTime(clocks);
  }
}
