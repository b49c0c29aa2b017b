// Solve's board: words are typed, tiles are tapped, and any row can be changed.

import { listOf } from "../core/address.js";
import { call } from "../core/api.js";
import { button, fill, h, reveal } from "../core/dom.js";
import { lettersOf, number } from "../core/format.js";
import { spellingOf } from "../core/view.js";
import { Entry, boardRow } from "./entry.js";
import { USUAL_KEYBOARD } from "./keys.js";
import { NEW, Rows, written } from "./rows.js";
import { UNCOLOURED, tappableTiles } from "./tiles.js";

const WORD = /^[^\s:,]+$/;

export class Editor {
  #view;
  #board; // Python's latest view of the rows
  #letters = ""; // which alphabet and length that was for
  #editing = 0; // the number of the row whose word is being changed
  #drawn = "";
  entry = new Entry("Add", (text, signal) => this.#submit(text, signal), { takesRows: true });
  tools = h(".line.tight");

  /** @param {import("../core/view.js").View} view */
  constructor(view) {
    this.#view = view;
    this.rows = new Rows(view);
    this.entry.input.addEventListener("keydown", (event) => this.#onkeydown(event));
  }

  /** Draw the rows at once, as the state has them. */
  show() {
    const { rows = "" } = this.#view.state;
    const letters = spellingOf(this.#view.state);
    if (letters !== this.#letters) {
      this.#letters = letters;
      this.#board = undefined;
      this.entry.reset();
    }
    if (rows !== this.#drawn && this.#editing) this.#stopEditing();
    this.#drawn = rows;
    this.#draw();
  }

  /** Draw what Python makes of the rows. */
  learn(board) {
    this.#board = board;
    if (written(board.rows) === written(this.rows.all)) this.#draw();
    else this.rows.standardise(board.rows);
  }

  /** Add a word that the page has offered. No tile gets the focus: a second Enter would colour it. */
  play(word) {
    this.#stopEditing();
    this.rows.add(word);
    this.entry.input.focus({ preventScroll: true });
    reveal(this.entry.board);
  }

  /** Move the waiting row's word back to the box, if it is what Python has refused. */
  takeBack(refusal) {
    const { guess } = this.rows.all[this.rows.all.length - 1];
    this.rows.undo();
    this.entry.refuse(guess, refusal);
  }

  #draw() {
    const { length, language, waiting, hints } = this.#view.state;
    const board = this.#board;
    const isCurrent = board && written(board.rows) === written(this.rows.all);
    const rows = isCurrent ? board.rows : this.rows.all;
    const draw = (row, at) =>
      this.#row(row, at + 1, waiting === NEW && at === rows.length - 1, hints);
    const shape = board ?? {
      length: Math.min(Number(length), 10) || 5,
      max_guesses: 6,
      keyboard: language ? [] : USUAL_KEYBOARD,
    };
    const isSolved = isCurrent && board.solved && waiting !== NEW;
    this.entry.draw(rows.map(draw), shape, !isSolved || this.#editing > 0);
    fill(this.tools, this.#editing ? this.#editingTools() : this.#usualTools());
  }

  #row({ guess, tiles, remaining }, row, isNew, hidesCount) {
    const colours = isNew ? tiles.replaceAll("B", UNCOLOURED) : tiles;
    const hasCount = remaining !== undefined && !isNew && !hidesCount;
    const element = boardRow(
      tappableTiles(guess, colours, row, (at) => this.rows.tap(row, at)),
      h("span.left", {}, hasCount && [number(remaining), h("br"), "left"]),
      button("quiet", "Edit", () => this.#startEditing(row), {
        "aria-label": `Edit row ${row}`,
        "data-key": `edit ${row}`,
      }),
    );
    element.classList.toggle("editing", row === this.#editing);
    return element;
  }

  #usualTools() {
    const then = (action) => () => {
      this.entry.reset();
      action();
    };
    return [
      this.rows.canUndo &&
        button(
          "quiet",
          "Undo",
          then(() => this.rows.undo()),
        ),
      this.rows.all.length > 0 &&
        button(
          "quiet",
          "Clear",
          then(() => this.rows.replace([])),
        ),
    ];
  }

  #editingTools() {
    const row = this.#editing;
    return [
      button("quiet", `Remove row ${row}`, () => this.rows.remove(row)),
      button("quiet", "Cancel", () => this.#stopEditing()),
    ];
  }

  #startEditing(row) {
    this.#editing = row;
    this.entry.reset("Change", `A new word for row ${row}`);
    this.#draw();
    this.entry.input.focus();
  }

  #stopEditing() {
    if (!this.#editing) return;
    this.#editing = 0;
    this.entry.reset();
    this.#draw();
  }

  /** A plain word goes on the board at once. Anything else is for Python to read. */
  async #submit(typed, signal) {
    const row = this.#editing || null;
    const isWord = WORD.test(typed) && lettersOf(typed).length === this.entry.shape.length;
    if (isWord && !row) return this.rows.add(typed);
    const { setup, state } = this.#view;
    const { rows } = await call(
      "board",
      { ...setup, rows: listOf(state.rows), typed, row },
      signal,
    );
    if (state.rows !== this.#view.state.rows) return this.#submit(typed, signal);
    this.#stopEditing();
    this.rows.replace(rows, { waiting: row && isWord ? state.waiting : "" });
  }

  #onkeydown(event) {
    if (event.key === "Escape") this.#stopEditing();
    if (event.key.startsWith("Arrow") && !this.entry.input.value) {
      event.preventDefault();
      this.entry.board.querySelector(`[data-key="tile ${this.rows.all.length} 0"]`)?.focus();
    }
  }
}
