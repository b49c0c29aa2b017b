// Several boards against words that Python picks, with the review at the end.

import { variantReview } from "./boards-cards.js";
import { listOf } from "./core/address.js";
import { call } from "./core/api.js";
import { announce, button, fill, h, notice } from "./core/dom.js";
import { counted, shout } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { Entry } from "./parts/entry.js";
import { tiles } from "./parts/tiles.js";

const MOST_HINTS = 3;

export class Hosting {
  #view;
  #game;
  #served = ""; // which game the word box is for
  #entry = new Entry("Guess", (word, signal) => this.#guess(word, signal));
  #table = new Panel(h(".stack"));
  #report = new Panel(h(".stack", { role: "region", "aria-label": "Review" }), {
    waiting: "Reviewing…",
  });
  #hint = h("");
  element = h(".several-play", {}, this.#table.element, this.#report.element, this.#entry.controls);
  input = this.#entry.input;

  /**
   * @param {import("./core/view.js").View} view
   * @param {() => object} game The words and the boards, as every route takes them.
   */
  constructor(view, game) {
    const hint = () => view.go({ hints: Math.min(this.#hints + 1, MOST_HINTS) }, { replace: true });
    this.#view = view;
    this.#game = game;
    this.#entry.form.append(button("", "Hint", hint));
    this.#entry.controls.prepend(this.#hint);
  }

  get #hints() {
    return Number(this.#view.state.hints) || 0;
  }

  show(state) {
    if (!state.seed) return this.#start({ replace: true });
    const game = JSON.stringify([this.#game(), state.seed]);
    if (game !== this.#served) {
      this.#served = game;
      this.#entry.reset();
      this.#entry.draw([]);
      this.#report.set();
    }
    const request = { ...this.#request(), hints: this.#hints };
    this.#table.load("boards-play", request, (reply) => this.#draw(reply));
  }

  #request() {
    const { seed, guesses } = this.#view.state;
    return { ...this.#game(), seed: Number(seed), guesses: listOf(guesses) };
  }

  #start(options) {
    this.#view.go({ seed: Math.floor(Math.random() * 1e9) + 1, guesses: "", hints: "" }, options);
  }

  async #guess(word, signal) {
    const request = this.#request();
    const guesses = [...request.guesses, word];
    const { sheet } = await call("boards-play", { ...request, guesses }, signal);
    if (JSON.stringify(request) !== JSON.stringify(this.#request())) return;
    this.#view.go({ guesses: sheet.guesses, hints: "" });
  }

  #draw({ sheet, hints, answers }) {
    const { boards, guesses, max_guesses, solved } = sheet;
    const open = boards.filter((board) => !board.solved).length;
    const left = counted(max_guesses - guesses.length, "guess", "guesses");
    const ending = solved ? `You won in ${guesses.length}` : "No guesses are left";
    const standing = answers ? ending : `${counted(open, "word")} to find, with ${left}.`;
    this.#entry.draw([], sheet, !answers);
    fill(this.#hint, hints.length > 0 && notice(hints.at(-1)));
    announce(hints.at(-1) ?? standing);
    if (answers) {
      const request = { ...this.#game(), rows: guesses, answers };
      this.#report.load("boards-review", request, variantReview);
    } else this.#report.set();
    const again = button(answers ? "primary" : "quiet", "New game", () => this.#start());
    return [
      h(".caption", {}, h(answers ? "h2" : "p.soft", {}, standing), guesses.length > 0 && again),
      found(boards, guesses),
      h(
        ".several-grid.hosted-grid",
        { role: "group", "aria-label": "Boards", css: { "--length": sheet.length } },
        boards.map((board, at) => openBoard(board, at, guesses, answers?.[at])),
      ),
    ];
  }
}

function found(boards, guesses) {
  const item = ({ solved, tiles: rows }, at) =>
    solved && h("li.badge", {}, `${at + 1} ${shout(guesses[rows.length - 1])}`);
  return boards.some((board) => board.solved) && h("ul.several-found", {}, boards.map(item));
}

function openBoard({ solved, tiles: rows }, at, guesses, answer) {
  if (solved || (!rows.length && !answer)) return null;
  const name = h("h3", {}, `Board ${at + 1}`, answer && `: ${shout(answer)}`);
  const drawn = rows.map((colours, turn) => tiles(guesses[turn], colours));
  return h(".several-rows", {}, name, drawn);
}
