// The UCI conversation, in a module that has been loaded.

import { Conversation } from "../generated/rokade.js";
import { bytesOf } from "./bytes.ts";
import { run, wake } from "./jobs.ts";
import type { Engine, Text } from "./types.ts";

type Listener = (line: string) => void;

const listeners = new Map<number, Listener>();
let opened = 0;

/** The module calls this with one or more whole lines. */
export function deliver(conversation: number, lines: string): void {
  const listener = listeners.get(conversation);
  // A listener may throw or send a command, and neither can be done from inside the module.
  for (const line of lines.split("\n").slice(0, -1)) queueMicrotask(() => listener?.(line));
}

/** An engine whose answers go to a listener, line by line. */
export class UciEngine implements Engine {
  readonly finished: Promise<void>;
  readonly #number = opened++;
  readonly #conversation = new Conversation(this.#number);
  #isOpen = true;
  #work: Promise<void> = Promise.resolve();
  #finish!: () => void;
  #fail!: (error: unknown) => void;

  constructor(onLine: Listener) {
    listeners.set(this.#number, onLine);
    this.finished = new Promise((resolve, reject) => {
      [this.#finish, this.#fail] = [resolve, reject];
    });
  }

  send(commands: Text): void {
    if (!this.#isOpen) return;
    const goesOn = this.#conversation.receive(bytesOf(commands));
    this.#work = run<undefined>(this.#conversation.catch_up()).catch(this.#fail);
    if (goesOn) wake();
    else this.close();
  }

  /** Resolves when more commands are welcome, which is at once unless a flood of them waits. */
  async room(): Promise<void> {
    if (!this.#isOpen || this.#conversation.has_room()) return;
    wake();
    await this.#work;
  }

  close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#conversation.close();
    this.#conversation.free();
    wake();
    void this.#work.then(() => {
      listeners.delete(this.#number);
      this.#finish();
    });
  }
}
