// The check that what the first release's page stored opens whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** Its `localStorage`, its `sessionStorage` and its backup, after one visit. */
export const OLD = JSON.parse(readFileSync(new URL("../../tests/stored/page-1.json", import.meta.url), "utf8"));
const LATER = ["rokade:game:later", '{"version":7}'];

const recordsOf = (kind) =>
  Object.entries(OLD.local).flatMap(([key, text]) => (key.startsWith(`rokade:${kind}:`) ? JSON.parse(text) : []));

export async function checkMigration(me) {
  const fill = ({ local, session }, later) => {
    for (const [key, text] of [...Object.entries(local), later]) localStorage.setItem(key, text);
    for (const [key, text] of Object.entries(session)) sessionStorage.setItem(key, text);
  };
  await me.tab("rules");
  await me.page.evaluate(fill, OLD, LATER);
  await me.page.reload();
  await me.until(() => Object.keys(localStorage).filter((key) => !key.includes(":memory:")).length === 1);
  assert.equal(await me.page.evaluate((key) => localStorage.getItem(key), LATER[0]), LATER[1]);
  for (const [kind, store] of Object.entries({ game: "games", analysis: "analyses", puzzle: "puzzles" })) {
    const [stored, old] = [await me.stored(store), recordsOf(kind)];
    assert.ok(old.length, kind);
    for (const record of old) {
      const moved = stored.find(({ pgn }) => pgn === record.pgn);
      assert.deepEqual({ ...moved, version: 1 }, record);
    }
  }
  await me.tab("play");
  await me.hear(/You play White.*Rokade plays 2\.\.\./);
  await me.read(".near .clock", /^(29|30):/);
  await me.tab("analyse");
  await me.read(".variation", /1\. d4/);
  await me.tab("review");
  await me.read(".report", /Report on .Åse/);
  await me.click("Try the error again");
  await me.hear(/The game went 1\. Re7/);
}
