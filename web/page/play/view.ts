// The view of a game against Rokade.

import type { GameAction, GameView, LevelRange, Setup } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import type { Links } from "../links.ts";
import { type View, go } from "../router.ts";
import { games } from "../store/games.ts";
import { recall } from "../store/memory.ts";
import { Board, opposite } from "../ui/board.ts";
import { fill, h, iconButton } from "../ui/dom.ts";
import { type Walk, announce, moveBox, spoken, table, walkButtons, walkByKey } from "../ui/table.ts";
import { Voice, remark } from "../ui/voice.ts";
import { obey } from "./commands.ts";
import { drawLevels } from "./level.ts";
import { drawMoves } from "./moves.ts";
import { Seat } from "./seat.ts";
import { type Cause, Session, isRokadesTurn } from "./session.ts";
import { askForSetup, lastSetup } from "./setup.ts";
import { type Controls, toolsFor } from "./tools.ts";
import { welcome } from "./welcome.ts";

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
  private readonly moves = h("div", { class: "moves card", role: "group", "aria-label": "Moves" });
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
      this.moves,
      h(
        "div",
        { class: "walk" },
        ...walkButtons(this.walk),
        iconButton("flip", "Flip", () => this.flip()),
      ),
    ],
  );
  private readonly opened: Promise<void>;
  /** The ply that the board shows. */
  private ply = 0;
  private isFlipped = false;
  /** Whether the next move on the board is explained, and not played. */
  private isPondering = false;

  constructor(private readonly links: Links) {
    this.level.onchange = () => this.act({ level: this.level.value });
    this.seats.player.element.classList.add("near");
    this.seats.rokade.element.classList.add("black");
    setInterval(() => this.tick(), 100);
    this.opened = this.voice.during(this.open());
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

  askForGame(wanted: Partial<Setup> = {}): void {
    const start = async (setup: Setup): Promise<void> => {
      await this.session.start(setup);
      this.element.classList.remove("new");
      go("play");
    };
    void this.range.then((range) => askForSetup(range, wanted, start));
  }

  /** The last game, or else a first one, which waits behind the welcome. */
  private async open(): Promise<void> {
    const id = recall<string>("game") ?? "";
    const isKnown = Boolean(games.get(id));
    this.element.classList.toggle("new", !isKnown);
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
    // On a phone, the focus in a field would bring up a keyboard over the board.
    const hasKeyboard = matchMedia("(pointer: fine)").matches;
    (hasKeyboard ? this.element.querySelector("input") : this.voice.element)?.focus({ preventScroll: true });
  }

  private act(action: GameAction): void {
    this.element.classList.remove("new");
    void this.session.act(action);
  }

  private move(text: string): void {
    this.act(this.isPondering ? { consider: text } : { play: text });
  }

  private type(line: string): void {
    const { view } = this.session;
    if (!view || !obey(line, this.controls(view))) this.move(line);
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
    if (cause === "opened") this.isFlipped = false;
    if (cause === "replied") this.voice.add(...view.remarks);
    else this.voice.say(...view.remarks);
    // After a refusal the player tries again, and must not play the move by accident.
    this.isPondering &&= cause === "acted" && view.remarks[0]?.tone === "bad";
    this.ply = view.steps.length - 1;
    this.draw();
    void this.range.then(({ levels }) => drawLevels(this.level, levels, view));
    if (cause === "replied") this.board.playPremove();
    else if (!isRokadesTurn(view)) this.board.cancelPremove();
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
    drawMoves(this.moves, view.steps, this.ply, (ply) => this.browse(ply));
    this.tick();
  }

  private tick(): void {
    const clocks = this.session.clocks();
    for (const seat of Object.values(this.seats)) seat.showTime(clocks);
  }
}
