// The rows of a game that is played elsewhere, on one board or several: salet:BYBBY/G????.
//
// A ? is a tile that the player has yet to colour. It stays one until they say what it is.

import { listOf } from "../core/address.js";
import { lettersOf } from "../core/format.js";
import { UNCOLOURED } from "./tiles.js";

const SOLVED = "-";

export const isWin = (tiles = "") => /^G+$/.test(tiles);

export const blank = (guess) => UNCOLOURED.repeat(lettersOf(guess).length);

export class Rows {
  constructor(text, { boards, sequence }) {
    const rows = listOf(text).map((row) => row.split(":"));
    const tilesOn = (_, at) =>
      rows.map(([guess, cells = ""]) => cells.split("/")[at]?.replace(SOLVED, "") || blank(guess));
    this.isSequence = sequence;
    this.guesses = rows.map(([guess]) => guess);
    /** Each board's tiles, a text for each guess. */
    this.boards = Array.from({ length: boards ?? 1 }, tilesOn);
  }

  /** The tiles that a board shows: none before its turn in a sequence, and none after its win. */
  shown(at) {
    const isHidden = this.isSequence && this.boards.slice(0, at).some((b) => !b.some(isWin));
    const end = this.boards.length > 1 && this.boards[at].findIndex(isWin) + 1;
    return isHidden ? [] : this.boards[at].slice(0, end || undefined);
  }

  /** @returns {number[][]} A board and a turn, wherever some tile is shown without a colour. */
  get uncoloured() {
    return this.boards.flatMap((_, at) =>
      this.shown(at).flatMap((tiles, turn) => (tiles.includes(UNCOLOURED) ? [[at, turn]] : [])),
    );
  }

  add(guess) {
    this.guesses.push(guess);
    for (const board of this.boards) board.push(blank(guess));
  }

  remove(turn) {
    for (const list of [this.guesses, ...this.boards]) list.splice(turn, 1);
  }

  /** Colours that were given after a board's win are kept, in case the win was a slip. */
  toString() {
    const cell = (board, turn) => {
      const isSpent = board.slice(0, turn).some(isWin) && !/[GYB]/.test(board[turn]);
      return isSpent && this.boards.length > 1 ? SOLVED : board[turn];
    };
    const row = (guess, turn) => `${guess}:${this.boards.map((b) => cell(b, turn)).join("/")}`;
    return this.guesses.map(row).join(",");
  }
}
