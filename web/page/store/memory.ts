// Where the user left off. A tab has its own memory, and a new tab begins with the latest one's.
// Nothing here is the user's work, so a refusal to store it passes without a word.

import type { Letters } from "../core/protocol.ts";

const known = new Map<string, unknown>();
export const keyOf = (name: string): string => `rokade:memory:1:${name}`;

/** Runs `work` on the storage. A browser may refuse even to hand that over. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function recall<T>(name: string): T | undefined {
  const read = (storage: Storage): unknown => JSON.parse(storage.getItem(keyOf(name)) ?? "null");
  return (known.get(name) ?? attempt(() => read(sessionStorage) ?? read(localStorage)) ?? undefined) as T;
}

/** What is large stays with the tab, where it takes no room from the other choices. */
export function remember(name: string, value: unknown, { isLarge = false } = {}): void {
  known.set(name, value);
  const text = JSON.stringify(value);
  attempt(() => {
    sessionStorage.removeItem(keyOf(name));
    sessionStorage.setItem(keyOf(name), text);
  });
  if (!isLarge) attempt(() => localStorage.setItem(keyOf(name), text));
}

export const letters = (): Letters => recall<Letters>("letters") ?? "en";
