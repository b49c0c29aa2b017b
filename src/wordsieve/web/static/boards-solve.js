// Several boards that are played elsewhere: type a word, colour it on each open board, get advice.
//
// A row in the address has a place for every board. Python fills any place that is empty with the
// tiles that are certain, and grey for the rest. `waiting` says that the player is still colouring.

import { boardsAdvice, variantReview } from "./boards-cards.js";
import { listOf } from "./core/address.js";
import { call } from "./core/api.js";
import { announce, button, checkbox, fill, h, reveal } from "./core/dom.js";
import { counted, shout } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { lead } from "./parts/advice.js";
import { Entry } from "./parts/entry.js";
import { UNCOLOURED, nextColour, tappableTiles } from "./parts/tiles.js";

const NO_TILES = "-";
const SUGGESTIONS = 8;
const CANDIDATES = 8;

export class Solving {
  #view;
  #game;
  #sheet; // Python's latest view of the rows, with any taps since
  #served = ""; // which game the sheet and the word box are for
  #showsAll = false;
  #entry = new Entry("Add", (text, signal) => this.#add(text, signal), { takesRows: true });
  #caption = h(".caption");
  #grid = h(".several-grid", { role: "group", "aria-label": "Boards" });
  #advice = new Panel(h(".several-advice", { role: "region", "aria-label": "Advice" }));
  element = h(".several-solve", {}, this.#caption, this.#grid, this.#advice.element);
  input = this.#entry.input;

  /**
   * @param {import("./core/view.js").View} view
   * @param {() => object} game The words and the boards, as every route takes them.
   */
  constructor(view, game) {
    this.#view = view;
    this.#game = game;
    this.element.append(this.#entry.controls);
  }

  show(state) {
    const game = JSON.stringify(this.#game());
    if (game !== this.#served) {
      this.#served = game;
      this.#sheet = undefined;
      this.#entry.reset();
      this.#entry.draw([]);
    }
    this.#draw();
    const request = { ...this.#game(), rows: listOf(state.rows) };
    const ask = async (signal) => {
      const sheet = (this.#sheet = await call("boards", request, signal));
      this.#draw();
      if (state.waiting || sheet.solved) return { sheet };
      const sizes = { top: SUGGESTIONS, candidates: CANDIDATES };
      const position = { ...request, rows: sheet.rows, ...sizes };
      return { sheet, advice: await call("boards-suggest", position, signal) };
    };
    this.#advice.run([request, state.waiting], ask, (reply) => this.#cards(reply));
  }

  async #add(typed, signal) {
    const { rows } = this.#view.state;
    const sheet = await call("boards", { ...this.#game(), rows: listOf(rows), typed }, signal);
    if (rows !== this.#view.state.rows) return this.#add(typed, signal);
    const last = sheet.guesses.length - 1;
    const isWord = !/[\s:]/.test(typed);
    const isUnsure = ({ certain }) => Object.values(certain).join("").includes(UNCOLOURED);
    const hasUnsure = sheet.boards.some(isUnsure);
    // A new word keeps no tiles of its own, so that they follow any change to the rows above.
    const written = isWord ? sheet.rows.with(last, sheet.guesses[last]) : sheet.rows;
    this.#sheet = sheet;
    this.#view.go({ rows: written, waiting: isWord && hasUnsure });
    reveal(this.#caption);
  }

  #draw() {
    const { rows, sequence } = this.#view.state;
    const sheet = rows ? this.#sheet : undefined;
    this.#caption.hidden = !rows;
    fill(this.#caption, this.#tools(sheet));
    if (this.#sheet) this.#entry.draw([], this.#sheet, !sheet?.solved);
    const turns = sheet?.guesses.length ?? 0;
    const isAsked = ({ tiles }) => tiles.length > 0 && (this.#showsAll || tiles.length === turns);
    const firstRow = this.#showsAll || sequence ? 0 : turns - 1;
    const card = (board, at) => isAsked(board) && this.#board(board, at, firstRow);
    this.#grid.style.setProperty("--length", sheet?.length ?? 5);
    fill(this.#grid, sheet?.boards.map(card));
  }

  #tools(sheet) {
    const rows = listOf(this.#view.state.rows);
    const back = (kept) => () => {
      this.#entry.reset();
      this.#view.go({ rows: kept, waiting: "" });
    };
    const showAll = (isOn) => {
      this.#showsAll = isOn;
      this.#draw();
    };
    const solved = sheet?.boards.filter((board) => board.solved).length;
    const standing = sheet && [
      `Guess ${sheet.guesses.length} of ${sheet.max_guesses}`,
      h("br"),
      `${solved} of ${sheet.boards.length} solved`,
    ];
    return [
      h("p.soft", {}, standing),
      checkbox("All rows", this.#showsAll, showAll),
      h(
        ".line.tight",
        {},
        button("quiet", "Undo", back(rows.slice(0, -1))),
        button("quiet", "Clear", back([])),
      ),
    ];
  }

  #board({ tiles, certain, solved }, at, firstRow) {
    const [last, { guesses }] = [tiles.length - 1, this.#sheet];
    const isWaiting = "waiting" in this.#view.state;
    const row = (colours, turn) => {
      const isBlank = (tile, place) => tile === "B" && certain[turn]?.[place] === UNCOLOURED;
      const shown = [...colours].map((t, place) => (isWaiting && isBlank(t, place) ? "?" : t));
      const tap = (place) => {
        const now = [...this.#sheet.boards[at].tiles[turn]];
        this.#recolour([[at, turn, now.with(place, nextColour(now[place])).join("")]]);
      };
      const name = `${turn + 1} of board ${at + 1}`;
      return turn >= firstRow && tappableTiles(guesses[turn], shown.join(""), name, tap);
    };
    const toggled = (solved ? "B" : "G").repeat(tiles[last].length);
    const win = button("several-number", at + 1, () => this.#recolour([[at, last, toggled]]), {
      "aria-label": `Board ${at + 1} is solved`,
      "aria-pressed": String(solved),
      "data-key": `board ${at + 1}`,
    });
    return h(".several-board", {}, win, h(".several-rows", {}, tiles.map(row)));
  }

  /** @param {[number, number, string][]} changes Each is a board, a row and its new tiles. */
  #recolour(changes) {
    const { rows: text, sequence, waiting } = this.#view.state;
    const rows = listOf(text);
    let revealsBoard = false;
    for (const [at, turn, colours] of changes) {
      const [guess, tiles = ""] = (rows[turn] ?? "").split(":");
      const cells = tiles.split("/");
      const width = Math.max(cells.length, at + 1);
      const cell = (_, place) => (place === at ? colours : cells[place] || NO_TILES);
      if (guess) rows[turn] = `${guess}:${Array.from({ length: width }, cell).join("/")}`;
      this.#sheet.boards[at].tiles[turn] = colours;
      revealsBoard ||= Boolean(sequence) && !/[^G]/.test(colours);
    }
    this.#view.go({ rows, waiting: waiting || revealsBoard }, { replace: true });
  }

  #cards({ sheet, advice }) {
    if (sheet.solved) return this.#celebration(sheet);
    if (!advice) return this.#colourPrompt(sheet);
    return boardsAdvice(advice, sheet, {
      play: (word) => this.#entry.enter(word),
      recolour: (changes) => this.#recolour(changes),
    });
  }

  #colourPrompt({ guesses }) {
    const word = guesses.at(-1) ?? "";
    const done = () => this.#view.go({ waiting: "" }, { replace: true });
    announce(`Give ${word} its colours on each board.`);
    return lead(
      h(
        ".several-prompt",
        {},
        h("h2", {}, `Colour ${shout(word)}`),
        h("p.soft", {}, "Tap tiles. If solved, its number."),
      ),
      button("primary.always-right", "Rest grey", done),
    );
  }

  #celebration({ guesses, rows, max_guesses }) {
    const isLate = guesses.length > max_guesses;
    const heading = `Solved in ${counted(guesses.length, "guess", "guesses")}`;
    const review = new Panel(h(".stack"), { waiting: "Reviewing…", reveals: true });
    const ask = () => review.load("boards-review", { ...this.#game(), rows }, variantReview);
    announce(heading);
    return [
      lead(h("h2", {}, heading, isLate && ", too late"), button("", "Review this game", ask)),
      review.element,
    ];
  }
}
