// The settings panel. The game's settings go in the address, and the look in local storage.

import { go } from "./address.js";
import { checkbox, field, fill, h } from "./dom.js";

const WORD_SETS = [["", "Today's NYT"], ["classic", "Classic (2,315)"], ["wordlebot", "WordleBot (3,158)"]];
const THEMES = [["", "System"], ["light", "Light"], ["dark", "Dark"]];
const LENGTHS = [3, 4, 5, 6, 7, 8, 9, 10].map((n) => [n === 5 ? "" : String(n), `${n} letters`]);
const NEW_GAME = { rows: "", guesses: "", answer: "", share: "", path: "", date: "" };
const look = document.documentElement.dataset;

/** Set part of the look, or restore it if no value is given. Storage may be switched off. */
function setLook(name, value) {
  try {
    if (value === undefined) value = localStorage.getItem(name);
    else localStorage.setItem(name, value);
  } catch {
    // The look then lasts until the page is closed.
  }
  if (value) look[name] = value;
  else delete look[name];
}

export function restoreLook() {
  for (const name of ["theme", "colourBlind"]) setLook(name);
}

function select(label, choices, value, change) {
  const items = choices.map(([key, text]) => h("option", { value: key, selected: key === (value ?? "") }, text));
  return field(label, h("select", { "aria-label": label, "data-key": label, onchange: (event) => change(event.target.value) }, items));
}

export function drawSettings(panel, state, { strategies, languages }) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const spoken = languages.map((code) => [code, names.of(code)]).sort((a, b) => a[1].localeCompare(b[1]));
  const playable = strategies.filter(({ name }) => name !== "optimal").map(({ name }) => [name === "best" ? "" : name, name]);
  const isNyt = [undefined, "nyt"].includes(state.words) && !state.language && !state.length;
  const isDated = isNyt && state.view !== "play";
  // A game in play cannot go on under other words or rules.
  const restart = state.view === "play" && { guesses: "", hints: "", seed: "" };
  const flag = (label, name) => checkbox(label, Boolean(state[name]), (on) => go({ [name]: on && "1", ...restart }));
  const date = h("input", {
    type: "date",
    min: "2021-06-19",
    value: state.date,
    onchange: (event) => event.target.validity.valid && go({ date: event.target.value }),
  });
  // Redrawing would interrupt the typing of a date.
  if (panel.contains(document.activeElement) && document.activeElement.type === "date") return;
  const ownList = state.language || state.length ? [["", "By language"], ["nyt", WORD_SETS[0][1]]] : [WORD_SETS[0]];
  fill(
    panel,
    select("Words", [...ownList, ...WORD_SETS.slice(1)], state.words, (words) =>
      go({ words: words === "nyt" ? "" : words, language: "", length: "", date: "", path: "", ...restart, ...((state.language || state.length) && NEW_GAME) }),
    ),
    languages.length > 0 && [
      select("Language", [["", "Default"], ...spoken], state.language, (language) => go({ ...NEW_GAME, language, words: "" })),
      select("Length", LENGTHS, state.length, (length) => go({ ...NEW_GAME, length, words: "" })),
    ],
    isDated && field("Puzzle date", date),
    select("Strategy", playable, state.strategy, (strategy) => go({ strategy })),
    select("Theme", THEMES, look.theme, (theme) => setLook("theme", theme)),
    h(
      ".line",
      {},
      flag("Hard mode", "hard"),
      flag("Strict: every guess must fit", "strict"),
      isDated && flag("Ignore past answers, for practice", "no_history"),
      state.language && flag("Treat é as e", "fold_accents"),
      checkbox("Colour-blind colours", "colourBlind" in look, (on) => {
        setLook("colourBlind", on ? "on" : "");
        go({}, { replace: true });
      }),
    ),
  );
}
