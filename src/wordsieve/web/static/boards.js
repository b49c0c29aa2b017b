// Boards: Dordle, Quordle and the larger games. It helps with one played elsewhere, or hosts one.

import { checkbox, fill, h } from "./core/dom.js";
import { counted } from "./core/format.js";
import { abandon } from "./core/panel.js";
import { HOSTED_GAME, Hosting } from "./play.js";
import { Solving, solve } from "./solve.js";

const USUAL = "4";
const NAMES = { 2: "Dordle", 4: "Quordle", 8: "Octordle", 16: "Sedecordle", 32: "Duotrigordle" };
const COUNTS = Array.from({ length: 32 }, (_, at) => String(at + 1));

/** @type {import("./core/view.js").Definition} */
export const boards = {
  name: "boards",
  title: "Boards",
  needs: ["board", "suggest", "play"],
  settings: ["words", "language", "length", "max_guesses", "fold_accents"],
  game: [...solve.game, ...HOSTED_GAME],
  sticky: ["no_spoilers"],
  create: (view) => new Boards(view),
};

class Boards {
  #view;
  #modes;
  #choices = h(".line.several-choices");
  #body = h("");
  element = h("", {}, this.#choices, this.#body);

  /** @param {import("./core/view.js").View} view */
  constructor(view) {
    const variant = () => {
      const { boards = USUAL, sequence } = view.state;
      return { boards: COUNTS.includes(boards) ? Number(boards) : 0, sequence: Boolean(sequence) };
    };
    this.#view = view;
    this.#modes = [new Solving(view, variant, "no_spoilers"), new Hosting(view, variant)];
  }

  get #mode() {
    return this.#modes[this.#view.state.play ? 1 : 0];
  }

  get input() {
    return this.#mode.input;
  }

  show(state) {
    this.#choices.hidden = Boolean(state.play ? state.guesses : state.rows);
    fill(this.#choices, this.#controls(state));
    if (this.#body.firstChild !== this.#mode.element) {
      abandon(this.#body);
      fill(this.#body, this.#mode.element);
    }
    this.#mode.show(state);
  }

  #controls({ boards = USUAL, play = "", sequence }) {
    const change = (key) => (value) => this.#view.configure({ [key]: value });
    const named = (n) => [n, counted(Number(n), "board") + (NAMES[n] ? `: ${NAMES[n]}` : "")];
    const counts = [...Object.keys(NAMES), ...COUNTS.filter((n) => !NAMES[n])].map(named);
    const modes = [
      ["", "Solve"],
      ["1", "Play"],
    ];
    return [
      select("Boards", counts, boards, change("boards")),
      select("Solve or play", modes, play, change("play")),
      checkbox("In sequence", Boolean(sequence), change("sequence")),
    ];
  }
}

function select(label, choices, value, change) {
  const option = ([key, text]) => h("option", { value: key, selected: key === value }, text);
  const onchange = (event) => change(event.target.value);
  return h("select", { "aria-label": label, "data-key": label, onchange }, choices.map(option));
}
