// The page's end of a worker that runs the core.

import { letters } from "../store/memory.ts";
import { serial } from "../ui/serial.ts";
import { packed } from "./module.ts";
import type { Answers, Body, FromWorker, Packed, ToWorker } from "./protocol.ts";

/** The bundle of worker.ts, which the build puts in. */
declare const WORKER: string;

/** A worker holds a file whole, several times over, and ends if its memory runs out. */
const MOST_MEGABYTES = 100;

interface Options<Event> {
  /** The text or the file that the request is about. */
  file?: Blob | string;
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

interface Waiting {
  resolve(answer: never): void;
  reject(error: Error): void;
  onEvent?: (event: never) => void;
}

const cancelled = (): Error => new DOMException("It is cancelled.", "AbortError");

export const isCancelled = (error: unknown): boolean => error instanceof DOMException && error.name === "AbortError";

/** A worker, which starts with the first request and answers in the order of the requests. */
export class Remote {
  private worker?: Promise<Worker>;
  private readonly waiting = new Map<number, Waiting>();
  private readonly inTurn = serial();
  private count = 0;

  ask<Kind extends keyof Answers>(
    kind: Kind,
    body: Body<Kind>,
    { file = "", signal, onEvent }: Options<Answers[Kind][1]> = {},
  ): Promise<Answers[Kind][0]> {
    if (typeof file !== "string" && file.size > MOST_MEGABYTES * 1e6) {
      return Promise.reject(new Error(`That file has over ${MOST_MEGABYTES} MB, which is more than the page reads.`));
    }
    const id = ++this.count;
    const request = JSON.stringify({ [kind]: body });
    const bytes = typeof file === "string" ? new TextEncoder().encode(file).buffer : file.arrayBuffer();
    this.send(id, async () => ({ id, request, letters: letters(), file: await bytes }));
    signal?.addEventListener("abort", () => {
      if (this.waiting.has(id)) this.send(id, () => ({ cancel: id }));
      this.take(id)?.reject(cancelled());
    });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject, onEvent }));
  }

  /** Ends the worker at once, and frees its memory. */
  close(reason = cancelled()): void {
    this.worker?.then((worker) => worker.terminate()).catch(() => undefined);
    this.worker = undefined;
    for (const id of [...this.waiting.keys()]) this.take(id)?.reject(reason);
  }

  /** Reading a file takes time, and no later message may pass it. */
  private send(id: number, message: () => ToWorker | Promise<ToWorker>): void {
    const worker = (this.worker ??= packed().then((module) => this.start(module)));
    worker.catch((error: Error) => this.close(error));
    this.inTurn(async () => (await worker).postMessage(await message())).catch((error: Error) =>
      this.take(id)?.reject(error),
    );
  }

  private start(module: Packed): Worker {
    const worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    worker.onerror = () => this.close(new Error("The engine has stopped. Reload the page to go on."));
    worker.postMessage({ module } satisfies ToWorker);
    return worker;
  }

  private receive(message: FromWorker): void {
    if ("event" in message) this.waiting.get(message.id)?.onEvent?.(message.event as never);
    else if ("error" in message) this.take(message.id)?.reject(new Error(message.error));
    else this.take(message.id)?.resolve(message.answer as never);
  }

  private take(id: number): Waiting | undefined {
    const waiting = this.waiting.get(id);
    this.waiting.delete(id);
    return waiting;
  }
}

/** The worker for all that takes a moment at most. Reviews and analyses have their own. */
export const backend = new Remote();

/** Lends `work` a worker of its own, so that a large file holds up no game. */
export function withRemote<T>(work: (remote: Remote) => Promise<T>): Promise<T> {
  const remote = new Remote();
  return work(remote).finally(() => remote.close());
}
