// The game that this tab shows. Of the tabs whose board can be seen, one owns the game: it runs the
// clock, asks for Rokade's replies and stores each change. The others follow what it stores.

import type { Clocks, GameAction, GameView, Choices } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import { Keeper, type Stored, games } from "../store/games.ts";
import { Lease } from "../store/lease.ts";
import { remember } from "../store/memory.ts";
import { day } from "../store/puzzles.ts";
import { serial } from "../ui/serial.ts";
import { Clock } from "./clock.ts";

/** The milliseconds before Rokade's reply, so that the eye can tell the two moves apart. */
const PAUSE = 300;
const CHANGED_BY_ADVICE = /^\[(\w+Clock|Rated) .*\n/gm;

/** Why the view has changed: a game is opened, another tab has moved, or something was done here. */
export type Cause = "opened" | "followed" | GameAction;

const today = (): string => day().replace(/-/g, ".");
const sideOf = ({ player }: GameView): 0 | 1 => (player === "white" ? 0 : 1);

export const isRokadesTurn = ({ ending, steps, player }: GameView): boolean =>
  !ending && steps[steps.length - 1]?.turn !== player;

const restore = ({ pgn, clocks, offers_draw }: Omit<Stored, "updated">): Promise<GameView> =>
  backend.ask("restore", { pgn, clocks: clocks ?? null, offers_draw: Boolean(offers_draw), date: today() });

const recordOf = ({ entry, clocks, offers_draw }: GameView): Omit<Stored, "updated"> => ({
  ...entry,
  clocks,
  offers_draw,
});

export class Session {
  view?: GameView;
  private keeper = new Keeper(games);
  private readonly clock = new Clock();
  private readonly lease = new Lease(() => this.follow());
  private readonly inTurn = serial();
  private isShown = false;
  private isThinking = false;
  private isFlagCalled = false;
  private replyTimer?: number;

  /** `watch` shows that the core is at work, and any failure. */
  constructor(
    private readonly onView: (view: GameView, cause: Cause) => void,
    private readonly watch: <T>(work: Promise<T>) => Promise<T | undefined>,
  ) {
    games.watch((isForeign) => isForeign && this.follow());
    for (const event of ["visibilitychange", "focus", "pageshow"]) addEventListener(event, () => this.attend());
    addEventListener("pagehide", () => this.letGo());
    setInterval(() => this.saveClocks(), 1000);
  }

  /** Is told whether the board's view is the one that the page shows. */
  show(isShown: boolean): void {
    this.isShown = isShown;
    this.attend();
  }

  /** Begins a game. One that the player has not asked for is stored only from its first move. */
  start(setup: Choices, isAskedFor = true): Promise<void> {
    return this.inTurn(async () => {
      const view = await backend.ask("start", { ...setup, date: today() });
      this.letGo();
      // A game without moves is in no list, so it is no harm if it cannot be deleted.
      await games.change([this.keeper.id], (old) => (old?.moves === 0 ? undefined : old)).catch(() => undefined);
      this.keeper = new Keeper(games);
      if (isAskedFor) await this.save(view);
      this.take(view, "opened");
    });
  }

  resume(id: string): Promise<void> {
    return this.inTurn(async () => {
      const stored = await games.get(id);
      if (!stored) throw new Error("That game is no longer stored.");
      await this.open(id, stored, "opened");
    });
  }

  /** Does what the player asks for, which makes this tab the owner. */
  async act(action: GameAction): Promise<void> {
    const work = async (): Promise<void> => {
      if (!this.lease.isHeld) await this.lease.ask(this.keeper.id, true);
      await this.catchUp();
      const view = await this.ask(action);
      if (this.hasChanged(view)) await this.save(view);
      this.take(view, action);
    };
    await this.watch(this.inTurn(work));
  }

  /** The time that each side has now. It has the core call a flag that has fallen. */
  clocks(): Clocks | undefined {
    const [{ view }, clocks] = [this, this.clock.read()];
    if (view && clocks?.[sideOf(view)] === 0 && this.isPlayersTime() && !this.isFlagCalled) {
      this.isFlagCalled = true;
      this.actAlone("look");
    }
    return clocks;
  }

  /** Whether more has changed than these `tags`. Those of the clocks are no reason to store a game anew. */
  private hasChanged({ entry }: GameView, tags = /^\[\w+Clock .*\n/gm): boolean {
    return entry.pgn.replace(tags, "") !== this.view?.entry.pgn.replace(tags, "");
  }

  private ask(action: GameAction): Promise<GameView> {
    return backend.ask("game", { action, left: (this.view && this.clock.read()?.[sideOf(this.view)]) ?? null });
  }

  /** Rokade's reply and a fallen flag count only if this tab has owned the game all the while. */
  private actAlone(action: "reply" | "look"): void {
    const work = async (): Promise<void> => {
      const [{ view: before }, { term }] = [this, this.lease];
      if (!before || !this.lease.isHeld || isRokadesTurn(before) !== (action === "reply")) return this.goOn();
      this.isThinking = action === "reply";
      this.goOn();
      const view = await this.ask(action).finally(() => (this.isThinking = false));
      const counts = this.lease.isHeld && this.lease.term === term;
      if (counts && (await this.keeper.trySave(recordOf(view)))) {
        remember("game", this.keeper.id);
        return this.take(view, action);
      }
      await restore(recordOf(before));
      this.clock.set(before.clocks);
      await this.catchUp();
      this.goOn();
    };
    void this.watch(this.inTurn(work));
  }

  private async save(view: GameView): Promise<void> {
    await this.keeper.save(recordOf(view));
    remember("game", this.keeper.id);
  }

  private async open(id: string, stored: Stored, cause: Cause): Promise<void> {
    const view = await restore(stored);
    if (id !== this.keeper.id) this.letGo();
    // A game with notes or other names stays as it is, and goes on as a copy.
    this.keeper = view.is_whole ? new Keeper(games, id, stored.pgn) : new Keeper(games);
    remember("game", id);
    this.take(view, cause);
  }

  /** Takes up what another tab has stored. */
  private async catchUp(): Promise<void> {
    const stored = await games.get(this.keeper.id);
    if (!stored) return;
    if (stored.pgn !== this.keeper.basis) return this.open(this.keeper.id, stored, "followed");
    const [ours, theirs] = [this.clock.read(), stored.clocks];
    if (ours && theirs) this.clock.set([Math.min(ours[0], theirs[0]), Math.min(ours[1], theirs[1])]);
  }

  private follow(): void {
    if (!this.lease.isHeld) this.goOn();
    void this.watch(this.inTurn(() => this.catchUp().then(() => this.goOn())));
  }

  /** Holds the lease just while the board can be seen. The tab with the focus comes first. */
  private attend(): void {
    if (!this.view || !this.isShown || document.hidden) return this.letGo();
    const isWanted = this.lease.name !== this.keeper.id || (!this.lease.isHeld && document.hasFocus());
    if (isWanted) void this.lease.ask(this.keeper.id, document.hasFocus());
  }

  private letGo(): void {
    this.saveClocks();
    this.lease.release();
    this.goOn();
  }

  private isPlayersTime(): boolean {
    return this.lease.isHeld && Boolean(this.view && !this.view.ending && !isRokadesTurn(this.view));
  }

  private saveClocks(): void {
    const clocks = this.clock.read();
    if (clocks && this.isPlayersTime()) void this.keeper.saveClocks(clocks);
  }

  private take(view: GameView, cause: Cause): void {
    // The player's time has run on while the coach thought.
    const isAdvice = cause !== "opened" && cause !== "followed" && !this.hasChanged(view, CHANGED_BY_ADVICE);
    if (!isAdvice) this.clock.set(view.clocks);
    this.view = view;
    if (cause !== "followed" || this.lease.name !== this.keeper.id) this.attend();
    this.goOn();
    this.onView(view, cause);
  }

  /** Runs the right clock, and plans Rokade's reply, if this tab is the owner. */
  private goOn(): void {
    const { view } = this;
    clearTimeout(this.replyTimer);
    if (!view || !this.lease.isHeld || view.ending) return this.clock.run(undefined);
    const side = sideOf(view);
    this.isFlagCalled = false;
    this.clock.run(this.isThinking ? (side ? 0 : 1) : isRokadesTurn(view) ? undefined : side);
    if (isRokadesTurn(view) && !this.isThinking)
      this.replyTimer = window.setTimeout(() => this.actAlone("reply"), PAUSE);
  }
}
