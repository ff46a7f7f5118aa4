// A form in front of the page, which stays open until what it asks for succeeds.

import { type Child, after, button, causeOf, div, h, redraw } from "./dom.ts";

interface Form<Values> {
  title: string;
  /** The label of the button that sends it. */
  verb: string;
  /** Each field's value by its name. It follows what the user enters. */
  values: Values;
  fields(values: Values): Child[];
  /** `signal` tells that the dialog has been closed. */
  submit(values: Values, signal: AbortSignal): Promise<unknown>;
  afterwards?(): void;
}

let shown: (() => Child) | undefined;

export const dialog = (): Child => shown?.();

export const closeDialog = (): void => document.querySelector("dialog")?.close();

export function openDialog<Values extends object>(form: Form<Values>): void {
  const [{ title, verb, values }, end] = [form, new AbortController()];
  let [cause, isBusy, element] = ["", false, undefined as HTMLDialogElement | undefined];
  const read = (event: Event): Values =>
    Object.assign(values, Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)));
  const close = (): void => {
    end.abort();
    element?.close();
    if (shown === render) shown = undefined;
  };
  const onSubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isBusy) return;
    [cause, isBusy] = ["", true];
    await form.submit(read(event), end.signal).then(close, (error: unknown) => (cause = causeOf(error)));
    isBusy = false;
    await redraw();
    if (!cause) form.afterwards?.();
  };
  const ref = after<HTMLDialogElement>((node) => (element = node).showModal());
  const render = (): Child => {
    const buttons = div("row end", button("Cancel", close), h("button", { class: "primary", name: verb }, verb));
    const parts = [h("h2", {}, title), form.fields(values), h("p", { class: "cause", role: "alert" }, cause), buttons];
    const content = h("form", { onInput: read, onSubmit, "aria-busy": isBusy }, parts);
    return h("dialog", { key: end, ref, onClose: close, "aria-label": title }, content);
  };
  shown = render;
  void redraw();
}
