// Play: a game against a word that Python picks, with the review at the end.

import { listOf } from "./core/address.js";
import { call } from "./core/api.js";
import { announce, button, fill, h, notice } from "./core/dom.js";
import { shout, titled } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { GAME_SETTINGS } from "./core/settings.js";
import { saveButton } from "./journal-save.js";
import { Entry, boardRow } from "./parts/entry.js";
import { reviewCards } from "./parts/report.js";
import { tiles } from "./parts/tiles.js";

const MOST_HINTS = 20;

/** @type {import("./core/view.js").Definition} */
export const play = {
  name: "play",
  title: "Play",
  needs: ["play", "review"],
  settings: GAME_SETTINGS,
  game: ["guesses", "seed", "hints"],
  isHosted: true,
  create: (view) => new Play(view),
};

class Play {
  #view;
  #status;
  #report;
  #game = ""; // which game the word box serves
  #entry = new Entry("Guess", (word, signal) => this.#guess(word, signal));
  #caption = h("p.soft");

  /** @param {import("./core/view.js").View} view */
  constructor(view) {
    const { board, controls, form, input } = this.#entry;
    this.#view = view;
    this.#status = new Panel(h(".status"));
    this.#report = new Panel(h(".stack.report", { role: "region", "aria-label": "Review" }), {
      waiting: "Reviewing…",
    });
    form.append(button("", "Hint", () => this.#hint()));
    const top = h(
      ".caption",
      {},
      this.#caption,
      button("quiet", "New game", () => this.#start()),
    );
    const table = h(".table", {}, top, h(".fitted", {}, board), this.#status.element, controls);
    this.element = h(".hosted", {}, table, this.#report.element);
    this.input = input;
  }

  show(state) {
    if (!state.seed) return this.#start({ replace: true });
    const request = this.#request();
    const game = JSON.stringify({ ...request, guesses: null });
    if (game !== this.#game) {
      this.#game = game;
      this.#entry.reset();
      this.#entry.draw([]);
      this.#showReview(null);
    }
    const mode = state.strict ? ", in strict mode" : state.hard ? ", in hard mode" : "";
    fill(this.#caption, `Find a random word${mode}.`);
    this.#status.load("play", { ...request, hints: hintsIn(state) }, (reply) => this.#draw(reply));
  }

  #request() {
    const { setup, state } = this.#view;
    return { ...setup, seed: Number(state.seed), guesses: listOf(state.guesses) };
  }

  #start(options) {
    this.#view.go({ seed: Math.floor(Math.random() * 1e9) + 1, guesses: "", hints: "" }, options);
  }

  #hint() {
    const hints = Math.min(hintsIn(this.#view.state) + 1, MOST_HINTS);
    this.#view.go({ hints }, { replace: true });
  }

  async #guess(word, signal) {
    const request = this.#request();
    const guesses = [...request.guesses, word];
    const { board, answer } = await call("play", { ...request, guesses }, signal);
    if (JSON.stringify(request) !== JSON.stringify(this.#request())) return;
    this.#drawBoard(board, answer);
    this.#view.go({ guesses: board.rows.map((row) => row.guess), hints: "" });
  }

  #drawBoard(board, answer) {
    const rows = board.rows.map((row) => boardRow(tiles(row.guess, row.tiles)));
    this.#entry.draw(rows, board, !answer);
    return rows;
  }

  #draw({ board, answer, hints }) {
    const rows = this.#drawBoard(board, answer);
    this.#showReview(answer);
    if (!answer) {
      announce(hints.at(-1) ?? rows.at(-1)?.querySelector("[role=img]").ariaLabel ?? "");
      return hints.length > 0 && hintList(hints);
    }
    const ending = board.solved
      ? `You won in ${board.rows.length}`
      : `The answer was ${shout(answer)}`;
    announce(ending);
    return h(
      ".ending",
      {},
      h("h2", {}, ending),
      button("primary", "Play again", () => this.#start()),
    );
  }

  #showReview(answer) {
    this.element.classList.toggle("over", Boolean(answer));
    if (!answer) return this.#report.set();
    const { setup, state } = this.#view;
    const request = {
      ...setup,
      history: false,
      date: null,
      guesses: listOf(state.guesses),
      answer,
    };
    this.#report.load("review", request, (review) =>
      reviewCards(
        { ...review, title: titled(review.title, state.language) },
        saveButton(this.#view, request),
      ),
    );
  }
}

const hintsIn = (state) => Number(state.hints) || 0;

/** The newest hint comes first, so that it shows however little room there is. */
function hintList(hints) {
  const properties = { tabindex: 0, role: "group", "aria-label": "Revealed so far" };
  return h(".hints", properties, hints.toReversed().map(notice));
}
