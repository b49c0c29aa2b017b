// Boards: Dordle, Quordle and the larger games. It helps with one played elsewhere, or hosts one.

import { Hosting } from "./boards-play.js";
import { Solving } from "./boards-solve.js";
import { checkbox, fill, h } from "./core/dom.js";
import { counted } from "./core/format.js";

const USUAL = "4";
const NAMES = { 2: "Dordle", 4: "Quordle", 8: "Octordle", 16: "Sedecordle", 32: "Duotrigordle" };
const COUNTS = Array.from({ length: 32 }, (_, at) => String(at + 1));

/** @type {import("./core/view.js").Definition} */
export const boards = {
  name: "boards",
  title: "Boards",
  needs: ["boards", "boards-suggest", "boards-play", "boards-review"],
  settings: ["words", "language", "length", "fold_accents"],
  game: ["rows", "waiting", "guesses", "seed", "hints"],
  create: (view) => new Boards(view),
};

class Boards {
  #view;
  #modes;
  #choices = h(".line.several-choices");
  #body = h("");
  element = h(".several", {}, this.#choices, this.#body);

  /** @param {import("./core/view.js").View} view */
  constructor(view) {
    const game = () => ({
      ...view.setup,
      boards: Number(view.state.boards ?? USUAL) || 0,
      sequence: "sequence" in view.state,
    });
    this.#view = view;
    this.#modes = { solving: new Solving(view, game), hosting: new Hosting(view, game) };
  }

  get #mode() {
    return "play" in this.#view.state ? this.#modes.hosting : this.#modes.solving;
  }

  get input() {
    return this.#mode.input;
  }

  show(state) {
    this.#choices.hidden = Boolean("play" in state ? state.guesses : state.rows);
    fill(this.#choices, this.#controls(state));
    if (this.#body.firstChild !== this.#mode.element) fill(this.#body, this.#mode.element);
    this.#mode.show(state);
  }

  #controls({ boards = USUAL, play = "", sequence }) {
    const change = (changes) => this.#view.go({ ...changes, rows: "", guesses: "", hints: "" });
    const named = (n) => [n, counted(Number(n), "board") + (NAMES[n] ? `: ${NAMES[n]}` : "")];
    const counts = [...Object.keys(NAMES), ...COUNTS.filter((n) => !NAMES[n])].map(named);
    const modes = [
      ["", "Solve"],
      ["1", "Play"],
    ];
    return [
      select("Boards", counts, boards, (count) => change({ boards: count })),
      select("Solve or play", modes, play, (mode) => change({ play: mode })),
      checkbox("In sequence", Boolean(sequence), (isOn) => change({ sequence: isOn })),
    ];
  }
}

function select(label, choices, value, change) {
  const option = ([key, text]) => h("option", { value: key, selected: key === value }, text);
  const onchange = (event) => change(event.target.value);
  return h("select", { "aria-label": label, "data-key": label, onchange }, choices.map(option));
}
