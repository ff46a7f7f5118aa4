// Getting finished games from Lichess and chess.com. These are the page's only requests to other hosts.
// Both services want one request at a time, and Lichess wants a minute's rest after status 429.

import { serial } from "../ui/serial.ts";

export type Site = "Lichess" | "chess.com";

/** How far an account's games have been got, in milliseconds since 1970. */
export interface Mark {
  /** The time of the latest game: its start at Lichess, and its end at chess.com. */
  latest: number;
  /** The starts of the games that were still going on. */
  open: number[];
}

/** The latest so many games, or all since a mark. `onGame` gets each game's PGN, the newest first. */
export interface Wish {
  name: string;
  wanted: number | Mark;
  signal: AbortSignal;
  onGame(pgn: string): void;
}

const REST = 60_000;
const LICHESS_LINK =
  /^(?:https?:\/\/)?(?:www\.)?lichess\.org\/([a-z\d]{8})(?:[a-z\d]{4})?(?:\/(?:white|black))?\/?(?:[?#]\S*)?$/i;

const inTurn = serial();
const restsUntil = new Map<Site, number>();

/** `missing` is what status 404 means. No other request begins until `read` is done. */
function get<T>(site: Site, url: string, init: RequestInit, missing: string, read: (response: Response) => Promise<T>) {
  const busy = new Error(`${site} has had too many requests. Try again in a minute.`);
  return inTurn(async () => {
    if (Date.now() < (restsUntil.get(site) ?? 0)) throw busy;
    try {
      const response = await fetch(url, { ...init, credentials: "omit", referrerPolicy: "no-referrer" });
      if (response.ok) return await read(response);
      if (response.status === 429) restsUntil.set(site, Date.now() + REST);
      if (response.status === 429) throw busy;
      throw new Error(
        [404, 410].includes(response.status) ? missing : `${site} has failed with status ${response.status}.`,
      );
    } catch (error) {
      // A browser hides a refusal that lacks the headers for other origins, so it looks like no network.
      if (error instanceof TypeError)
        throw new Error(`${site} did not answer in full. Check the name and the network.`);
      throw error instanceof SyntaxError ? new Error(`${site} has sent something that cannot be read.`) : error;
    }
  });
}

/** The game that `text` is a Lichess link to, or else `text` itself. */
export async function withLinkedGame<T>(text: T): Promise<T | string> {
  const id = typeof text === "string" && LICHESS_LINK.exec(text.trim())?.[1];
  if (!id) return text;
  const init = { headers: { Accept: "application/x-chess-pgn" } };
  const url = `https://lichess.org/game/export/${id}?evals=false`;
  return get("Lichess", url, init, "Lichess has no such game.", (response) => response.text());
}

async function eachLine(response: Response, take: (line: string) => void): Promise<void> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    lines.filter(Boolean).forEach(take);
  }
  if (rest.trim()) take(rest);
}

/** Lichess filters by a game's start, so the request goes back to the oldest game that was still going on. */
async function fromLichess({ name, wanted, signal, onGame }: Wish): Promise<Mark> {
  const last: Mark = typeof wanted === "number" ? { latest: 0, open: [] } : wanted;
  const query = new URLSearchParams({ pgnInJson: "true", clocks: "true", opening: "true", ongoing: "true" });
  if (typeof wanted === "number") query.set("max", String(wanted));
  else if (last.latest) query.set("since", String(Math.min(last.latest + 1, ...last.open)));
  const mark: Mark = { latest: last.latest, open: [] };
  const take = (line: string): void => {
    const { status, createdAt, pgn } = JSON.parse(line) as { status: string; createdAt: number; pgn: string };
    mark.latest = Math.max(mark.latest, createdAt);
    if (["created", "started"].includes(status)) mark.open.push(createdAt);
    else if (createdAt > last.latest || last.open.includes(createdAt)) onGame(pgn);
  };
  const url = `https://lichess.org/api/games/user/${encodeURIComponent(name)}?${query}`;
  const init = { signal, headers: { Accept: "application/x-ndjson" } };
  await get("Lichess", url, init, `Lichess has no user ${name}.`, (response) => eachLine(response, take));
  return mark;
}

/** Its archive has a page for each month, by the games' ends. */
async function fromChessCom({ name, wanted, signal, onGame }: Wish): Promise<Mark> {
  const ask = <T>(page: string): Promise<T> => {
    const url = `https://api.chess.com/pub/player/${encodeURIComponent(name.toLowerCase())}/games/${page}`;
    return get("chess.com", url, { signal }, `chess.com has no user ${name}.`, (response) => response.json());
  };
  const after = typeof wanted === "number" ? 0 : wanted.latest;
  let [left, ended] = [typeof wanted === "number" ? wanted : Infinity, after];
  // A day to spare, since the months' time zone is not documented.
  const first = new Date(after - 86_400_000).toISOString().slice(0, 7).replace("-", "/");
  const { archives } = await ask<{ archives: string[] }>("archives");
  for (const month of archives
    .flatMap((url) => /\d{4}\/\d\d$/.exec(url) ?? [])
    .sort()
    .reverse()) {
    if (month < first || !left) break;
    const { games } = await ask<{ games: { pgn?: string; rules: string; end_time: number }[] }>(month);
    for (const { pgn, rules, end_time } of games.sort((one, other) => other.end_time - one.end_time)) {
      if (!left || !pgn || 1000 * end_time <= after || !["chess", "chess960"].includes(rules)) continue;
      [left, ended] = [left - 1, Math.max(ended, 1000 * end_time)];
      onGame(pgn);
    }
  }
  return { latest: ended, open: [] };
}

export const getGames = (site: Site, wish: Wish): Promise<Mark> =>
  (site === "Lichess" ? fromLichess : fromChessCom)(wish);
