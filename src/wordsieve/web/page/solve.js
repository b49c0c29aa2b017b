// Solve: type a word, tap its tiles, and the advice follows. Several boards are solved the same way.

import { link, listOf, pick } from "./core/address.js";
import { Refusal, call } from "./core/api.js";
import { announce, button, checkbox, chips, fill, h, region } from "./core/dom.js";
import { gameTitle, shout } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { GAME_SETTINGS } from "./core/settings.js";
import { saveButton } from "./journal/save.js";
import { SUGGESTIONS, adviceCards, lead, levelOf } from "./parts/advice.js";
import { Editor, TOUCHED } from "./parts/editor.js";
import { reviewCards } from "./parts/report.js";
import { isWin } from "./parts/rows.js";
import { banButton } from "./parts/suggestions.js";
import { screenshotControl } from "./screenshot.js";

const CANDIDATES = 18;
const CANDIDATES_A_BOARD = 8;
const ADVICE_SETTINGS = ["date", "no_history", "strategy", "any_word", "history"];

/** @type {import("./core/view.js").Definition} */
export const solve = {
  name: "solve",
  title: "Solve",
  settings: [...GAME_SETTINGS, "max_guesses", ...ADVICE_SETTINGS],
  game: ["rows", "waiting", "level", "ban"],
  isDaily: true,
  sticky: ["hints"], // Hide spoilers
  create: (view) => new Solving(view),
};

export class Solving {
  #view;
  #editor;
  #advice;
  #screenshot;
  #spoilers;
  #isSeveral;
  #listed = { rows: "", candidates: CANDIDATES }; // how many candidates to list, and for which rows
  #caption = h("p.soft");
  #extras = h(".line.spread.extras");

