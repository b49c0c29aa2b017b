// Saving a finished game to the journal, from any view. A game's name keeps it to one entry.

import { link } from "./core/address.js";
import { Refusal, call } from "./core/api.js";
import { announce, button, h, notice } from "./core/dom.js";
import { Panel } from "./core/panel.js";
import { store, load } from "./core/storage.js";
import { newGame } from "./core/view.js";

const NAME_KEY = "journal.player";
const UNSENT_KEY = "journal.unsent-1";

/** The name under which games are saved, or null for the journal's own choice. */
export const ownName = () => load(NAME_KEY)?.trim() || null;

export const setOwnName = (name) => store(NAME_KEY, name);

/** The requests that Python has yet to answer, by game. They outlast a reload. */
const unsent = () => JSON.parse(load(UNSENT_KEY) ?? "{}");

const keep = (key, request) => store(UNSENT_KEY, JSON.stringify({ ...unsent(), [key]: request }));

/** Store a game now, and have it judged afterwards. If that is cut short, the Journal does it. */
async function send(request) {
  keep(request.key, request);
  try {
    const reply = await call("journal-add", { ...request, judge: false });
    keep(request.key, undefined);
    if (reply.saved) call("journal-add", request).catch(() => {});
    return reply;
  } catch (error) {
    if (error instanceof Refusal) keep(request.key, undefined);
    throw error;
  }
}

let sending = Promise.allSettled(Object.values(unsent()).map(send));

/**
 * A button that saves a view's game, or says that it is saved. Nothing where there is no journal.
 * @param {import("./core/view.js").View} view
 * @param {object} game The view's setup, with `guesses` (words, or rows such as "salet:BYBBY")
 *   and perhaps `answer` and `share`.
 * @param {object} facts Fields of the entry, which tell whether the game has changed since.
 */
export function saveButton(view, game, facts = {}) {
  if (!view.has("journal-add")) return null;
  const panel = new Panel(h(".line"), { waiting: "Saving…", patient: true });
  const stats = ({ player }) => h("a", { href: link("journal", { player }) }, "See your stats");
  const key = view.state.game;

  function save(replace = false, name = key) {
    const request = { ...game, key: name, player: ownName(), replace };
    const ask = () => {
      const reply = send(request);
      sending = Promise.allSettled([sending, reply]);
      return reply;
    };
    return panel.run(request, ask, ({ saved, message }) => {
      announce(message);
      if (saved) return [h("span", {}, message), stats(saved)];
      return [notice(message), button("", "Replace it", () => save(true, name))];
    });
  }

  function saveAnother() {
    const name = newGame(view.day);
    save(false, name);
    view.amend({ game: name });
  }

  async function showIfSaved() {
    await sending;
    const [entry] = (await call("journal-list", { key })).games;
    if (!entry || !offer.isConnected || panel.element.ariaBusy) return;
    // The journal cuts a lost game's lists at the limit.
    const cut = (value) =>
      Array.isArray(value) && !entry.score ? value.slice(0, entry.grid.length) : value;
    const isSame = Object.keys(facts).every((name) => `${entry[name]}` === `${cut(facts[name])}`);
    if (isSame) return panel.set(h("span", {}, "Saved in the journal."), stats(entry));
    panel.set(
      notice("The journal has this game as it was before."),
      button("", "Save the change", () => save()),
      button("", "Save as another game", saveAnother),
    );
  }

  const offer = button("", "Save to journal", () => save());
  panel.set(offer);
  showIfSaved().catch(() => {}); // the button then stays, and can do no harm
  return panel.element;
}
