// The right of one tab to work on something. It is a Web Lock, so it ends with its tab.

export class Lease {
  /** What it is held or waited for. */
  name?: string;
  isHeld = false;
  /** How often it has been granted. */
  term = 0;
  private end?: AbortController;

  constructor(private readonly onChange: () => void) {}

  /** Takes it from the tab that has it, or else waits until that one lets go. It resolves once that is over. */
  ask(name: string, steal: boolean): Promise<void> {
    this.release();
    const { signal } = (this.end = new AbortController());
    this.name = name;
    return new Promise((resolve) => {
      const hold = async (): Promise<unknown> => {
        resolve();
        if (signal.aborted) return;
        [this.isHeld, this.term] = [true, this.term + 1];
        const released = new Promise((end) => signal.addEventListener("abort", end));
        this.onChange();
        return released;
      };
      const request = async (): Promise<unknown> =>
        navigator.locks.request(`rokade:${name}`, steal ? { steal } : { signal }, hold);
      request().catch((error: Error) => {
        // A page that came by plain http has no locks. Its tabs then only follow each other's changes.
        if (signal.aborted || error.name !== "AbortError") return hold();
        void this.ask(name, false);
        this.onChange();
      });
    });
  }

  release(): void {
    this.end?.abort();
    [this.name, this.isHeld] = [undefined, false];
  }
}
