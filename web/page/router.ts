// Which view is shown. The address holds its name and then its own fields: #review&game=1&ply=7.

import { type Child, redraw } from "./ui/dom.ts";

export interface View {
  render(): Child;
  /** It is shown, or its part of the address has changed. */
  enter?(address: URLSearchParams): void;
  leave?(): void;
  key?(event: KeyboardEvent): void;
  /** A file has been dropped on it. */
  drop?(file: File): void;
  /** Text has been pasted outside any field. */
  paste?(text: string): void;
}

export interface Route {
  name: string;
  title: string;
  view: View;
  /** The tab that is marked while it is shown, unless it has its own. */
  tab?: string;
}

/** The first is shown for an address that names none. */
export const routes: Route[] = [];
export let route: Route | undefined;

export const currentView = (): View | undefined => route?.view;

export function go(address: string): void {
  if (location.hash !== `#${address}`) history.pushState(null, "", `#${address}`);
  follow();
}

export function follow(): void {
  const address = new URLSearchParams(location.hash.slice(1));
  const next = routes.find(({ name }) => name === [...address.keys()][0]) ?? routes[0];
  if (next !== route) {
    route?.view.leave?.();
    scrollTo(0, 0);
  }
  route = next;
  document.title = `${route.title} · Rokade`;
  route.view.enter?.(address);
  void redraw();
}
