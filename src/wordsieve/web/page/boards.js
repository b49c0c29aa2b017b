// Boards: Dordle, Quordle and the larger games. It helps with one played elsewhere, or hosts one.

import { fill, h } from "./core/dom.js";
import { abandon } from "./core/panel.js";
import { BOARD_COUNTS, USUAL_BOARDS, controlsOf } from "./core/settings.js";
import { HOSTED_GAME, Hosting } from "./play.js";
import { Solving, solve } from "./solve.js";

/** @type {import("./core/view.js").Definition} */
export const boards = {
  name: "boards",
  title: "Boards",
  settings: ["words", "language", "length", "max_guesses", "fold_accents"],
  game: [...solve.game, ...HOSTED_GAME],
  sticky: ["no_spoilers"],
  create(view) {
    const variant = () => {
      const { boards = USUAL_BOARDS, sequence } = view.state;
      return { boards: BOARD_COUNTS.includes(boards) ? +boards : 0, sequence: Boolean(sequence) };
    };
    const modes = [new Solving(view, variant, "no_spoilers"), new Hosting(view, variant)];
    const { children, sync } = controlsOf(view, ["boards", "play", "sequence"]);
    const [choices, body] = [h(".several-choices", children), h("")];
    return {
      element: h("", choices, body),
      show(state) {
        const mode = modes[state.play ? 1 : 0];
        choices.hidden = Boolean(state.play ? state.guesses : state.rows);
        sync();
        if (body.firstChild !== mode.element) {
          abandon(body);
          fill(body, mode.element);
        }
        this.input = mode.input;
        mode.show(state);
      },
    };
  },
};
