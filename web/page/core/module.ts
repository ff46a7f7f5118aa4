// Where the engine's module comes from. The one file holds it, and the site downloads and caches it.

import { type Child, h, redraw } from "../ui/dom.ts";
import type { Packed } from "./protocol.ts";

/** It stands last in the file, so that the page shows before all of it has arrived. */
const holder = new Promise<HTMLElement | null>((resolve) =>
  addEventListener("DOMContentLoaded", () => resolve(document.getElementById("module"))),
);

let loading: Promise<Packed> | undefined;
/** The share of the module that has arrived, while it is on its way. */
let share: number | undefined;

export const downloadBar = (): Child =>
  share !== undefined && h("label", { id: "download" }, "Loading the engine ", h("progress", { value: share }));

function showShare(value?: number): void {
  share = value;
  void redraw();
}

/** The gzipped module. After a failure, the next call tries again. */
export function packed(): Promise<Packed> {
  return (loading ??= holder.then(read).catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

function read(element: HTMLElement | null): Packed | Promise<Packed> {
  const { name, bytes } = element?.dataset ?? {};
  return name ? fromSite(name, Number(bytes)) : (element?.textContent ?? "");
}

async function fromSite(name: string, size: number): Promise<ArrayBuffer> {
  const home = new URL(".", location.href).href;
  // Plain http has no cache, and a private window may refuse it.
  const cache = await window.caches?.open(`rokade:${home}`).catch(() => undefined);
  const cached = await (await cache?.match(name))?.arrayBuffer();
  const bytes = cached ?? (await download(name, size));
  if (cache) keepForOffline(cache, name, cached ? undefined : bytes).catch(() => undefined);
  return bytes;
}

/** The page is cached only after its engine, so the two always fit. site/offline.js serves it. */
async function keepForOffline(cache: Cache, name: string, bytes?: ArrayBuffer): Promise<void> {
  if (bytes) await cache.put(name, new Response(bytes));
  await navigator.serviceWorker.register("offline.js");
  const page = await fetch(".");
  if (!(await page.clone().text()).includes(name)) return;
  await cache.put(".", page);
  for (const request of await cache.keys()) {
    if (request.url.endsWith(".bin") && !request.url.endsWith(name)) await cache.delete(request);
  }
}

async function download(name: string, size: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(size);
  let filled = 0;
  showShare(0);
  try {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      bytes.set(part.value, filled);
      filled += part.value.length;
      showShare(filled / size);
    }
    if (filled < size) throw new Error(`${filled} of ${size} bytes came`);
    return bytes.buffer;
  } catch (error) {
    throw new Error(`The engine could not be loaded from ${name} (${(error as Error).message}). Reload to try again.`);
  } finally {
    showShare();
  }
}
