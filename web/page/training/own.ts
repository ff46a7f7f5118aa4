// Which of the stored games are the user's own, and what the core makes of them.

import type { OwnGame, RatingView, Series, Side } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import { isOwnName } from "../games/accounts.ts";
import { type ReviewedGame, resultOf } from "../review/result.ts";
import { type Stored, games, latestFirst } from "../store/games.ts";
import { batches, reviews } from "../store/reviews.ts";

const ROKADE = "Rokade";
const SIDES: Side[] = ["white", "black"];

export interface Profile {
  /** The reviewed games in which one side is the user's, the oldest first. */
  reviewed: ReviewedGame[];
  progress: Series[];
  /** The level `auto`. */
  level: number;
}

let profile: Promise<Profile> | undefined;
for (const shelf of [games, batches, reviews]) shelf.watch(() => (profile = undefined));

const oldestFirst = async (fits?: (game: Stored) => boolean): Promise<Stored[]> =>
  (await latestFirst(games, fits)).map(([, game]) => game).reverse();

export async function rating(): Promise<RatingView> {
  const played = await oldestFirst(({ players, is_over }) => is_over && players.includes(ROKADE));
  return backend.ask("rating", null, { file: played.map(({ pgn }) => pgn).join("\n") });
}

/** It also gives the core the games for its trees of openings. */
export function ownProfile(): Promise<Profile> {
  profile ??= survey();
  profile.catch(() => (profile = undefined));
  return profile;
}

async function survey(): Promise<Profile> {
  const all = (await batches.all({ keepsCopy: false })).sort(([, first], [, second]) => first.updated - second.updated);
  const results = await Promise.all(all.filter(([, { player }]) => player).map((entry) => resultOf(...entry)));
  const reviewed = results.flatMap(({ games }) => games).filter(({ own }) => own[0] !== own[1]);
  const stored = await oldestFirst();
  const names = new Set([...reviewed.map(({ data, own }) => data.players[Number(own[1])].name), commonestName(stored)]);
  const plain = stored.flatMap(({ pgn, players }): OwnGame[] => {
    const own = players.map((name, side) => players[1 - side] === ROKADE || isOwnName(name) || names.has(name));
    return own[0] === own[1] ? [] : [{ pgn, side: SIDES[Number(own[1])], review: null }];
  });
  const progress = await backend.ask("ownGames", [...reviewed.map(summary), ...plain]);
  return { reviewed, progress, level: (await rating()).level };
}

/** A name that stands in most of the games between people is taken to be the user's. */
function commonestName(all: Stored[]): string | undefined {
  const [named, counts] = [all.filter(({ players }) => !players.includes(ROKADE)), new Map<string, number>()];
  for (const name of named.flatMap(({ players }) => players)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const [first, second] = [...counts].sort((one, other) => other[1] - one[1]);
  return first && 2 * first[1] > named.length && first[1] > (second?.[1] ?? 0) ? first[0] : undefined;
}

function summary({ pgn, own, data }: ReviewedGame): OwnGame {
  const side = Number(own[1]);
  const errors = data.plies.flatMap(({ error, fen }, index) => {
    const isOwn = fen.split(" ")[1] !== SIDES[side][0];
    if (!error || !isOwn || error.grade === "Inaccuracy") return [];
    return [{ ply: index - 1, subject: error.kind.subject, is_blunder: error.grade === "Blunder" }];
  });
  return { pgn, side: SIDES[side], review: { accuracy: data.players[side].accuracy, errors } };
}
