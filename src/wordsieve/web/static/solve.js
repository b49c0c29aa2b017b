// Solve: type a word, tap its tiles, and the advice follows.

import { link, listOf } from "./core/address.js";
import { Refusal, call, today } from "./core/api.js";
import { announce, button, checkbox, fill, h } from "./core/dom.js";
import { shout, titled } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { GAME_SETTINGS } from "./core/settings.js";
import { saveButton } from "./journal-save.js";
import { adviceCards, lead } from "./parts/advice.js";
import { banButton, bannedWords, banning } from "./parts/bans.js";
import { Editor } from "./parts/editor.js";
import { levelOf } from "./parts/hints.js";
import { NEW, TOUCHED, written } from "./parts/rows.js";
import { screenshotControl } from "./screenshot.js";

const SUGGESTIONS = 8;
const CANDIDATES = 18;

/** @type {import("./core/view.js").Definition} */
export const solve = {
  name: "solve",
  title: "Solve",
  needs: ["board", "suggest"],
  settings: [...GAME_SETTINGS, "date", "no_history", "strategy", "any_word", "history"],
  game: ["rows", "waiting", "level"],
  isDaily: true,
  sticky: ["hints"], // Hide spoilers
  create: (view) => new Solve(view),
};

class Solve {
  #view;
  #editor;
  #advice;
  #screenshot;
  #listed = { rows: "", candidates: CANDIDATES }; // how many candidates to list, and for which rows
  #caption = h("p.soft");
  #extras = h(".line.spread.extras");