  /**
   * @param {import("./core/view.js").View} view
   * @param {() => {boards: number | null, sequence: boolean}} variant As every route takes it.
   * @param {string} spoilers The key of the state that hides them.
   */
  constructor(view, variant = () => ({ boards: null, sequence: false }), spoilers = "hints") {
    const editor = new Editor(view, variant);
    const { entry, tools, grid, guesses, prompt } = editor;
    const read = (rows) => {
      entry.reset();
      view.go({ rows: rows.map(rowText), waiting: "", level: "" });
    };
    this.#view = view;
    this.#editor = editor;
    this.#spoilers = spoilers;
    this.#isSeveral = variant().boards !== null;
    this.#advice = new Panel(region(".advice", "Advice"), {
      waysOut: (error) => this.#waysOut(error),
    });
    this.#screenshot = this.#isSeveral ? null : screenshotControl(view, read);
    const caption = h(".caption.line.spread", this.#caption, tools);
    const top = h(".sheet.stack", caption, this.#isSeveral ? grid : entry.board);
    const playing = h(".playing", top, entry.controls, guesses, this.#extras);
    const advice = h(".beside", prompt, this.#advice.element);
    this.element = h(`.solving.stack.${this.#isSeveral ? "several" : ""}`, playing, advice);
    this.input = entry.input;
  }

  show(state) {
    if (!this.#editor.show()) return;
    const { position, rows } = this.#editor;
    const isColoured = rows.uncoloured.length === 0;
    const [route, request] = this.#question(state, position);
    const ask = async (signal) => {
      const sheet = await this.#askSheet(position, signal);
      // The games with several boards have answers that no list here has.
      const fits = sheet.boards.every((one) => one.remaining || (this.#isSeveral && one.solved));
      const wantsAdvice = isColoured && !(sheet.solved && fits);
      const asked = { ...request, rows: sheet.rows };
      return { sheet, fits, advice: wantsAdvice && (await call(route, asked, signal)) };
    };
    this.#drawExtras(state, rows);
    this.#advice.run(request, ask, ({ sheet, fits, advice }) => {
      const played = { ...position, rows: sheet.rows };
      if (advice) return adviceCards(advice, this.#context(played, sheet, fits));
      return isColoured && this.#celebration(played, sheet);
    });
  }

  #drawExtras(state, rows) {
    const hide = (isOn) => this.#view.amend({ [this.#spoilers]: isOn, level: "" });
    const last = rows.guesses.length - 1;
    const isWaiting = rows.uncoloured.some(([, turn]) => turn === last);
    const isBlank = isWaiting && rows.boards.every((tiles) => !/[GYB]/.test(tiles[last]));
    const canWin = !this.#isSeveral && last >= 0 && !isWaiting && !isWin(rows.boards[0][last]);
    // The word comes off the board, and out of the advice.
    const ban = (word) => this.#editor.change((all) => all.remove(last), banning(state, word));
    fill(
      this.#extras,
      checkbox("Hide spoilers", this.#spoilers in state, hide),
      h(".line", this.#screenshot, canWin && this.#editor.winButton()),
      isBlank && banButton(rows.guesses[last], ban),
      bannedWords(this.#view),
    );
  }

  async #askSheet(position, signal) {
    const { sheet } = await call("board", position, signal);
    const { strategy, date, language } = this.#view.state;
    const solved = sheet.boards.filter((board) => board.solved).length;
    const standing = `Guess ${sheet.guesses.length} of ${sheet.max_guesses}, ${solved} solved`;
    fill(
      this.#caption,
      gameTitle(sheet.title, language),
      strategy && `, ${strategy}`,
      this.#isSeveral && sheet.guesses.length > 0 && [h("br"), standing],
    );
    this.#editor.learn(sheet);
    if (date && sheet.date && date !== sheet.date) this.#view.amend({ date: sheet.date });
    return sheet;
  }

  /** With spoilers hidden, nothing is asked for but the hints taken, and any mistyped tile. */
  #question(state, position) {
    if (state[this.#spoilers]) return ["hint", { ...position, level: levelOf(state) }];
    const ranking = { strategy: state.strategy ?? "best", any_word: "any_word" in state };
    return ["suggest", { ...position, ...ranking, top: SUGGESTIONS, candidates: this.#candidates }];
  }

  get #candidates() {
    if (this.#isSeveral) return CANDIDATES_A_BOARD;
    const { rows, candidates } = this.#listed;
    return rows === (this.#view.state.rows ?? "") ? candidates : CANDIDATES;
  }

  /** @returns {import("./parts/advice.js").Context} */
  #context(position, sheet, fits) {
    const [view, editor, { state }] = [this.#view, this.#editor, this.#view];
    return {
      view,
      position,
      sheet,
      fits,
      ending: sheet.over && this.#ending(position, sheet),
      isColouring: state.waiting === TOUCHED,
      accept: () => view.amend({ waiting: "" }),
      play: (word) => state.rows === view.state.rows && editor.play(word),
      ban: (word) => view.go(banning(view.state, word)),
      listed: this.#candidates,
      list: (candidates) => {
        this.#listed = { rows: state.rows ?? "", candidates };
        this.show(view.state);
      },
      recolour: (changes) => editor.recolour(changes),
    };
  }

  #celebration(position, sheet) {
    const { guesses, won, max_guesses } = sheet;
    const heading = won
      ? `Solved in ${guesses.length}`
      : `Lost: it took ${guesses.length} guesses, and ${max_guesses} were allowed`;
    const review = new Panel(h(".stack"), { waiting: "Reviewing…", reveals: true });
    const ask = () => review.load("review", position, reviewCards);
    const { shared, state } = this.#view;
    const { game, no_history, max_guesses: limit } = state;
    const same = { game, ...shared, max_guesses: limit, no_history, date: this.#date, guesses };
    announce(heading);
    return [
      lead(
        h("h2", heading),
        this.#isSeveral
          ? button("", "Review this game", ask)
          : h("a", { href: link("review", same) }, "Review this game"),
        this.#ending(position, sheet),
      ),
      review.element,
    ];
  }

  get #date() {
    return this.#view.isDated ? (this.#view.setup.date ?? this.#view.day) : null;
  }

  #ending({ rows }, { guesses, boards }) {
    const date = this.#date;
    const facts = { guesses, grid: boards[0].tiles, ...(date && { date }) };
    const game = { ...this.#view.setup, date, guesses: rows };
    return !this.#isSeveral && h(".whole", saveButton(this.#view, game, facts));
  }

  /** A refused word goes back to the box. Whatever else is refused, the rows stay. */
  #waysOut(error) {
    const { state, definition } = this.#view;
    if (!(error instanceof Refusal)) return null;
    this.#editor.refuse(error);
    if (state !== this.#view.state) return null;
    fill(this.#caption);
    const unusual = definition.settings.filter((key) => key in state);
    const reset = () => this.#view.go(pick({}, unusual));
    return unusual.length > 0 && button("", "Use the usual settings", reset);
  }
}

const rowText = ({ guess, tiles }) => `${guess}:${tiles}`;

/** The change that bans one more word. */
const banning = (state, word) => ({ ban: [...new Set([...listOf(state.ban), word])] });

/** The refused words, each of them a button that takes it back. */
function bannedWords(view) {
  const words = listOf(view.state.ban);
  const chip = (word) => {
    const allow = () => view.go({ ban: words.filter((other) => other !== word) });
    return button("", `${shout(word)} ×`, allow, { "aria-label": `Allow ${word} again` });
  };
  const label = h("span.soft", "Refused:");
  return words.length > 0 && h(".line.whole", label, chips(words.map(chip)));
}
