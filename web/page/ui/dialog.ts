// A form in front of the page, which stays open until what it asks for succeeds.

import { type Child, button, causeOf, h } from "./dom.ts";

export function openDialog(
  title: string,
  fields: Child[],
  submit: string,
  onSubmit: (values: Record<string, string>) => Promise<unknown>,
  afterwards?: () => void,
): HTMLFormElement {
  document.querySelector("dialog")?.remove();
  const cause = h("p", { class: "cause", role: "alert" });
  const buttons = [button("Cancel", () => dialog.close()), h("button", { class: "primary", name: submit }, submit)];
  const form = h("form", {}, h("h2", {}, title), ...fields, cause, h("div", { class: "row end" }, ...buttons));
  const dialog: HTMLDialogElement = h("dialog", { "aria-label": title }, form);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    [cause.textContent, form.ariaBusy] = ["", "true"];
    const close = (): void => {
      dialog.close();
      afterwards?.();
    };
    void onSubmit(Object.fromEntries(new FormData(form)) as Record<string, string>)
      .then(close, (error: unknown) => (cause.textContent = causeOf(error)))
      .finally(() => (form.ariaBusy = "false"));
  };
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return form;
}
