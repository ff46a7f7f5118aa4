// A small line chart. Its figures stand in a sentence beside it, so it has only its two ends for an axis.

import { type Child, div, h } from "../ui/dom.ts";

const [WIDTH, HEIGHT] = [300, 60];

/** `margins` draw a band round the line. */
export function chart(label: string, values: number[], margins: number[] = []): Child {
  const edge = (sign: number): number[] => values.map((value, index) => value + sign * (margins[index] ?? 0));
  const [upper, lower] = [edge(1), edge(-1)];
  const [top, bottom] = [Math.max(...upper), Math.min(...lower)];
  const y = (value: number): number => (top > bottom ? (HEIGHT * (top - value)) / (top - bottom) : HEIGHT / 2);
  const points = (all: number[]): string[] =>
    all.map((one, index) => `${(WIDTH * index) / (all.length - 1)},${y(one)}`);
  const frame = {
    viewBox: `0 -2 ${WIDTH} ${HEIGHT + 4}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": label,
  };
  const band = h("polygon", { points: [...points(upper), ...points(lower).reverse()].join(" ") });
  const ends = [top, bottom].map((end) => h("span", {}, Number(end.toFixed(top < 10 ? 1 : 0))));
  const line = h("polyline", { points: points(values).join(" ") });
  return values.length > 1 && div("trend", div("faint", ends), h("svg", frame, band, line));
}
