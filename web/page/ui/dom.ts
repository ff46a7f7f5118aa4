// Drawing with Preact. The whole page is one function of its state, which is drawn anew after each
// event. Every string becomes a text node, so no name or comment can become markup.

import { type ComponentChildren, h, options, render } from "preact";
import { type Icon, icon } from "./icons.ts";

export { h };
export type Child = ComponentChildren;
export type Attributes = Record<string, unknown>;
type Action = (event: MouseEvent) => unknown;

let draw = (): void => undefined;
let drawn: Promise<void> | undefined;

/** Draws the page once for all the calls of this moment. Only a change that no handler has made needs it. */
export function redraw(): Promise<void> {
  return (drawn ??= Promise.resolve().then(() => {
    drawn = undefined;
    draw();
  }));
}

export function mount(view: () => Child): void {
  const root = document.body.insertBefore(document.createElement("div"), document.body.firstChild);
  options.event = (event) => (void redraw(), event);
  draw = () => {
    const focused = document.activeElement;
    render(view(), root);
    // The focus stays in the view if its control has gone.
    if (focused && !focused.isConnected && document.activeElement === document.body) focus("main > section");
  };
  draw();
}

export const focus = (selector: string): void =>
  document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });

/** A `ref` that gets its element after each drawing. */
export function after<E = HTMLElement>(action: (element: E) => unknown): (element: E | null) => void {
  return (element) => void (element && action(element));
}

/** The function that a field calls with its new value. */
export const withValue = (action: (value: string) => unknown) => (event: Event) =>
  action((event.target as HTMLInputElement).value);

export const div = (classes: string, ...children: Child[]): Child => h("div", { class: classes }, ...children);
export const faint = (...children: Child[]): Child => h("p", { class: "faint" }, ...children);

export const button = (label: Child, onClick: Action, attributes: Attributes = {}): Child =>
  h("button", { type: "button", key: attributes.name ?? label, name: `${label}`, onClick, ...attributes }, label);

export const primary = (label: string, action: Action): Child => button(label, action, { class: "primary" });

/** A button with a picture over its label. */
export const tool = (picture: Icon, name: string, title: string, action: Action, more: Attributes = {}): Child =>
  button([icon(picture), name], action, { class: "tool", name, title, ...more });

/** A button with a picture alone. */
export const iconButton = (picture: Icon, name: string, action: Action, more: Attributes = {}): Child =>
  button(icon(picture), action, { class: "icon", name, title: name, "aria-label": name, ...more });

export const field = (label: Child, control: Child): Child =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** A field for text that is no prose, which a phone must leave as it is typed. */
export const input = (name: string, attributes: Attributes, tag = "input"): Child =>
  h(tag, { name, autocomplete: "off", autocapitalize: "off", spellcheck: false, ...attributes });

/** A value, perhaps with another label. */
export type Choice = string | [value: string, label: string];

export function select(name: string, choices: Choice[], chosen: string, attributes: Attributes = {}): Child {
  const option = ([value, label]: string[]): Child =>
    h("option", { key: value, value, selected: value === chosen }, label);
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  return h("select", { name, ...attributes }, pairs.map(option));
}

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
