// Saving a finished game to the journal, from any view.

import { link } from "./core/address.js";
import { call } from "./core/api.js";
import { announce, button, fill, h, notice, problem } from "./core/dom.js";
import { store, stored } from "./core/storage.js";

const NAME_KEY = "journal.player";

/** The name under which games are saved, or null for the journal's own choice. */
export const ownName = () => stored(NAME_KEY)?.trim() || null;

export const setOwnName = (name) => store(NAME_KEY, name);

/**
 * A button that saves a game, or nothing where there is no journal.
 * @param {import("./core/view.js").View} view
 * @param {object} game The view's setup, with `guesses` (words, or rows such as "salet:BYBBY")
 *   and perhaps `answer` and `share`. With `history: false` it belongs to no puzzle.
 */
export function saveButton(view, game) {
  const element = h(".line");
  const save = async (replace) => {
    fill(element, h("span.soft", {}, "Saving…"));
    try {
      const request = { ...game, player: ownName(), replace };
      const { saved, message } = await call("journal-add", request);
      const href = link("journal", { player: saved?.player });
      const stats = h("a", { href }, "See your stats");
      const overrule = button("", "Replace it", () => save(true));
      fill(element, saved ? [h("span", {}, message), stats] : [notice(message), overrule]);
      announce(message);
    } catch (error) {
      fill(
        element,
        problem(error, () => save(replace)),
      );
    }
  };
  element.hidden = !view.has("journal-add");
  element.append(button("", "Save to journal", () => save(false)));
  return element;
}
