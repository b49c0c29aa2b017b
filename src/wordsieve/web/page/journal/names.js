// One person, one player: the user's own name, and renaming or merging players.

import { button, card, field, fill, fold, form, h, options } from "../core/dom.js";
import { ME, browserName, setOwnName } from "./changes.js";

/** The one of some names that a typed name means. */
export const among = (names, typed) =>
  names.find((name) => name === typed) ??
  names.find((name) => name.toLowerCase() === typed?.toLowerCase());

/** The card with the user's name. `act` makes a change, and `show` takes the journal's name. */
export function nameCard(act) {
  const give = (name) => act(async () => (await setOwnName(name)).message);
  const box = h("input", { placeholder: ME, maxlength: 100, onchange: () => give(box.value) });
  const offer = h(".line");
  let shown = ME;
  function show(own) {
    if (own !== shown) box.value = own === ME ? "" : own;
    shown = own;
    const name = browserName();
    const isOther = name && !among([own], name);
    fill(offer, isOther && button("", `I am ${name}, as this browser had it`, () => give(name)));
  }
  const help = h("p.soft", "Your games go under it, those saved so far too.");
  const named = field("Your name, as the chat has it", box);
  return { element: card(h("h2", "You"), named, help, offer), show };
}

/** A question for a user who is none of an import's players, or else nothing. */
export function whoQuestion({ senders, own }, act) {
  const others = senders.filter((name) => name !== ME);
  if (!others.length || others.includes(own)) return null;
  const picker = h("select", options([["", "None of these"], ...others.map((n) => [n, n])]));
  const answer = button("", "That's me", () => {
    if (picker.value) act(async () => (await setOwnName(picker.value)).message);
    element.remove();
    scrollTo(0, 0);
  });
  const element = h(".line.asking", field("Which player is you?", picker), answer);
  return element;
}

/** `rename` is given the new name. */
export function renameForm(others, rename) {
  const box = h("input", { required: true, maxlength: 100, list: "journal-players" });
  const list = h(
    "datalist",
    { id: "journal-players" },
    options(others.map((name) => [name, name])),
  );
  const controls = [field("A new name, or another player", box), h("button", "Rename"), list];
  const question = form("line.asking", () => rename(box.value), controls);
  return fold("Rename or merge", question);
}
