// A view owns its settings, its game and its Undo. Nothing done in another view touches them.
//
// All of it is one state, which is also the address. From the first thing that a player enters, the
// state has a `game`, such as 2026-01-31-k3f9x2: the day on which it began, and its identity.

import { link, listOf, parse, pick, stateOf } from "./address.js";
import { today } from "./format.js";
import { load, store } from "./storage.js";

/** @import {State} from "./address.js" */

/**
 * @typedef {object} Definition
 * @property {string} name Its name in the address.
 * @property {string} title Its tab.
 * @property {string[]} settings What Settings offers for it, from the controls in settings.js.
 * @property {string[]} game The keys of its state that end with a game.
 * @property {(view: View) => Drawing} create Runs once, when it is first shown.
 * @property {string} [needs] A route that may be absent, and without which it is hidden.
 * @property {boolean} [isHosted] Whether any change of settings ends the game, as with a `seed`.
 * @property {boolean} [isDaily] Whether a new day brings a new game.
 * @property {string[]} [sticky] Keys that Undo, Back and Forward leave as they are.
 * @property {string} [words] The word set where the address names none.
 * @property {string} [tab] The view whose tab it shares, if it has none of its own.
 */

/**
 * @typedef {object} Drawing
 * @property {HTMLElement} element
 * @property {(state: State) => void} show Runs after every change of the state.
 * @property {HTMLInputElement} [input] Where typing goes.
 */

const STORAGE_VERSION = 2;
const UNDO_CHARACTERS = 100_000;
const GAME = /^\d{4}-\d\d-\d\d-\w{1,20}$/;
const ENTERED = ["rows", "guesses", "ban", "answer", "share", "puzzle", "help"];
const SETUP = ["words", "language", "length", "fold_accents", "hard", "strict"];
const ENGLISH = ["", "nyt", "classic", "wordlebot"];

/** Two states give the same text if the rows of one can stand in the other. */
export function shapeOf(state) {
  const { words = "", language, length = "5", fold_accents, boards, sequence, play } = state;
  const letters = [ENGLISH.includes(words) || words, language, length, fold_accents];
  return String([letters, boards, sequence, play]);
}

const newGame = (day = today()) => `${day}-${Math.random().toString(36).slice(2, 8)}`;

export const newSeed = () => Math.floor(Math.random() * 1e9) + 1;

const isEntered = (state) => ENTERED.some((key) => key in state);
const agree = (a, b, keys) => keys.every((key) => a[key] === b[key]);

export class View {
  /** @type {State} */
  state = {};
  /** @type {State[]} What Undo leads back to, the latest last. */
  past = [];
  /** @type {State | null} The last game that a setting, a link or a new day has put aside. */
  aside = null;
  /** Whether that has only just happened. */
  offersAside = false;
  isNew = true;
  isShown = false;
  /** @type {Drawing | undefined} */
  #drawing;
  #onchange;

  /**
   * @param {Definition} definition
   * @param {{strategies: any[], languages: string[], word_sets: any[], routes?: string[]}} options
   *   Empty at first.
   * @param {(view: View) => void} onchange
   */
  constructor(definition, options, onchange) {
    this.definition = definition;
    this.options = options;
    this.#onchange = onchange;
    this.#recall();
  }

