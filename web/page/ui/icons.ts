// Line drawings on a square of 24 units.

import { type ComponentChild, h } from "preact";

const PATHS = {
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  why: "M4 4h16v13H11l-4 4v-4H4zM10 8.6a2 2 0 1 1 2 2v.9M12 14v.1",
  threats: "M12 4l9 16H3zM12 10v4.5M12 17.3v.1",
  idea: "M2 12q10-13 20 0q-10 13-20 0zM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  draw: "M5 9h14M5 15h14",
  resign: "M6 21V4h13l-3 4.5 3 4.5H6",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  add: "M12 5v14M5 12h14",
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  promote: "M12 20V8M6 13l6-6 6 6M5 4h14",
  open: "M3 19V5h6l2 3h10v11z",
  save: "M12 4v11M7 10l5 5 5-5M4 20h16",
  play: "M7 4l13 8-13 8z",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  sound: "M4 9h3l5-4v14l-5-4H4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M4 9h3l5-4v14l-5-4H4zM16 9.5l5 5M21 9.5l-5 5",
  close: "M6 6l12 12M18 6L6 18",
  solution: "M4 13l5 5L20 6",
};

export type Icon = keyof typeof PATHS;

export const icon = (name: Icon): ComponentChild =>
  h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
