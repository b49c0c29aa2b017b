// Absurdle: a host who has no word, and dodges. Its tiles are certain, so this solves the real one too.

import { exactBadge, guessButton, table, variantReview } from "./boards-cards.js";
import { listOf } from "./core/address.js";
import { call } from "./core/api.js";
import { announce, button, card, checkbox, fill, h, notice, reveal } from "./core/dom.js";
import { counted, number, shout } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { GAME_SETTINGS } from "./core/settings.js";
import { lead } from "./parts/advice.js";
import { Entry, boardRow } from "./parts/entry.js";
import { tiles } from "./parts/tiles.js";

const MOST_HINTS = 4;
const SUGGESTIONS = 8;

/** @type {import("./core/view.js").Definition} */
export const absurdle = {
  name: "absurdle",
  title: "Absurdle",
  needs: ["absurdle-play", "absurdle-suggest", "absurdle-review"],
  settings: GAME_SETTINGS,
  game: ["guesses", "hints"],
  isHosted: true,
  words: "classic",
  create: (view) => new Absurdle(view),
};

class Absurdle {
  #view;
  #served = ""; // which words and rules the word box is for
  #entry = new Entry("Guess", (word, signal) => this.#guess(word, signal));
  #caption = h(".caption");
  #panel = new Panel(h(".several-advice", { role: "region", "aria-label": "Advice" }));

  /** @param {import("./core/view.js").View} view */
  constructor(view) {
    const { board, controls, form, input } = this.#entry;
    const hints = () => Math.min((Number(view.state.hints) || 0) + 1, MOST_HINTS);
    form.append(button("", "Hint", () => view.go({ hints: hints() }, { replace: true })));
    this.#view = view;
    const parts = [this.#caption, board, this.#panel.element, controls];
    this.element = h(".several.several-solve.absurdle", {}, parts);
    this.input = input;
  }

  show(state) {
    const request = this.#request();
    const game = JSON.stringify(this.#view.setup);
    if (game !== this.#served) {
      this.#served = game;
      this.#entry.reset();
      this.#entry.draw([], { ...this.#entry.shape, max_guesses: 0 });
    }
    fill(this.#caption, this.#tools(request.guesses, "advice" in state));
    const ask = async (signal) => {
      const reply = await call(
        "absurdle-play",
        { ...request, hints: Number(state.hints) || 0 },
        signal,
      );
      this.#drawBoard(reply.board);
      if (reply.board.solved)
        return { ...reply, review: await call("absurdle-review", request, signal) };
      const ranking = { ...request, top: SUGGESTIONS, candidates: 0 };
      return {
        ...reply,
        advice: state.advice && (await call("absurdle-suggest", ranking, signal)),
      };
    };
    this.#panel.run([request, state.hints, state.advice], ask, (reply) => this.#cards(reply));
  }

  #request() {
    return { ...this.#view.setup, guesses: listOf(this.#view.state.guesses) };
  }

  #tools(guesses, showsAdvice) {
    const back = (kept) => () => {
      this.#entry.reset();
      this.#view.go({ guesses: kept, hints: "" });
    };
    return [
      checkbox("Show advice", showsAdvice, (advice) =>
        this.#view.go({ advice }, { replace: true }),
      ),
      guesses.length > 0 &&
        h(
          ".line.tight",
          {},
          button("quiet", "Undo", back(guesses.slice(0, -1))),
          button("quiet", "New game", back([])),
        ),
    ];
  }

  async #guess(word, signal) {
    const request = this.#request();
    const guesses = [...request.guesses, word];
    const { board } = await call("absurdle-play", { ...request, guesses }, signal);
    if (JSON.stringify(request) !== JSON.stringify(this.#request())) return;
    this.#drawBoard(board);
    this.#view.go({ guesses: board.rows.map((row) => row.guess), hints: "" });
    reveal(this.#entry.controls);
  }

  #drawBoard(board) {
    const row = ({ guess, tiles: colours, remaining }) =>
      boardRow(tiles(guess, colours), h("span.left", {}, number(remaining), h("br"), "left"));
    this.#entry.draw(board.rows.map(row), board, !board.solved);
  }

  #cards({ board, hints, advice, review }) {
    const left = board.rows.at(-1)?.remaining;
    const standing = left ? `${counted(left, "word")} left` : "Corner a host who dodges";
    const heading = review ? `You won in ${board.rows.length}` : standing;
    announce(hints.at(-1) ?? heading);
    if (review) return [lead(h("h2", {}, heading)), variantReview(review)];
    const play = (word) => this.#entry.enter(word);
    const [best] = advice?.suggestions ?? [];
    const line = ({ word, worst_group, expected_guesses }, rank) => [
      guessButton(word, rank, play),
      number(worst_group),
      expected_guesses ?? "",
    ];
    return [
      lead(
        h(".line", {}, h("h2", {}, heading), best?.exact && exactBadge()),
        best && button("primary", `Try ${shout(best.word)}`, () => play(best.word)),
        hints.length > 0 && notice(hints.at(-1)),
      ),
      best &&
        card(
          advice.line.length > 0 && h("p", {}, `A win: ${advice.line.map(shout).join(", ")}.`),
          table("Best guesses", ["Guess", "Host keeps", "Wins in"], advice.suggestions.map(line)),
        ),
    ];
  }
}
