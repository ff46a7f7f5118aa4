// A Worker that takes UCI commands as strings, and posts each line of the answers as a string.

import { load } from "../engine/load.ts";
import type { Engine, Source } from "../engine/types.ts";
import { UciEngine } from "../engine/uci.ts";
import { packagedModule } from "#packaged";

let starting: Promise<Engine> | undefined;
let hasFailed = false;

async function start(source?: Source): Promise<Engine> {
  await load(() => source ?? packagedModule());
  const engine = new UciEngine((line) => postMessage(line));
  engine.finished.then(() => close(), fail);
  return engine;
}

/** Ends the Worker. Unlike a rejected promise, the error reaches its `onerror`. */
function fail(error: unknown): void {
  if (!hasFailed) reportError(error);
  hasFailed = true;
  close();
}

// A first message that is no string says where the module is.
onmessage = ({ data }: MessageEvent<string | { wasm: Source }>) => {
  starting ??= start(typeof data === "string" ? undefined : data.wasm);
  starting.then((engine) => typeof data === "string" && engine.send(data)).catch(fail);
};
