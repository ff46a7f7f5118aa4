// Adding games or analyses that may be here already, in the same, an earlier or a later version.

import type { Stored } from "./games.ts";
import { type Change, type Shelf, newId } from "./shelf.ts";

const contents = new WeakMap<Stored, Set<string>>();

/** Each move, glyph and comment, under the moves that lead to it. The core has written the PGN. */
function contentOf(record: Stored): Set<string> {
  const known = contents.get(record);
  if (known) return known;
  const [content, branches] = [new Set<string>(), [] as [string, string][]];
  let [before, line] = ["", ""];
  for (const token of record.pgn.replace(/^(\[.*\n)*/, "").match(/\{[^}]*\}|[()]|[^\s(){]+/g) ?? []) {
    if (token === "(") [, line] = [branches.push([before, line]), before];
    else if (token === ")") [before, line] = branches.pop() ?? ["", ""];
    else if (/^[{$]/.test(token)) content.add(`${line} ${token.replace(/\s+/g, " ")}`);
    else if (/^[^\d*]/.test(token)) content.add(([before, line] = [line, `${line} ${token}`])[1]);
  }
  contents.set(record, content);
  return content;
}

/** Whether `later` is `earlier` with more. A game that has ended does not go on, but its analysis does. */
function continues(later: Stored, earlier: Stored, isAnalysis: boolean): boolean {
  if (earlier.is_over && !isAnalysis) return false;
  const all = contentOf(later);
  for (const part of contentOf(earlier)) if (!all.has(part)) return false;
  return true;
}

/** What stays the same while a game goes on: its tags, but for the result, the opponent and the clocks. */
const headOf = ({ pgn }: Stored): string =>
  (/^(\[.*\n)*/.exec(pgn)?.[0] ?? "").replace(
    /^\[(Result|Termination|TimeControl|\w+Clock|\w+Elo|Rated|RokadeStyle) .*\n/gm,
    "",
  );

/** Adds what `shelf` lacks of `records`. Of two versions of a game, the one that has all of the other stays. */
export async function merge(shelf: Shelf<Stored>, records: Stored[], isAnalysis: boolean): Promise<Change<Stored>[]> {
  if (!records.length) return [];
  const [stored, incoming] = [await shelf.all(), new Set(records.map(({ pgn }) => pgn))];
  const known = new Set(stored.map(([, { pgn }]) => pgn));
  const byHead = new Map<string, [string, Stored][]>();
  for (const entry of stored) {
    const head = headOf(entry[1]);
    if (!byHead.get(head)?.push(entry)) byHead.set(head, [entry]);
  }
  const wanted = new Map<string, { record: Stored; replaces?: string }>();
  for (const record of records) {
    if (known.has(record.pgn)) continue;
    known.add(record.pgn);
    const versions = byHead.get(headOf(record)) ?? [];
    if (versions.some(([, here]) => continues(here, record, isAnalysis))) continue;
    // One that the file has too, or that has a name of its own, is no earlier version.
    const isFree = (id: string, { pgn, name }: Stored): boolean =>
      !wanted.has(id) && !incoming.has(pgn) && (!name || name === record.name);
    const earlier = versions.find(([id, here]) => isFree(id, here) && continues(record, here, isAnalysis));
    wanted.set(earlier?.[0] ?? newId(), { record, replaces: earlier?.[1].pgn });
  }
  return shelf.change([...wanted.keys()], (old, id) =>
    !old || old.pgn === wanted.get(id)?.replaces ? wanted.get(id)?.record : old,
  );
}
