// The rows of a game that is played elsewhere, as a view's state holds them, and their Undo.
//
// `waiting` is about the last row. It is NEW until the player gives it a colour or accepts it, and
// then TOUCHED until they move on, since they may be only halfway through its tiles.

import { listOf } from "../core/address.js";
import { lettersOf } from "../core/format.js";
import { store, stored } from "../core/storage.js";
import { nextColour } from "./tiles.js";

export const NEW = "new";
export const TOUCHED = "touched";

/** @typedef {{guess: string, tiles: string, remaining?: number}} Row */

/** @param {Row[]} rows */
export const written = (rows) => rows.map(({ guess, tiles }) => `${guess}:${tiles}`).join(",");

export class Rows {
  #view;
  /** @type {{before: object, row?: number}[]} What each change replaced, and the row it was to. */
  #steps = [];
  #latest = ""; // the rows as the last change left them

  /** @param {import("../core/view.js").View} view */
  constructor(view) {
    this.#view = view;
    [this.#latest, this.#steps] = JSON.parse(stored(this.#key, "sessionStorage") ?? '["", []]');
  }

  /** @returns {Row[]} */
  get all() {
    return listOf(this.#view.state.rows).map((text) => {
      const [guess, tiles = ""] = text.split(":");
      return { guess, tiles };
    });
  }

  get canUndo() {
    return this.#stepsToHere().length > 0 || this.all.length > 0;
  }

  /** Whether the last row is one that was added here, and still has no colours. */
  get wasJustAdded() {
    return this.#view.state.waiting === NEW && this.#stepsToHere().at(-1)?.row === this.all.length;
  }

  /** Add a word, to wait for its colours. */
  add(guess) {
    const rows = [...this.all, { guess, tiles: "B".repeat(lettersOf(guess).length) }];
    this.replace(rows, { waiting: NEW, row: rows.length });
  }

  /** Give a tile its next colour. A run of taps on one row is undone together. */
  tap(row, at) {
    const rows = this.all;
    const colours = [...rows[row - 1].tiles];
    colours[at] = nextColour(colours[at]);
    rows[row - 1].tiles = colours.join("");
    const { waiting } = this.#view.state;
    if (this.#stepsToHere().at(-1)?.row !== row) this.#remember(row);
    this.#write(rows, waiting && row === rows.length ? TOUCHED : waiting, true);
  }

  /** Accept the last row's colours, or make them all green. */
  accept({ isWin = false } = {}) {
    const rows = this.all;
    const last = rows[rows.length - 1];
    if (isWin) last.tiles = "G".repeat(last.tiles.length);
    if (this.#stepsToHere().at(-1)?.row !== rows.length) this.#remember();
    this.#write(rows, "", true);
  }

  remove(row) {
    const waiting = row < this.all.length ? this.#view.state.waiting : "";
    this.replace(this.all.toSpliced(row - 1, 1), { waiting });
  }

  /**
   * @param {Row[]} rows
   * @param {{waiting?: string, row?: number}} options
   */
  replace(rows, { waiting = "", row } = {}) {
    this.#remember(row);
    this.#write(rows, waiting, false);
  }

  /** Take the same rows in Python's standard form, which is nothing to undo. */
  standardise(rows) {
    this.#stepsToHere();
    this.#go({ rows: written(rows) }, true);
  }

  /** Take back the last change, or failing that the last row. */
  undo() {
    const step = this.#stepsToHere().pop();
    const before = step?.before ?? { rows: written(this.all.slice(0, -1)) };
    this.#go({ rows: "", waiting: "", level: "", ...before }, false);
  }

  /** The steps, unless Back or a link has since brought other rows. */
  #stepsToHere() {
    if (this.#latest !== (this.#view.state.rows ?? "")) this.#steps = [];
    return this.#steps;
  }

  #remember(row) {
    const { rows, waiting, level } = this.#view.state;
    this.#stepsToHere().push({ before: { rows, waiting, level }, row });
  }

  #write(rows, waiting, replace) {
    this.#go({ rows: written(rows), waiting, level: "" }, replace);
  }

  /** The steps are stored, so that Undo means the same after a reload. */
  #go(changes, replace) {
    this.#latest = changes.rows ?? "";
    store(this.#key, JSON.stringify([this.#latest, this.#steps]), "sessionStorage");
    this.#view.go(changes, { replace });
  }

  get #key() {
    return `undo-1.${this.#view.definition.name}`;
  }
}
