// All of the page's state lives in the address, as #view?name=value, so links and Back just work.

const SETUP = ["words", "language", "length", "date", "hard", "strict", "fold_accents", "no_history"];

export function current() {
  const [view, query = ""] = location.hash.slice(1).split(/\?(.*)/s);
  return { view: view || "solve", ...Object.fromEntries(new URLSearchParams(query)) };
}

export function link({ view, ...state }) {
  const pairs = Object.entries(state).filter(([, value]) => value);
  const query = String(new URLSearchParams(pairs)).replaceAll("%3A", ":").replaceAll("%2C", ",");
  return `#${view}${query && "?"}${query}`;
}

/** Change some of the state. With `replace`, Back skips the old state. */
export function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", link({ ...current(), ...changes }));
  dispatchEvent(new Event("navigated"));
}

export const listOf = (text) => (text ? text.split(",") : []);

/** The part of the state that every view shares. */
export function shared(state) {
  return Object.fromEntries(SETUP.map((name) => [name, state[name]]));
}

/** The same, as the API takes it. */
export function setup(state) {
  return {
    words: state.words || null,
    language: state.language || null,
    length: state.length || null,
    date: state.date || null,
    history: !state.no_history,
    fold_accents: Boolean(state.fold_accents),
    hard: Boolean(state.hard),
    strict: Boolean(state.strict),
  };
}
