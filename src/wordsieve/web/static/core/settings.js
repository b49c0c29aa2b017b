// The Settings panel of one view. Its controls are built once, and then follow the view's state.

import { historyControl } from "../parts/history.js";
import { button, checkbox, field, fill, h } from "./dom.js";
import { languageName } from "./format.js";
import { isColourBlind, look, setLook } from "./look.js";

/** @import {View} from "./view.js" */
/** @typedef {{element: HTMLElement, sync: () => void}} Control */

const THEMES = [
  ["", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
];
const LENGTHS = [3, 4, 5, 6, 7, 8, 9, 10].map((n) => [n === 5 ? "" : String(n), `${n} letters`]);
const LIMITS = Array.from({ length: 40 }, (_, at) => [String(at + 1), String(at + 1)]);
const FIRST_PUZZLE = "2021-06-19";

/** @type {Record<string, (view: View, change: (changes: object) => void) => Control>} */
const CONTROLS = {
  words: (view, change) =>
    select(
      "Words",
      () => [wordSetsOf(view), view.words],
      (words) => change({ words, language: "", length: "", fold_accents: "", date: "" }),
    ),
  language: (view, change) =>
    select(
      "Language",
      () => [languagesOf(view.options), view.state.language],
      (language) => change({ language, words: "", date: "", fold_accents: "" }),
    ),
  length: (view, change) =>
    select(
      "Length",
      () => [view.options.languages.length ? LENGTHS : [], view.state.length],
      (length) => change({ length, words: "", date: "" }),
    ),
  max_guesses: (view, change) =>
    select(
      "Guesses allowed",
      () => [[["", "As usual"], ...LIMITS], view.state.max_guesses],
      (max_guesses) => change({ max_guesses }),
    ),
  date: dateBox,
  history: historyControl,
  strategy: (view) =>
    select(
      "Strategy",
      () => [strategiesOf(view.options), view.state.strategy],
      (strategy) => view.go({ strategy }),
    ),
  any_word: flag("any_word", "Advise obscure guesses", (v) => ["nyt", ""].includes(v.words)),
  hard: flag("hard", "Hard mode"),
  strict: flag("strict", "Strict: every guess must fit"),
  no_history: flag("no_history", "Ignore past answers, for practice", (v) => v.words === "nyt"),
  with_history: flag("with_history", "Expect me to remember past answers", (v) => v.isDated),
  fold_accents: flag("fold_accents", "Treat é as e", (view) => Boolean(view.state.language)),
};

/** The settings that say which words and rules a game has. */
export const GAME_SETTINGS = ["words", "language", "length", "hard", "strict", "fold_accents"];

/**
 * The panel's children, and a function that brings them up to date.
 * @param {View} view
 */
export function settingsOf(view, close) {
  const { title, settings } = view.definition;
  const change = (changes) => view.configure(changes);
  const controls = [...settings.map((name) => CONTROLS[name](view, change)), ...lookControls(view)];
  const elements = controls.map((control) => control.element);
  const isFlag = (element) => element.matches(".check");
  return {
    children: [
      h(".line.spread", {}, h("h2", {}, `${title} settings`), button("", "Done", close)),
      h(
        ".fields",
        {},
        elements.filter((element) => !isFlag(element)),
      ),
      h(".flags", {}, elements.filter(isFlag)),
    ],
    sync: () => controls.forEach((control) => control.sync()),
  };
}

/** @returns {Control[]} */
function lookControls(view) {
  const palette = checkbox("Colour-blind colours", false, (isOn) => {
    setLook("colourBlind", isOn ? "on" : "");
    view.amend({});
  });
  return [
    select(
      "Theme",
      () => [THEMES, look.theme],
      (theme) => setLook("theme", theme),
    ),
    { element: palette, sync: () => (palette.control.checked = isColourBlind()) },
  ];
}

/** A list to choose from, hidden while it is empty. `current` gives the choices and the value. */
function select(label, current, change) {
  const box = h("select", { "aria-label": label, onchange: () => change(box.value) });
  const element = field(label, box);
  function sync() {
    const [choices, value = ""] = current();
    element.hidden = choices.length === 0;
    if (box.length !== choices.length) {
      fill(
        box,
        choices.map(([key, text]) => h("option", { value: key }, text)),
      );
    }
    box.value = value;
  }
  return { element, sync };
}

/** @param {(view: View) => boolean} applies */
function flag(key, label, applies = () => true) {
  return (view, change) => {
    const element = checkbox(label, false, (isOn) => change({ [key]: isOn && "1" }));
    function sync() {
      element.hidden = !applies(view);
      element.control.checked = key in view.state;
    }
    return { element, sync };
  };
}

/** A date that cannot be used is said to be so, and is put back when the box is left. */
function dateBox(view, change) {
  const inUse = () => view.state.date ?? view.day;
  const box = h("input", { type: "date", min: FIRST_PUZZLE, max: "9999-12-31", onblur: sync });
  const warning = h("p.error", { role: "alert" });
  const element = h("", {}, field("Puzzle date", box), warning);
  box.addEventListener("input", () => {
    if (box.validity.valid) change({ date: box.value === view.day ? "" : box.value });
    else warning.textContent = `No puzzle has that date, so ${inUse()} still applies.`;
  });
  function sync() {
    element.hidden = !view.isDated;
    warning.textContent = "";
    if (box.value !== inUse()) box.value = inUse();
  }
  return { element, sync };
}

function wordSetsOf({ options, words }) {
  const named = options.word_sets.map(({ name, title }) => [name, title]);
  return words ? named : [["", "By language"], ...named];
}

function languagesOf({ languages }) {
  const named = languages.map((code) => [code, languageName(code)]);
  named.sort((a, b) => a[1].localeCompare(b[1]));
  return named.length ? [["", "Default"], ...named] : [];
}

function strategiesOf({ strategies }) {
  const playable = strategies.filter(({ name }) => name !== "optimal");
  return playable.map(({ name }) => [name === "best" ? "" : name, name]);
}
