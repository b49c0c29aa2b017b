// The page's changes to the journal. They go one at a time, and Undo can take each of them back.

import { Refusal, call } from "../core/api.js";
import { load, store } from "../core/storage.js";

/** The user's name until they give one. */
export const ME = "me";

const NAME_KEY = "journal.player";
const UNSENT_KEY = "journal.unsent-1";

let latest = Promise.resolve();

/**
 * The result of some work, which starts once all earlier work has ended.
 * @returns {Promise<any>}
 */
function inTurn(work) {
  const result = latest.then(work);
  latest = result.catch(() => {});
  return result;
}

const list = (filter = {}) => call("journal-list", { last: 1, ...filter });

/** Some games, with the user's `own` name and what Undo would take back, after all changes so far. */
export const listGames = (filter = {}) => inTurn(() => list(filter));

/** The name that an earlier release kept in this browser, until the journal has taken it over. */
export const browserName = () => load(NAME_KEY)?.trim() || null;

/** A journal that has no name takes the browser's before it takes a game. */
async function adoptBrowserName() {
  const name = browserName();
  if (!name) return;
  const { own } = await list();
  if (own === ME && name !== ME) await call("journal-rename", { old: ME, new: name });
  if (own === ME || own === name) store(NAME_KEY, "");
}

export const renamePlayer = (old, name) => inTurn(() => call("journal-rename", { old, new: name }));

/** Give the user a name, which may be that of a player. Their games go with it. */
export const setOwnName = (name) =>
  inTurn(async () => {
    const { own } = await list();
    const reply = await call("journal-rename", { old: own, new: name.trim() || ME });
    store(NAME_KEY, "");
    return reply;
  });

export const removeGames = (player, id) =>
  inTurn(() => call("journal-remove", { player, games: [id] }));

export const importGames = (request) =>
  inTurn(() => adoptBrowserName().then(() => call("journal-import", request)));

/** The saves that Python has yet to answer, by game. They outlast a reload. */
const unsent = () => JSON.parse(load(UNSENT_KEY) ?? "{}");

const setUnsent = (key, request) =>
  store(UNSENT_KEY, JSON.stringify({ ...unsent(), [key]: request }));

/**
 * Store a game now, and have it judged afterwards. If that is cut short, the Journal judges it.
 * The reply's `change` is what `undo` takes, unless the journal had the game already.
 */
export function saveGame(request) {
  setUnsent(request.key, request);
  return inTurn(async () => {
    try {
      await adoptBrowserName();
      const before = await list();
      const reply = await call("journal-add", { ...request, judge: false });
      setUnsent(request.key, undefined);
      const after = await list();
      if (reply.saved) call("journal-judge", { most: 1 }).catch(() => {});
      return { ...reply, change: (request.replace || after.undo !== before.undo) && after.undo };
    } catch (error) {
      if (error instanceof Refusal) setUnsent(request.key, undefined);
      throw error;
    }
  });
}

const finishSaves = () => Promise.allSettled(Object.values(unsent()).map(saveGame));

/** Take back a change, if it is still the last. Returns a sentence that says what was done. */
export async function undo(change) {
  // A save whose reply was lost would otherwise bring its game back on the next visit.
  await finishSaves();
  return inTurn(async () => {
    if ((await list()).undo === change) return (await call("journal-undo", {})).undone;
    return "The journal has changed since then, so nothing was taken back.";
  });
}

finishSaves();
