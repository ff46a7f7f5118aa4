// A row in a list of stored things.

import { type Child, h, iconButton } from "./dom.ts";
import { once } from "./once.ts";

interface Row {
  id: string;
  title: string;
  facts: string;
  isUnstored: boolean;
  /** The box that chooses it. */
  box?: Child;
  actions: Child;
  remove(): unknown;
}

export function row({ id, title, facts, isUnstored, box, actions, remove }: Row): Child {
  const warning = isUnstored && h("span", { class: "cause" }, "Not kept: it is gone with this tab.");
  const text = h("p", {}, h("b", {}, h("bdi", {}, title)), h("span", { class: "faint" }, facts), warning);
  return h("li", { key: id }, h("label", {}, box, text), actions, iconButton("remove", "Delete", once(remove)));
}
