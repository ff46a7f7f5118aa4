// A place in the tree of openings, as an address and as the core takes it.

import type { Side, Walk } from "../core/protocol.ts";
import { recall } from "../store/memory.ts";
import { bookFor } from "../store/repertoire.ts";
import { ownProfile } from "./own.ts";

export const addressOf = (view: string, side: Side, moves: string[]): string =>
  `${view}&side=${side}&moves=${moves.join("+")}`;

export async function walkOf(address: URLSearchParams): Promise<Walk> {
  const [{ level }, book] = [await ownProfile(), await bookFor(address.get("side") === "black" ? "black" : "white")];
  const moves = address.get("moves")?.split(" ").filter(Boolean) ?? [];
  return { book, moves, name: address.get("name"), rating: recall<number>("people") ?? null, level };
}
