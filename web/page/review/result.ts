// A batch with the reviews that it has so far.

import type { Game } from "../../engine/review-types.ts";
import type { GameReview, Retry } from "../core/protocol.ts";
import { type Batch, type BatchGame, gamesOf, keyOf, reviews } from "../store/reviews.ts";

export type ReviewedGame = Omit<GameReview, "json"> & Pick<BatchGame, "number" | "own"> & { data: Game };

export interface Result {
  id: string;
  batch: Batch;
  games: ReviewedGame[];
  /** The whole file, in which a game that has no review yet stands as it was. */
  annotated(): string;
}

/** The chosen player's mistakes and blunders. */
export const puzzlesOf = ({ retries, own }: Pick<ReviewedGame, "retries" | "own">): Retry[] =>
  retries.filter(({ side, is_serious }) => own[side] && is_serious);

/** A stored review, with the number and the player that the game has in this batch. */
function placed({ json, ...review }: GameReview, { number, own }: BatchGame): ReviewedGame {
  const data = { ...(JSON.parse(json) as Game), number };
  data.players.forEach((player, side) => (player.is_chosen = own[side]));
  return { ...review, number, own, data };
}

export async function resultOf(id: string, batch: Batch): Promise<Result> {
  const planned = gamesOf(batch);
  const found = await reviews.getEach(planned.map(keyOf));
  const games = found.flatMap((review, index) => (review ? [placed(review, planned[index])] : []));
  const texts = new Map(games.map(({ number, pgn }) => [number, pgn]));
  const text = (part: Batch["parts"][0]): string =>
    typeof part === "string" ? part : (texts.get(part.number) ?? part.pgn);
  return { id, batch, games, annotated: () => batch.parts.map(text).join("") };
}
