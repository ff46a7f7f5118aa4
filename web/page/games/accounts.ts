// The form that gets a user's games from a site, and what it remembers of each account.

import { isCancelled } from "../core/remote.ts";
import type { Stored } from "../store/games.ts";
import { recall, remember } from "../store/memory.ts";
import { countUnstored } from "../store/shelf.ts";
import { openDialog } from "../ui/dialog.ts";
import { causeOf, counted, field, h, select } from "../ui/dom.ts";
import { importPgn } from "./import.ts";
import { type Mark, type Site, getGames } from "./services.ts";

const COUNTS = [20, 100, 1000];
const NEW = "new";

/** By site and name, such as "Lichess:ann". */
const marks = (): Record<string, Mark | undefined> => recall("accounts") ?? {};
const accountOf = (site: string, name: string): string => `${site}:${name.trim().toLowerCase()}`;
const setMark = (account: string, mark?: Mark): void => remember("accounts", { ...marks(), [account]: mark });

export const isOwnName = (name: string): boolean =>
  ["Lichess", "chess.com"].some((site) => marks()[accountOf(site, name)]);

type OnDone = (lines: string[], added: Stored[]) => void;

/** What has arrived before a failure is imported too, but the mark then stays where it was. */
async function fetchGames(
  site: Site,
  name: string,
  count: string,
  status: HTMLElement,
  signal: AbortSignal,
  onDone: OnDone,
) {
  const [account, texts] = [accountOf(site, name), [] as string[]];
  const before = marks()[account];
  const onGame = (pgn: string): void => void (status.textContent = `${counted(texts.push(pgn), "game")} so far…`);
  status.textContent = `Asking ${site}…`;
  const wish = { name, wanted: count === NEW && before ? before : Number(count), signal, onGame };
  const outcome = await getGames(site, wish).catch((error: Error) => error);
  status.textContent = "";
  if (outcome instanceof Error && !texts.length) throw outcome;
  remember("account", { site, name });
  const { lines, added } = texts.length
    ? await importPgn(texts.reverse().join("\n\n"), site, () => setMark(account, before))
    : { lines: [`${site} has no ${before ? "new " : ""}games of ${name}.`], added: [] };
  if (outcome instanceof Error) lines.push(isCancelled(outcome) ? "The rest is cancelled." : causeOf(outcome));
  else if (!countUnstored()) setMark(account, outcome);
  onDone(lines, added);
}

export function askForAccount(onDone: OnDone): void {
  const last = recall<{ site: Site; name: string }>("account");
  const site = select("site", [
    ["Lichess", "Lichess"],
    ["chess.com", "chess.com"],
  ]);
  const name = h("input", { name: "user", required: true, autocapitalize: "off", spellcheck: "false" });
  const latest = COUNTS.map((count): [string, string] => [String(count), `The latest ${count}`]);
  const count = select("count", [[NEW, "The new ones"], ...latest]);
  const status = h("p", { class: "faint", role: "status" });
  const fields = [
    h("div", { class: "pair" }, field("Site", site), field("Games", count)),
    field("User name", name),
    h("p", { class: "faint" }, "The site is sent this name, and nothing else. Rokade is not affiliated with it."),
    status,
  ];
  const end = new AbortController();
  const form = openDialog("Get my games", fields, "Get", () =>
    fetchGames(site.value as Site, name.value.trim(), count.value, status, end.signal, onDone),
  );
  form.closest("dialog")?.addEventListener("close", () => end.abort());
  const offerNew = (): void => {
    const isKnown = Boolean(marks()[accountOf(site.value, name.value)]);
    count.options[0].disabled = !isKnown;
    if (isKnown || count.value === NEW) count.value = isKnown ? NEW : String(COUNTS[0]);
  };
  [site.value, name.value] = [last?.site ?? "Lichess", last?.name ?? ""];
  site.oninput = name.oninput = offerNew;
  offerNew();
  name.focus();
}
