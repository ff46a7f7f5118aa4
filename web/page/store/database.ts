// The connection to IndexedDB, and what the browser promises about keeping it.

import { type IDBPDatabase, openDB } from "idb";
import { notify } from "../ui/notice.ts";

/** The version of the database and of backups. Version 1 was kept in localStorage. */
export const VERSION = 2;

const NEWER = "A later Rokade has stored its games here. They are kept, but this page cannot show them or add to them.";

let connection: Promise<IDBPDatabase> | undefined;
let isPersistent = false;
let hasAsked = false;

function upgrade(database: IDBPDatabase): void {
  for (const name of ["games", "analyses"]) database.createObjectStore(name).createIndex("updated", "updated");
  for (const name of ["puzzles", "reviews", "repertoire"]) database.createObjectStore(name);
  const batches = database.createObjectStore("batches");
  for (const field of ["updated", "queued"]) batches.createIndex(field, field);
}

async function open(): Promise<IDBPDatabase> {
  const terminated = (): void => (connection = undefined);
  const blocking = (): void => {
    database.close();
    terminated();
  };
  const database = await openDB("rokade", VERSION, { upgrade, blocking, terminated });
  return database;
}

/** The database. A connection that is refused or lost is tried again on the next call. */
export function connect(): Promise<IDBPDatabase> {
  return (connection ??= open().catch((error: Error) => {
    connection = undefined;
    if (error.name === "VersionError") notify(NEWER);
    throw error;
  }));
}

/** Whether the browser may delete the database by itself. */
export const mayBeEvicted = (): boolean => !isPersistent;

const learn = (answer: Promise<boolean> | undefined): Promise<unknown> | undefined =>
  answer?.then((is) => (isPersistent ||= is)).catch(() => undefined);

/** Firefox puts the question to the user, so it waits until there is something to keep. */
export function askToPersist(): void {
  if (!hasAsked) void learn(navigator.storage?.persist?.());
  hasAsked = true;
}

// A page that came by plain http has no `navigator.storage`.
void learn(navigator.storage?.persisted?.());
