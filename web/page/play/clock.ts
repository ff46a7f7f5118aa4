// The clocks as the page shows them. They count only time in which the page is awake.

import type { Clocks } from "../core/protocol.ts";

/** A longer gap between two looks, in milliseconds, means that the device has slept. */
const LONGEST_GAP = 2000;

export class Clock {
  private times?: Clocks;
  /** The side whose time is running: 0 for White. */
  private running?: 0 | 1;
  private looked = 0;

  read(): Clocks | undefined {
    const { times, running } = this;
    const now = performance.now();
    if (times && running !== undefined)
      times[running] = Math.max(0, times[running] - Math.min(now - this.looked, LONGEST_GAP));
    this.looked = now;
    return times && [Math.floor(times[0]), Math.floor(times[1])];
  }

  set(times: Clocks | null | undefined): void {
    this.read();
    this.times = times ? [...times] : undefined;
  }

  run(side: 0 | 1 | undefined): void {
    this.read();
    this.running = side;
  }
}
