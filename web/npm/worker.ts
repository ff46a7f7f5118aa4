// A Worker that takes UCI commands as strings, and posts each line of the answers as a string.

import { load } from "../engine/load.ts";
import type { Engine, Source } from "../engine/types.ts";
import { UciEngine } from "../engine/uci.ts";

let starting: Promise<Engine> | undefined;

async function start(source?: Source): Promise<Engine> {
  await load(() => source ?? new URL("rokade.wasm", location.href));
  const engine = new UciEngine((line) => postMessage(line));
  engine.finished.then(() => close(), reportError);
  return engine;
}

// A first message that is no string says where the module is.
onmessage = ({ data }: MessageEvent<string | { wasm: Source }>) => {
  if (!starting) {
    starting = start(typeof data === "string" ? undefined : data.wasm);
    // Unlike a rejected promise, this reaches the Worker's `onerror`.
    starting.catch(reportError);
  }
  if (typeof data === "string") starting.then((engine) => engine.send(data), () => undefined);
};
