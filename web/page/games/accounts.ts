// The form that gets a user's games from a site, and what it remembers of each account.

import { isCancelled } from "../core/remote.ts";
import type { Stored } from "../store/games.ts";
import { recall, remember } from "../store/memory.ts";
import { countUnstored } from "../store/shelf.ts";
import { openDialog } from "../ui/dialog.ts";
import { type Child, type Choice, causeOf, counted, div, faint, field, h, input, redraw, select } from "../ui/dom.ts";
import { importPgn } from "./import.ts";
import { type Mark, type Site, getGames } from "./services.ts";

const SITES: Site[] = ["Lichess", "chess.com"];
const COUNTS = [20, 100, 1000].map((count): Choice => [`${count}`, `The latest ${count}`]);
const NEW = "new";

/** By site and name, such as "Lichess:ann". */
const marks = (): Record<string, Mark | undefined> => recall("accounts") ?? {};
const accountOf = (site: string, name: string): string => `${site}:${name.trim().toLowerCase()}`;
const setMark = (account: string, mark?: Mark): void => remember("accounts", { ...marks(), [account]: mark });

export const isOwnName = (name: string): boolean => SITES.some((site) => marks()[accountOf(site, name)]);

type OnDone = (lines: string[], added: Stored[]) => void;

/** The form's fields, and how far its request is. */
type Values = { site: Site; user: string; count: string; status: string };

/** What has arrived before a failure is imported too, but the mark then stays where it was. */
async function fetchGames(values: Values, signal: AbortSignal, onDone: OnDone): Promise<void> {
  const [{ site, count }, name] = [values, values.user.trim()];
  const [account, texts] = [accountOf(site, name), [] as string[]];
  const before = marks()[account];
  const onGame = (pgn: string): void => {
    values.status = `${counted(texts.push(pgn), "game")} so far…`;
    void redraw();
  };
  values.status = `Asking ${site}…`;
  const wish = { name, wanted: count === NEW && before ? before : Number(count), signal, onGame };
  const outcome = await getGames(site, wish).catch((error: Error) => error);
  values.status = "";
  if (outcome instanceof Error && !texts.length) throw outcome;
  remember("account", { site, name });
  const { lines, added } = texts.length
    ? await importPgn(texts.reverse().join("\n\n"), site, () => setMark(account, before))
    : { lines: [`${site} has no ${before ? "new " : ""}games of ${name}.`], added: [] };
  if (outcome instanceof Error) lines.push(isCancelled(outcome) ? "The rest is cancelled." : causeOf(outcome));
  else if (!countUnstored()) setMark(account, outcome);
  onDone(lines, added);
}

function fields({ site, user, status }: Values): Child[] {
  // The list starts anew, at its first choice, when the account turns out to be known.
  const isKnown = Boolean(marks()[accountOf(site, user)]);
  const count = select("count", isKnown ? [[NEW, "The new ones"], ...COUNTS] : COUNTS, "", { key: `${isKnown}` });
  return [
    div("pair", field("Site", select("site", SITES, site)), field("Games", count)),
    field("User name", input("user", { value: user, required: true, autofocus: true })),
    faint("The site is sent this name, and nothing else. Rokade is not affiliated with it."),
    h("p", { class: "faint", role: "status" }, status),
  ];
}

export function askForAccount(onDone: OnDone): void {
  const last = recall<{ site: Site; name: string }>("account");
  const values = { site: last?.site ?? SITES[0], user: last?.name ?? "", count: "", status: "" };
  const submit = (_: Values, signal: AbortSignal): Promise<void> => fetchGames(values, signal, onDone);
  openDialog({ title: "Get my games", verb: "Get", values, fields, submit });
}
