// Drill: one move in each of a few positions, judged at once.

import { call } from "./core/api.js";
import { announce, button, card, fill, h, reveal, titleLine } from "./core/dom.js";
import { shout } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { GAME_SETTINGS } from "./core/settings.js";
import { newSeed } from "./core/view.js";
import { Entry, boardRow } from "./parts/entry.js";
import { scores } from "./parts/report.js";
import { tiles } from "./parts/tiles.js";

/** @type {import("./core/view.js").Definition} */
export const drill = {
  name: "drill",
  title: "Drill",
  tab: "play",
  needs: "drill",
  settings: GAME_SETTINGS,
  game: ["seed", "at", "guess"],
  isHosted: true,
  create: (view) => new Drill(view),
};

class Drill {
  #view;
  #served = ""; // which position the word box is for
  #entry = new Entry("Guess", (word, signal) => this.#guess(word, signal));
  #status = new Panel(h(".stack"));
  #caption = h("p.soft");
  input = this.#entry.input;

  /** @param {import("./core/view.js").View} view */
  constructor(view) {
    const { board, controls } = this.#entry;
    const again = button("quiet", "New round", () => this.#start());
    const top = h(".caption.line.spread", this.#caption, again);
    const table = h(".table", top, h(".fitted", board), this.#status.element, controls);
    this.#view = view;
    this.element = h(".hosted.stack.drill", table);
  }

  get #position() {
    const { setup, state } = this.#view;
    return { ...setup, seed: Number(state.seed), at: Number(state.at ?? 0) };
  }

  show({ seed = "", guess = "" }) {
    if (!seed) return this.#view.amend({ seed: newSeed() });
    if (JSON.stringify(this.#position) !== this.#served) this.#entry.reset();
    this.#served = JSON.stringify(this.#position);
    this.#status.load("drill", { ...this.#position, guess: guess || null }, (reply) =>
      this.#draw(reply),
    );
  }

  #start() {
    this.#view.restart({ seed: newSeed() });
  }

  async #guess(guess, signal) {
    const { feedback } = await call("drill", { ...this.#position, guess }, signal);
    this.#view.go({ guess: feedback.guess });
  }

  #draw({ sheet, title, positions, feedback }) {
    const next = Math.min(this.#position.at + 1, positions);
    const row = (guess, turn) => boardRow(tiles(guess, sheet.boards[0].tiles[turn]));
    fill(this.#caption, `${next} of ${positions}. ${title}`, h("br"), "Find the best next guess.");
    this.#entry.draw(sheet.guesses.map(row), sheet, !feedback);
    if (!feedback) return null;
    const onward =
      next < positions
        ? button("primary", "Next", () => this.#view.go({ at: next, guess: "" }))
        : button("primary", "Another round", () => this.#start());
    announce(`Skill ${feedback.skill}. ${feedback.reason}`);
    requestAnimationFrame(() => reveal(onward));
    return card(
      titleLine("h2", shout(feedback.guess), scores(feedback)),
      h("p", feedback.reason),
      h(
        ".line",
        onward,
        button("quiet", "Try another word", () => this.#view.go({ guess: "" })),
      ),
    );
  }
}
