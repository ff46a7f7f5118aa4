// The thread that runs the core, so that no search blocks the page.

import { run } from "../../engine/jobs.ts";
import { load } from "../../engine/load.ts";
import { page_request } from "../../generated/rokade.js";
import type { FromWorker, ToWorker } from "./protocol.ts";

type Request = Extract<ToWorker, { request: string }>;

const controllers = new Map<number, AbortController>();
/** Settles when the module is loaded, and later when each request is answered, which keeps their order. */
let turn: Promise<void>;
let loaded: Promise<void>;

const send = (message: FromWorker): void => postMessage(message);

/** The module, from gzip in Base64. */
async function unpack(text: Blob): Promise<ArrayBuffer> {
  const letters = atob(await text.text());
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

async function answer({ id, request, file, letters }: Request, signal: AbortSignal): Promise<void> {
  try {
    await loaded;
    const bytes = new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
    const onProgress = (event: unknown): void => send({ id, event });
    send({ id, answer: await run(page_request(request, bytes, letters), { signal, onProgress }) });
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
