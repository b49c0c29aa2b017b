// A view owns its settings, its game and its requests. Nothing done in another view touches them.

import { link, listOf, parse, picked, stateOf } from "./address.js";
import { today } from "./api.js";
import { store, stored } from "./storage.js";

/** @import {State} from "./address.js" */

/**
 * @typedef {object} Definition
 * @property {string} name Its name in the address.
 * @property {string} title Its tab.
 * @property {string[]} needs The routes without which it is hidden.
 * @property {string[]} settings What Settings offers for it, from the controls in settings.js.
 * @property {string[]} game The keys of its state that hold a game, which new letters make void.
 * @property {(view: View) => Drawing} create Runs once, when it is first shown.
 * @property {boolean} [isHosted] Whether any change of settings makes the game void.
 * @property {boolean} [isDaily] Whether the game is today's, and not to be resumed tomorrow.
 * @property {string[]} [sticky] Keys that Back and Forward leave as they are.
 * @property {string} [words] The word set where the address names none.
 */

/**
 * @typedef {object} Drawing
 * @property {HTMLElement} element
 * @property {(state: State) => void} show Runs after every change of the state.
 * @property {HTMLInputElement} [input] Where typing goes.
 */

const STORAGE_VERSION = 1;
const SETUP = ["words", "language", "length", "fold_accents", "hard", "strict"];

/** Two states give the same text if a word of one game can be typed in the other. */
export const spellingOf = ({ words = "", language = "", length = "5", fold_accents = "" }) =>
  `${words === "primes"} ${language} ${length} ${fold_accents}`;

export class View {
  /** @type {Drawing | undefined} */
  #drawing;
  #onchange;
  isShown = false;

  /**
   * @param {Definition} definition
   * @param {{strategies: any[], languages: string[], routes?: string[]}} options Empty at first.
   * @param {(view: View) => void} onchange
   */
  constructor(definition, options, onchange) {
    const recalled = recall(definition);
    this.definition = definition;
    this.options = options;
    this.isNew = !recalled;
    /** @type {State} */
    this.state = recalled ?? {};
    this.#onchange = onchange;
  }

  get drawing() {
    return (this.#drawing ??= this.definition.create(this));
  }

  /** The word set, or "" for the words of a language or a length. */
  get words() {
    const { words, language, length, date } = this.state;
    if (words || language || (length && length !== "5")) return words ?? "";
    return date ? "nyt" : (this.definition.words ?? "nyt");
  }

  /** The settings, as every route takes them. */
  get setup() {
    const { language, length, date, no_history, fold_accents, hard, strict } = this.state;
    return {
      words: this.words || null,
      language: language ?? null,
      length: length ? Number(length) || -1 : null,
      date: (this.words === "nyt" && !no_history && date) || null,
      history: !no_history,
      fold_accents: Boolean(fold_accents),
      hard: Boolean(hard),
      strict: Boolean(strict),
      ...(this.state.ban && { ban: listOf(this.state.ban) }),
    };
  }

  /** The words and the rules, for a link to the same game in another view. */
  get shared() {
    return picked(this.state, SETUP);
  }

  /** Whether a route exists. */
  has(route) {
    return this.options.routes?.includes(route) ?? true;
  }

  /** Change some of the state, even while another view is shown. With `replace`, Back skips it. */
  go(changes, { replace = false } = {}) {
    this.open({ ...this.state, ...changes }, { replace });
  }

  /** Change all of the state. */
  open(state, { replace = false } = {}) {
    const { name } = this.definition;
    this.state = stateOf(state);
    this.isNew = false;
    const address = link(name, this.state);
    store(`view.${name}`, JSON.stringify({ version: STORAGE_VERSION, day: today(), address }));
    if (this.isShown) {
      const method = replace || address === location.hash ? "replaceState" : "pushState";
      history[method]({ isVisited: true }, "", address);
    }
    this.#onchange(this);
  }
}

/** The state in which a view was last left, if there is one. */
function recall({ name, game, isDaily = false }) {
  try {
    const { version, day, address } = JSON.parse(stored(`view.${name}`) ?? "");
    if (version !== STORAGE_VERSION) return null;
    const expired = isDaily && day !== today() ? picked({}, [...game, "date"]) : {};
    return stateOf({ ...parse(address).state, ...expired });
  } catch {
    return null;
  }
}
