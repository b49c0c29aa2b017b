// Words that the player's own game has refused, which the advice then leaves out.

import { listOf } from "../core/address.js";
import { button, chips, h } from "../core/dom.js";
import { shout } from "../core/format.js";

/** The change that bans one more word. */
export const banning = (state, word) => ({ ban: [...new Set([...listOf(state.ban), word])] });

export const banButton = (word, ban) =>
  button("quiet", `My game refused ${shout(word)}`, () => ban(word));

/** The refused words, each of them a button that takes it back. */
export function bannedWords(view) {
  const words = listOf(view.state.ban);
  const chip = (word) => {
    const allow = () => view.go({ ban: words.filter((other) => other !== word) });
    return button("", `${shout(word)} ×`, allow, { "aria-label": `Allow ${word} again` });
  };
  const label = h("span.soft", {}, "Refused:");
  return words.length > 0 && h(".line.whole", {}, label, chips(words.map(chip)));
}
