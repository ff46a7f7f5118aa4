// The thread that runs the core, so that no search blocks the page.

import { run } from "../../engine/jobs.ts";
import { load } from "../../engine/load.ts";
import { page_request } from "../../generated/rokade.js";
import type { FromWorker, Packed, ToWorker } from "./protocol.ts";

type Request = Extract<ToWorker, { request: string }>;

const controllers = new Map<number, AbortController>();
/** Settles when the module is loaded, and later when each request is answered, which keeps their order. */
let turn: Promise<void>;
let loaded: Promise<void>;

const send = (message: FromWorker): void => postMessage(message);

function fromBase64(text: string): ArrayBuffer {
  // The browser's own decoder is many times faster, but recent.
  const native = (Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> }).fromBase64?.(text);
  if (native) return native.buffer;
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes.buffer;
}

function unpack(module: Packed): Promise<ArrayBuffer> {
  const { body } = new Response(typeof module === "string" ? fromBase64(module) : module);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function answer({ id, request, file, letters }: Request, signal: AbortSignal): Promise<void> {
  try {
    await loaded;
    const onProgress = (event: unknown): void => send({ id, event });
    send({ id, answer: await run(page_request(request, new Uint8Array(file), letters), { signal, onProgress }) });
  } catch (error) {
    // After a trap the module cannot go on, and this reaches the worker's `onerror`.
    if (error instanceof WebAssembly.RuntimeError) reportError(error);
    else send({ id, error: error instanceof Error ? error.message : String(error) });
  }
  controllers.delete(id);
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    loaded = load(() => unpack(data.module)).catch((error: unknown) => {
      throw new Error(`The engine could not start (${String(error)}).`);
    });
    turn = loaded.catch(() => undefined);
  } else if ("cancel" in data) {
    controllers.get(data.cancel)?.abort();
  } else {
    const controller = new AbortController();
    controllers.set(data.id, controller);
    turn = turn.then(() => answer(data, controller.signal));
  }
};
