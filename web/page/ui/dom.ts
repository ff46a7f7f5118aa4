// Making elements. Every string becomes a text node, so no name or comment can become markup.

import { type Icon, icon } from "./icons.ts";

type Attributes = Record<string, string | number | boolean | undefined>;
type Action = (event: MouseEvent) => unknown;
export type Child = Node | string | false | null | undefined;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/** Replaces the children. If one of them had the focus, its successor with the same name gets it. */
export function fill(parent: Element, children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const fragment = new DocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
  if (!focused) return;
  const controls = [...parent.querySelectorAll<HTMLButtonElement>("button, input")];
  const isLike = (control: HTMLButtonElement): boolean => control.name === focused.getAttribute("name");
  const successor = controls.find((control) => control === focused) ?? controls.find(isLike) ?? controls[0];
  successor?.focus({ preventScroll: true });
}

export function button(label: string, action: Action, attributes: Attributes = {}): HTMLButtonElement {
  const element = h("button", { type: "button", name: label, ...attributes }, label);
  element.onclick = action;
  return element;
}

export const primary = (label: string, action: () => unknown): HTMLButtonElement =>
  button(label, action, { class: "primary" });

/** A button with a picture over its label. */
export function tool(picture: Icon, label: string, title: string, action: Action): HTMLButtonElement {
  const element = button(label, action, { class: "tool", title });
  element.prepend(icon(picture));
  return element;
}

/** A button with a picture alone. */
export function iconButton(picture: Icon, label: string, action: Action): HTMLButtonElement {
  const element = button("", action, { class: "icon", name: label, title: label, "aria-label": label });
  element.append(icon(picture));
  return element;
}

export const field = (label: string, control: HTMLElement): HTMLElement =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** A list of choices, each a value with its label. */
export const select = (name: string, choices: [string, string][]): HTMLSelectElement =>
  h("select", { name }, ...choices.map(([value, label]) => h("option", { value }, label)));

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
