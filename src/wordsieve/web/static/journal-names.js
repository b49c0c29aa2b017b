// One person, one player: the user's own name, and renaming or merging players.

import { call } from "./core/api.js";
import { announce, button, field, fill, h, problem } from "./core/dom.js";
import { ownName, setOwnName } from "./journal-save.js";

export const ME = "me";

/** The one of some names that a typed name means. */
export const among = (names, typed) =>
  names.find((name) => name === typed) ??
  names.find((name) => name.toLowerCase() === typed?.toLowerCase());

/** The user's name. It is `given` only once they have finished typing it. */
export class OwnName {
  given = ownName();
  #box = h("input", { value: ownName(), placeholder: ME, maxlength: 100 });
  #onchange;

  constructor(onchange) {
    this.#onchange = onchange;
    this.#box.addEventListener("input", () => setOwnName(this.#box.value));
    this.#box.addEventListener("change", () => this.give(this.#box.value));
    this.element = field("Your name, as the chat has it", this.#box);
  }

  give(name) {
    setOwnName((this.#box.value = name));
    this.given = ownName();
    this.#onchange();
  }

  /** A question for a user who is none of an import's players, or else nothing. */
  question(names, own) {
    const others = names.filter((name) => name !== ME);
    if (!others.length || among(others, this.given ?? own)) return null;
    const options = others.map((name) => h("option", { value: name }, name));
    const nobody = h("option", { value: "" }, "None of these");
    const picker = h("select", {}, nobody, options);
    const answer = button("", "That's me", () => {
      if (picker.value) this.give(picker.value);
      element.remove();
      scrollTo(0, 0);
    });
    const element = h(".line.asking", {}, field("Which player is you?", picker), answer);
    return element;
  }

  /** Rename a player, who may be the user. */
  async rename(old, name) {
    const { player, message } = await call("journal-rename", { old, new: name });
    announce(message);
    if (among([old], this.given)) this.give(player);
    return player;
  }
}

/** `rename` is given the new name. */
export function renameForm(player, names, rename) {
  const failure = h("");
  const box = h("input", { required: true, maxlength: 100, list: "journal-players" });
  const others = names.filter((name) => name !== player);
  const onsubmit = (event) => {
    event.preventDefault();
    const other = among(others, box.value.trim());
    if (other && !confirm(`Merge ${player} into ${other}? This cannot be undone.`)) return;
    rename(box.value).catch((error) => fill(failure, problem(error)));
  };
  const options = others.map((value) => h("option", { value }));
  const list = h("datalist", { id: "journal-players" }, options);
  const controls = [field("A new name, or another player", box), h("button", {}, "Rename"), list];
  const form = h("form.line.asking", { onsubmit }, controls);
  return h("details", {}, h("summary.soft", {}, "Rename or merge"), form, failure);
}
