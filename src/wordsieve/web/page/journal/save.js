// The button that saves a finished game to the journal, from any view.

import { link } from "../core/address.js";
import { announce, button, h, notice } from "../core/dom.js";
import { Panel } from "../core/panel.js";
import { listGames, saveGame, undo } from "./changes.js";

/**
 * A button that saves a view's game, or says that it is saved. Nothing where there is no journal.
 * @param {import("../core/view.js").View} view
 * @param {object} game The view's setup, with `guesses` (words, or rows such as "salet:BYBBY")
 *   and perhaps `answer` and `share`.
 * @param {Record<string, any>} facts Fields that the game's entry has. A real game is looked up by
 *   its `puzzle`, and any other by the view's name for it.
 */
export function saveButton(view, game, facts = {}) {
  if (!view.has("journal-add")) return null;
  const panel = new Panel(h(".line"), { waiting: "One moment…", patient: true });
  const offer = button("", "Save to journal", () => save(false));
  const key = view.state.game;

  const stats = ({ player }) => h("a", { href: link("journal", { player }) }, "See your stats");

  function save(replace) {
    const ask = () => saveGame({ ...game, key, replace });
    panel.run(["save", replace], ask, ({ saved, message, change }) => {
      announce(message);
      if (!saved) return [notice(message), button("", "Replace it", () => save(true))];
      const undoButton = change && button("quiet", "Undo save", () => takeBack(change));
      return [h("span", message), stats(saved), undoButton];
    });
  }

  function takeBack(change) {
    const ask = async () => ({ said: await undo(change), entry: await findEntry() });
    panel.run("undo", ask, ({ said, entry }) => {
      announce(said);
      return [h("span", said), entry ? stats(entry) : offer];
    });
  }

  async function findEntry() {
    const filter = Number.isInteger(facts.puzzle) ? { puzzle: facts.puzzle } : { key };
    const { games, own } = await listGames({ ...filter, last: 1000 });
    return games.find((entry) => (filter.key || entry.player === own) && hasFacts(entry, facts));
  }

  async function showIfSaved() {
    const entry = await findEntry();
    const isUntouched = offer.isConnected && !panel.element.ariaBusy;
    if (entry && isUntouched) panel.set(h("span", "Saved in the journal."), stats(entry));
  }

  panel.set(offer);
  showIfSaved().catch(() => {}); // the button then stays, and can do no harm
  return panel.element;
}

function hasFacts(entry, facts) {
  // The journal cuts a lost game's lists at the limit.
  const cut = (value) =>
    Array.isArray(value) && !entry.score ? value.slice(0, entry.grid.length) : value;
  return Object.entries(facts).every(([name, value]) => `${entry[name]}` === `${cut(value)}`);
}