  get drawing() {
    return (this.#drawing ??= this.definition.create(this));
  }

  /** The day on which the game began. */
  get day() {
    return this.state.game?.slice(0, 10) ?? today();
  }

  /** The word set, or "" for the words of a language or a length. */
  get words() {
    const { words, language, length, date } = this.state;
    if (words || language || (length && length !== "5")) return words ?? "";
    return date ? "nyt" : (this.definition.words ?? this.options.word_sets[0]?.name ?? "nyt");
  }

  /** Whether the game can be one of the NYT's puzzles. */
  get isDated() {
    return this.words === "nyt" && !this.state.no_history;
  }

  /** The settings, as every route takes them. */
  get setup() {
    const { language, length, date, no_history, fold_accents, hard, strict, ban } = this.state;
    const { max_guesses } = this.state;
    return {
      words: this.words || null,
      language: language ?? null,
      length: length ? Number(length) || -1 : null,
      date: (this.isDated && (date === "today" ? this.day : date)) || null,
      today: this.day,
      history: !no_history,
      fold_accents: Boolean(fold_accents),
      hard: Boolean(hard),
      strict: Boolean(strict),
      ...(ban && { ban: listOf(ban) }),
      ...(max_guesses && { max_guesses: Number(max_guesses) || -1 }),
    };
  }

  /** The words and the rules, for a link to the same game in another view. */
  get shared() {
    return pick(this.state, SETUP);
  }

  /** The earlier states of this game. */
  get history() {
    return this.past.filter(({ game }) => game && game === this.state.game);
  }

  get isOffered() {
    return !this.definition.needs || this.has(this.definition.needs);
  }

  /** Whether a route exists. The static site lacks the slow ones, and a guest the private ones. */
  has(route) {
    return this.options.routes?.includes(route) ?? true;
  }

  /** Change some of the state, as one step of Undo. With `replace`, Back skips the state before. */
  go(changes, { replace = false } = {}) {
    if (this.state.game || isEntered(stateOf(changes))) this.offersAside = false;
    this.#step({ ...this.state, ...changes });
    this.#publish(replace);
  }

  /** Change something that the player did not enter, or cannot take back. */
  amend(changes) {
    this.#set({ ...this.state, ...changes });
    this.#publish(true);
  }

  /** Begin a new game, because the player asks for one. */
  restart(changes = {}) {
    this.go({ ...this.#noGame, ...changes });
  }

  /** Change settings. A game that cannot go on under them is put aside. */
  configure(changes) {
    const isHosted = this.definition.isHosted || "seed" in this.state;
    const goesOn = shapeOf(this.state) === shapeOf(stateOf({ ...this.state, ...changes }));
    this.#displace({ ...this.state, ...((isHosted || !goesOn) && this.#noGame), ...changes });
    this.#publish();
  }

  /** Take back the last change. `otherwise` is the change to make if none is remembered. */
  undo(otherwise = {}, { replace = false } = {}) {
    this.#set({ ...(this.past.pop() ?? { ...this.state, ...otherwise }), ...this.#sticky });
    this.#publish(replace);
  }

  /** Go back to the game that was put aside. */
  resume() {
    this.#takeUp({ ...this.aside, ...this.#sticky });
    this.#publish();
  }

  /**
   * Take the state of an address. One that names no game, and no other setting, resumes the view.
   * @param {State} state
   * @param {"link" | "reload" | "back"} how
   */
  follow(state, how) {
    const { game } = this.definition;
    const keys = Object.keys(state);
    const isBare = !keys.length || (this.state.game && !game.some((key) => key in state));
    // An address that was typed, or that an earlier release wrote, does not say which game it is.
    const known = [this.state, this.aside].find((one) => one && agree(one, state, game));
    const named = { game: known?.game, ...state };
    const resumes = how === "link" && isBare && agree(state, this.state, keys);
    const isOver = named.game === this.aside?.game && this.#isStale(named);
    if (how === "back") this.#displace({ ...named, ...this.#sticky });
    else if (!resumes && !isOver) this.#takeUp(named);
    if (resumes || how === "reload") this.#turnTheDay();
    this.#publish(true, state);
  }

  get #noGame() {
    return pick({}, ["game", ...this.definition.game]);
  }

  get #sticky() {
    return pick(this.state, this.definition.sticky ?? []);
  }

  #isStale({ game = "" }) {
    return Boolean(this.definition.isDaily && game) && game.slice(0, 10) < today();
  }

  /** Put the game of an earlier day aside. */
  #turnTheDay() {
    if (this.#isStale(this.state)) this.#displace({ ...this.state, ...this.#noGame, date: "" });
  }

  #set(values, day = today()) {
    const { game, ...state } = stateOf(values);
    const name = GAME.test(game) ? game : newGame(day);
    this.state = isEntered(state) ? { game: name, ...state } : state;
    if (this.aside && this.aside.game === this.state.game) this.aside = null;
  }

  #step(values) {
    const before = this.state;
    this.#set(values);
    const keys = Object.keys({ ...before, ...this.state });
    if (!agree(before, this.state, keys)) this.past.push(before);
    while (JSON.stringify(this.past).length > UNDO_CHARACTERS) this.past.shift();
  }

  #displace(values) {
    const before = this.state;
    this.#step(values);
    if (before.game && before.game !== this.state.game) {
      this.aside = before;
      this.offersAside = true;
    }
  }

  /** The same, for a state from elsewhere: Undo then stays within its game. */
  #takeUp(values) {
    const latest = this.past.at(-1);
    this.#displace(values);
    if (this.past.at(-1) !== latest) this.past = this.history;
  }

  /** An address that was `opened` stays as it is, if it lacks nothing but the name of its game. */
  #publish(replace = false, opened = {}) {
    const { name } = this.definition;
    const { state, past, aside, offersAside } = this;
    const address = link(name, state);
    const record = { version: STORAGE_VERSION, day: today(), address, past, aside, offersAside };
    this.isNew = false;
    store(`view.${name}`, JSON.stringify(record));
    if (this.isShown) {
      const isWhole = link(name, { game: state.game, ...opened }) === address;
      const method = replace || address === history.state?.address ? "replaceState" : "pushState";
      history[method]({ address }, "", isWhole ? link(name, opened) : address);
    }
    this.#onchange(this);
  }

  /** Take up the view where it was left. Version 1 had no Undo, and gave its games no name. */
  #recall() {
    try {
      const record = JSON.parse(load(`view.${this.definition.name}`) ?? "");
      const { version, day, address, past = [], aside = null, offersAside = false } = record;
      if (!(version <= STORAGE_VERSION)) return;
      const { state } = parse(address);
      const hasLapsed = this.definition.isDaily && day !== today() && !isEntered(state);
      this.#set({ ...state, ...(hasLapsed && { date: "" }) }, day);
      Object.assign(this, { past: past.map(stateOf), aside, offersAside, isNew: false });
      this.#turnTheDay();
    } catch {
      // Nothing is stored, or nothing that can be read.
    }
  }
}
