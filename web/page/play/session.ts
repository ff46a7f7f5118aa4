// The game that this tab is playing: it asks the core, stores each change, and follows other tabs.

import type { Clocks, GameAction, GameView, Setup } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import { Keeper, games } from "../store/games.ts";
import { remember } from "../store/memory.ts";
import { day } from "../store/puzzles.ts";

/** The milliseconds before Rokade's reply, so that the eye can tell the two moves apart. */
const PAUSE = 300;

/** Why the view has changed. */
export type Cause = "opened" | "acted" | "replied";

const today = (): string => day().replace(/-/g, ".");

export const isRokadesTurn = ({ ending, steps, player }: GameView): boolean =>
  !ending && steps[steps.length - 1]?.turn !== player;

export class Session {
  view?: GameView;
  private keeper = new Keeper(games);
  /** The moment from which the side to move is charged for its time. */
  private since = 0;
  /** The PGN of the last view, whether it was stored or not. */
  private pgn = "";
  private replyTimer?: number;
  private isFlagCalled = false;

  /** `watch` shows that the core is at work, and any failure. */
  constructor(
    private readonly onView: (view: GameView, cause: Cause) => void,
    private readonly watch: <T>(work: Promise<T>) => Promise<T | undefined>,
  ) {
    games.watch((id) => {
      if (id === this.keeper.id && this.keeper.foreign()) void watch(this.resume(id, false));
    });
    // The tab in which the player has moved may have been closed before Rokade replied.
    addEventListener("focus", () => this.goOn());
    // Storage has no lock, so a tab that only follows could write an old game over the player's move.
    setInterval(() => document.hasFocus() && this.saveClocks(), 1000);
    addEventListener("pagehide", () => this.saveClocks());
  }

  /** Begins a game. One that the player has not asked for is stored only from its first move. */
  async start(setup: Setup, isAskedFor = true): Promise<void> {
    const view = await backend.ask("start", { ...setup, date: today() });
    if (games.get(this.keeper.id)?.moves === 0) games.remove(this.keeper.id);
    [this.keeper, this.pgn] = [new Keeper(games), isAskedFor ? "" : view.entry.pgn];
    this.take(view, "opened");
    this.goOn();
  }

  /** Takes up a stored game. A tab that only follows another leaves Rokade's reply to that one. */
  async resume(id: string, replies = true): Promise<void> {
    const stored = games.get(id);
    if (!stored) throw new Error("That game is no longer stored.");
    const view = await backend.ask("restore", { pgn: stored.pgn, clocks: stored.clocks ?? null, date: today() });
    // A game with notes or other names stays as it is, and goes on as a copy.
    this.keeper = view.is_whole ? new Keeper(games, id, stored.pgn) : new Keeper(games);
    this.pgn = view.entry.pgn;
    remember("game", id);
    this.take(view, "opened");
    if (replies) this.goOn();
  }

  async act(action: GameAction): Promise<void> {
    const view = await this.watch(backend.ask("game", action));
    if (!view) return;
    this.take(view, action === "reply" || action === "look" ? "replied" : "acted");
    this.goOn();
  }

  /** The time that each side has now. It has the core call a flag that has fallen. */
  clocks(): Clocks | undefined {
    const { view } = this;
    if (!view?.clocks || view.ending) return view?.clocks ?? undefined;
    const side = view.steps[view.steps.length - 1]?.turn === "white" ? 0 : 1;
    const clocks: Clocks = [...view.clocks];
    clocks[side] = Math.max(0, clocks[side] - Math.max(0, Date.now() - this.since));
    if (clocks[side] === 0 && !this.isFlagCalled && !isRokadesTurn(view)) {
      this.isFlagCalled = true;
      void this.act("look");
    }
    return clocks;
  }

  private saveClocks(): void {
    const clocks = this.clocks();
    if (clocks && this.view && !this.view.ending && !isRokadesTurn(this.view)) this.keeper.saveClocks(clocks);
  }

  private take(view: GameView, cause: Cause): void {
    clearTimeout(this.replyTimer);
    this.view = view;
    this.since = Date.now() + (isRokadesTurn(view) ? PAUSE : 0);
    this.isFlagCalled = false;
    if (view.entry.pgn !== this.pgn) {
      this.pgn = view.entry.pgn;
      this.keeper.save(view.entry, view.clocks);
      remember("game", this.keeper.id);
    }
    this.onView(view, cause);
  }

  private goOn(): void {
    clearTimeout(this.replyTimer);
    if (this.view && isRokadesTurn(this.view)) this.replyTimer = window.setTimeout(() => void this.act("reply"), PAUSE);
  }
}