  /** @param {import("./core/view.js").View} view */
  constructor(view) {
    this.#view = view;
    this.#editor = new Editor(view);
    this.#advice = new Panel(h(".advice", { role: "region", "aria-label": "Advice" }), {
      waysOut: (error) => this.#waysOut(error),
    });
    this.#screenshot = screenshotControl(view, window, (rows) => this.#editor.rows.replace(rows));
    const { entry, tools } = this.#editor;
    const top = h(".sheet", {}, h(".caption", {}, this.#caption, tools), entry.board);
    const playing = h(".playing", {}, top, entry.controls, this.#extras);
    this.element = h(".solving", {}, playing, this.#advice.element);
    this.input = entry.input;
  }

  show(state) {
    this.#editor.show();
    this.#drawExtras(state);
    if (state.waiting === NEW && state.rows) this.#awaitColours();
    else this.#advise(state);
  }

  #drawExtras(state) {
    const { rows } = this.#editor;
    const hide = (isOn) => this.#view.go({ hints: isOn, level: "" }, { replace: true });
    const canWin = state.waiting !== NEW && /[^G]/.test(rows.all.at(-1)?.tiles ?? "");
    const spoilers = checkbox("Hide spoilers", "hints" in state, hide);
    this.#screenshot.hidden = !this.#view.has("read");
    fill(
      this.#extras,
      spoilers,
      h(".line", {}, this.#screenshot, canWin && this.#won()),
      state.waiting === NEW && state.rows && this.#refusal(),
      bannedWords(this.#view),
    );
  }

  /** Takes the waiting row off the board, and its word out of the advice. */
  #refusal() {
    const { rows } = this.#editor;
    return banButton(rows.all[rows.all.length - 1].guess, (word) => {
      rows.remove(rows.all.length);
      this.#view.go({ ban: banning(this.#view.state, word) }, { replace: true });
    });
  }

  #won() {
    const win = () => this.#editor.rows.accept({ isWin: true });
    return button("", "Won", win, { title: "Make the last row all green" });
  }

  /** Ask only whether the word may be played, and which of its tiles are certain. */
  #awaitColours() {
    const rows = this.#editor.rows.all;
    const typed = rows.pop()?.guess;
    const request = { ...this.#view.setup, rows: listOf(written(rows)), typed };
    const ask = (signal) => this.#askBoard(request, signal);
    this.#advice.run(request, ask, () => this.#colourPrompt());
  }

  #colourPrompt() {
    const { rows } = this.#editor;
    const { guess, tiles } = rows.all[rows.all.length - 1];
    const label = /[^B]/.test(tiles) ? "Rest grey" : "All grey";
    announce(`Added ${guess}. Give its tiles their colours.`);
    return lead(
      h("div", {}, h("h2", {}, `Colour ${shout(guess)}`), h("p.soft", {}, "Tap its tiles.")),
      h(".line", {}, tiles.includes("B") && button("", label, () => rows.accept()), this.#won()),
    );
  }

  async #askBoard(request, signal) {
    const board = await call("board", request, signal);
    const { strategy, date, language } = this.#view.state;
    fill(this.#caption, titled(board.title, language), strategy && `, ${strategy}`);
    this.#editor.learn(board);
    if (date && board.date && date !== board.date) {
      this.#view.go({ date: board.date }, { replace: true });
    }
    return board;
  }

  #advise(state) {
    const position = { ...this.#view.setup, rows: listOf(state.rows) };
    const [route, request] = this.#question(state, position);
    const ask = async (signal) => {
      const board = await this.#askBoard(position, signal);
      const isWon = board.solved && board.rows.at(-1).remaining > 0;
      return { board, advice: isWon ? null : await call(route, request, signal) };
    };
    this.#advice.run(request, ask, ({ board, advice }) =>
      advice
        ? adviceCards(advice, this.#context(position, board))
        : this.#celebration(board, position),
    );
  }

  /** With spoilers hidden, nothing is asked for but the hints taken, and any mistyped tile. */
  #question(state, position) {
    if (state.hints) return ["hint", { ...position, level: levelOf(state) }];
    const ranking = { strategy: state.strategy ?? "best", any_word: "any_word" in state };
    return ["suggest", { ...position, ...ranking, top: SUGGESTIONS, candidates: this.#candidates }];
  }

  get #candidates() {
    return this.#listed.rows === (this.#view.state.rows ?? "")
      ? this.#listed.candidates
      : CANDIDATES;
  }

  /** @returns {import("./parts/advice.js").Context} */
  #context(position, board) {
    const [view, { rows }] = [this.#view, this.#editor];
    return {
      view,
      position,
      notices: board.notices,
      ending: board.rows.length === board.max_guesses && this.#saveButton(position),
      fits: board.rows.at(-1)?.remaining !== 0,
      isColouring: view.state.waiting === TOUCHED,
      accept: () => rows.accept(),
      play: (word) => this.#editor.play(word),
      ban: (word) => view.go({ ban: banning(view.state, word) }),
      listed: this.#candidates,
      list: (candidates) => {
        this.#listed = { rows: view.state.rows ?? "", candidates };
        this.#advise(view.state);
      },
      recolour: (changes) => {
        const colours = new Map(changes);
        rows.replace(
          rows.all.map((row, at) => ({ ...row, tiles: colours.get(at + 1) ?? row.tiles })),
        );
      },
    };
  }

  #celebration({ rows }, position) {
    const { shared, state, words } = this.#view;
    const { no_history } = state;
    const date = words === "nyt" && !no_history && (state.date ?? today());
    const game = { ...shared, no_history, date, guesses: rows.map((row) => row.guess) };
    const heading = `Solved in ${rows.length}`;
    announce(heading);
    return lead(
      h("h2", {}, heading),
      h("a", { href: link("review", game) }, "Review this game"),
      h(".whole", {}, this.#saveButton(position)),
    );
  }

  #saveButton({ rows, ...setup }) {
    return saveButton(this.#view, { ...setup, guesses: rows });
  }

  /** A refused word goes back to the box. Whatever else is refused, the rows stay. */
  #waysOut(error) {
    const { rows, waiting, ...settings } = this.#view.state;
    if (!(error instanceof Refusal)) return null;
    if (this.#editor.rows.wasJustAdded) return this.#editor.takeBack(error);
    fill(this.#caption);
    const reset = () => this.#view.open({ rows, waiting, hints: settings.hints });
    return Object.keys(settings).length > 0 && button("", "Use the usual settings", reset);
  }
}
