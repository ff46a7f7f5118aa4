// Which view is shown. The address holds its name and then its own fields: #review&game=1&ply=7.

import { h } from "./ui/dom.ts";

export interface View {
  readonly element: HTMLElement;
  /** It is shown, or its part of the address has changed. */
  enter?(address: URLSearchParams): void;
  leave?(): void;
  key?(event: KeyboardEvent): void;
  /** A file has been dropped on it. */
  drop?(file: File): void;
  /** Text has been pasted outside any field. */
  paste?(text: string): void;
}

interface Route {
  title: string;
  /** The tab that is marked while it is shown. */
  tab: string;
  view: View;
  section: HTMLElement;
}

const routes = new Map<string, Route>();
let current: Route | undefined;

export function addRoute(name: string, title: string, view: View, tab = name): void {
  const section = h("section", { id: `${name}-view`, hidden: true, tabindex: -1, "aria-label": title }, view.element);
  document.querySelector("main")?.append(section);
  routes.set(name, { title, tab, view, section });
}

export const currentView = (): View | undefined => current?.view;

export function go(address: string): void {
  if (location.hash !== `#${address}`) history.pushState(null, "", `#${address}`);
  follow();
}

export function follow(): void {
  const address = new URLSearchParams(location.hash.slice(1));
  const route = routes.get([...address.keys()][0] ?? "") ?? routes.get("play");
  if (!route) return;
  if (route !== current) turnTo(route);
  document.title = `${route.title} · Rokade`;
  route.view.enter?.(address);
}

function turnTo(route: Route): void {
  const hadFocus = current?.section.contains(document.activeElement);
  current?.view.leave?.();
  current = route;
  for (const { section } of routes.values()) section.hidden = section !== route.section;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("#tabs a")) {
    link.setAttribute("aria-current", link.hash === `#${route.tab}` ? "page" : "false");
  }
  if (hadFocus) route.section.focus({ preventScroll: true });
  scrollTo(0, 0);
  dispatchEvent(new Event("viewchange"));
}
