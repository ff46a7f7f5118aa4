// The view of what there is to train, of the user's rating, and of the progress so far.

import type { Report, ReportRow } from "../../engine/review-types.ts";
import type { RatingView, Series, Topics } from "../core/protocol.ts";
import { backend } from "../core/remote.ts";
import type { Links } from "../links.ts";
import { type Result, resultOf } from "../review/result.ts";
import { type View, currentView, go } from "../router.ts";
import { batches } from "../store/reviews.ts";
import { type Child, button, counted, div, faint, h, primary, redraw } from "../ui/dom.ts";
import { serial } from "../ui/serial.ts";
import { soon } from "../ui/soon.ts";
import { chart } from "./chart.ts";
import { ownProfile, rating } from "./own.ts";
import { trainingButton } from "./start.ts";

/** So many of the latest reviews are searched for a report with something to train. */
const SEARCHED = 50;

const card = (name: string, title: string, ...children: Child[]): Child =>
  div(`card stack ${name}`, h("h2", {}, title), ...children);

const rowsOf = (json = '{"sections": []}'): ReportRow[] =>
  (JSON.parse(json) as Report).sections.flatMap(({ rows }) => rows).filter(({ training }) => training);

/** The latest report that has most to train, or three things at least. */
async function latestAdvice(): Promise<Result | undefined> {
  const all = await batches.highest("updated", SEARCHED);
  const counts = all.map(([, { report }]) => Math.min(rowsOf(report?.json).length, 3));
  const most = Math.max(1, ...counts);
  return counts.includes(most) ? resultOf(...all[counts.indexOf(most)]) : undefined;
}

export class Training implements View {
  private readonly inTurn = serial();
  private state?: { advice?: Result; topics: Topics; rating: RatingView; progress: Series[] };

  constructor(private readonly links: Links) {
    batches.watch(soon(() => currentView() === this && this.enter()));
  }

  readonly enter = (): void =>
    void this.inTurn(async () => {
      const [advice, topics, { progress }] = [
        await latestAdvice(),
        await backend.ask("topics", null),
        await ownProfile(),
      ];
      this.state = { advice, topics, progress, rating: await rating() };
      await redraw();
    });

  render(): Child {
    if (!this.state) return div("sheet card", h("h2", {}, "Reading your games…"), h("progress", {}));
    const { advice, topics, rating, progress } = this.state;
    const sides = ["White", "Black"].map((side) =>
      button(`As ${side}`, () => go(`openings&side=${side.toLowerCase()}`)),
    );
    const motifs = topics.motifs.map(([key, name]) => button(name, () => go(`exercise&subject=${key}`)));
    const endings = topics.endings.map(({ title }, index) => button(title, () => go(`exercise&ending=${index}`)));
    const series = ({ title, points, summary }: Series): Child =>
      h("div", {}, h("b", {}, title), faint(summary), chart(`${title} over time`, points));
    const mirror = button("Play at my level", () => this.links.playWith({ level: "auto" }));
    return div(
      "sheet broad training",
      card("advice", "What to train", this.advice(advice)),
      card("", "My openings", faint("Your games as a tree, and a repertoire to drill."), div("row wide", sides)),
      card("", "Tactics", faint("First your own errors, then puzzles from Rokade's games."), div("row", motifs)),
      card("", "Endings", faint("Win them against perfect defence."), div("row", endings)),
      card(
        "rating",
        "Your rating",
        h("p", {}, rating.text),
        chart("Your rating after each game", rating.history, rating.margins),
        div("row", mirror),
      ),
      card(
        "",
        "Progress",
        progress[0] ? div("progress", progress.map(series)) : faint("It shows once you have reviewed games."),
      ),
    );
  }

  private advice(result?: Result): Child {
    if (!result)
      return [
        h("p", {}, "A review of five or more of your games finds the errors that recur."),
        div(
          "row",
          primary("Get my games", () => go("games")),
          button("Review games", () => go("review")),
        ),
      ];
    const { report, player } = result.batch;
    const row = (one: ReportRow): Child => {
      const text = one.training && "way" in one.training ? `Lost ${one.text.replace("By", "by")}.` : one.text;
      return div("row", h("p", {}, text), trainingButton(one, result, this.links));
    };
    return [
      faint("From the report on ", h("bdi", {}, player), `, of ${counted(report?.games ?? 0, "game")}.`),
      rowsOf(report?.json).map(row),
    ];
  }
}
