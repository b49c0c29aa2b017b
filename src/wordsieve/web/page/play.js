// A game that Python hosts: against a word, several words, or Absurdle's host, who has none.

import { link, listOf } from "./core/address.js";
import { call } from "./core/api.js";
import {
  announce,
  button,
  checkbox,
  chips,
  fill,
  fold,
  h,
  notice,
  region,
  reveal,
} from "./core/dom.js";
import { countOf, gameTitle, shout } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { GAME_SETTINGS } from "./core/settings.js";
import { newSeed } from "./core/view.js";
import { saveButton } from "./journal/save.js";
import { HINTS, SUGGESTIONS, adviceCards, answerGuard } from "./parts/advice.js";
import { Entry, boardRow, usualShape, wordsLeft } from "./parts/entry.js";
import { reviewCards } from "./parts/report.js";
import { isWin } from "./parts/rows.js";
import { wordForm } from "./parts/suggestions.js";
import { tiles } from "./parts/tiles.js";

/**
 * `hints` counts those of this turn, and `hinted` those of each earlier one. `help` counts every
 * hint and every guess that was taken back, and is never undone.
 */
export const HOSTED_GAME = ["guesses", "seed", "puzzle", "hints", "hinted", "help"];

/** @type {import("./core/view.js").Definition} */
export const play = {
  name: "play",
  title: "Play",
  settings: [...GAME_SETTINGS, "max_guesses", "history"],
  game: HOSTED_GAME,
  isHosted: true,
  create: (view) => new Hosting(view, () => ({})),
};

/** @type {import("./core/view.js").Definition} */
export const absurdle = {
  ...play,
  name: "absurdle",
  title: "Absurdle",
  settings: GAME_SETTINGS,
  sticky: ["advice"],
  words: "classic",
  create: (view) => new Hosting(view, () => ({ absurdle: true })),
};

export class Hosting {
  #view;
  #variant;
  #served = ""; // which game the word box is for
  #furthest = { guesses: 0, help: 0, game: "" }; // how far that game had got
  #earlierHints = new Map(); // by request
  #entry = new Entry("Guess", (word, signal) => this.#guess(word, signal));
  #status = new Panel(h(".status"));
  #report = new Panel(region(".stack.report", "Review"), {
    waiting: "Reviewing…",
  });
  #advice = new Panel(region(".stack.report", "Advice"));
  #title = h("p.soft");
  #tools = h(".line.tight");
  #others = h(".line.spread.unbroken.others.optional");
  #archive = fold(
    "Past puzzle",
    wordForm("Its number or date", "Play it", (puzzle) => this.#restart({ puzzle })),
  );
  #boards = h(".stack");
  #guard = answerGuard(() => this.#takeHint());
  input = this.#entry.input;

  /**
   * @param {import("./core/view.js").View} view
   * @param {() => {boards?: number, sequence?: boolean, absurdle?: boolean}} variant
   */
  constructor(view, variant) {
    const { board, controls, form } = this.#entry;
    const { boards, absurdle } = variant();
    const hint = () => (this.#hints === HINTS - 1 ? this.#guard.ask() : this.#takeHint());
    this.#view = view;
    this.#variant = variant;
    form.append(button("", "Hint", hint));
    controls.prepend(this.#guard.element);
    const table = h(
      `.table.${boards || absurdle ? "long" : ""}`,
      h(".caption.line.spread", this.#title, this.#tools),
      this.#others,
      h(".fitted", boards ? this.#boards : board),
      h(".dock.stack.close", this.#status.element, controls),
    );
    const beside = h(".stack.report", this.#advice.element, this.#report.element);
    this.element = h(`.hosted.stack.${boards ? "several" : ""}`, table, beside);
  }

  get #hints() {
    return Math.min(Number(this.#view.state.hints) || 0, HINTS);
  }

  get #help() {
    return Number(this.#view.state.help) || 0;
  }

  /** The game before any guess. */
  get #start() {
    const { setup, state } = this.#view;
    const secret = { seed: Number(state.seed ?? 0), ...(state.puzzle && { puzzle: state.puzzle }) };
    return { ...setup, ...this.#variant(), ...secret };
  }

  get #guesses() {
    return listOf(this.#view.state.guesses);
  }

  show(state) {
    if (!state.seed && !this.#variant().absurdle) return this.#view.amend({ seed: newSeed() });
    const served = JSON.stringify({ ...this.#start, today: null });
    if (served !== this.#served) this.#serve(served);
    if (this.#countHelp()) return;
    const request = { ...this.#start, guesses: this.#guesses, hints: this.#hints };
    const ask = async (signal) => {
      const reply = await call("play", request, signal);
      return { ...reply, earlier: await this.#hintsOfEarlierTurns(signal) };
    };
    this.#guard.dismiss();
    this.#drawTools(state);
    this.#status.run([request, state.hinted], ask, (reply) => this.#draw(reply));
  }

  #serve(served) {
    this.#served = served;
    this.#furthest = { guesses: 0, help: 0, game: "" };
    this.#earlierHints.clear();
    this.#entry.reset();
    this.#entry.draw([], usualShape(this.#view.state));
    this.element.classList.remove("over");
    fill(this.#boards);
    this.#report.set();
  }

  /** What Undo or Back takes off the board has still been seen. Returns whether that is news. */
  #countHelp() {
    const [before, guesses] = [this.#furthest, this.#guesses.length];
    const help = Math.max(this.#help, before.help + Math.max(before.guesses - guesses, 0));
    const game = this.#view.state.game ?? before.game;
    this.#furthest = { guesses, help, game };
    if (help === this.#help || this.#variant().absurdle) return false;
    this.#view.amend({ help, game });
    return true;
  }

  #takeHint() {
    if (this.#hints < HINTS) this.#view.amend({ hints: this.#hints + 1, help: this.#help + 1 });
  }

  /** The latest first. */
  async #hintsOfEarlierTurns(signal) {
    const texts = [];
    for (const [turn, hints] of listOf(this.#view.state.hinted).map(Number).entries()) {
      const request = { ...this.#start, guesses: this.#guesses.slice(0, turn), hints };
      const key = JSON.stringify(request);
      if (hints && !this.#earlierHints.has(key)) {
        this.#earlierHints.set(key, (await call("play", request, signal)).hints);
      }
      texts.push(...(this.#earlierHints.get(key) ?? []).map((t) => `Guess ${turn + 1}: ${t}`));
    }
    return texts.reverse();
  }

  async #guess(word, signal) {
    const [before, view] = [this.#guesses, this.#view];
    const { sheet } = await call("play", { ...this.#start, guesses: [...before, word] }, signal);
    if (String(before) !== String(this.#guesses)) return;
    const hinted = [...before.map((_, turn) => listOf(view.state.hinted)[turn] ?? 0), this.#hints];
    this.#drawSheet(sheet);
    view.go({ guesses: sheet.guesses, hints: "", hinted: hinted.some(Number) && hinted });
    reveal(this.#entry.controls);
  }

  #restart(changes = {}) {
    this.#entry.reset();
    this.#view.restart({ seed: !this.#variant().absurdle && newSeed(), ...changes });
  }

  #drawTools(state) {
    const [view, guesses] = [this.#view, this.#guesses];
    const { boards, absurdle } = this.#variant();
    const undo = () => {
      this.#entry.reset();
      view.undo({ guesses: guesses.slice(0, -1), hints: "", hinted: "" });
    };
    const isFresh = !boards && !absurdle && !guesses.length;
    fill(
      this.#tools,
      view.past.length + guesses.length > 0 && button("quiet", "Undo", undo),
      button("quiet", "New game", () => this.#restart()),
    );
    fill(
      this.#others,
      absurdle && checkbox("Show advice", "advice" in state, (advice) => view.amend({ advice })),
      isFresh && view.isDated && this.#archive,
      isFresh && view.has("drill") && h("a.soft", { href: link("drill") }, "Drill"),
    );
  }

  #drawSheet(sheet, answers = []) {
    const { boards, absurdle } = this.#variant();
    const [{ tiles: colours, left }] = sheet.boards;
    const row = (guess, turn) =>
      boardRow(
        tiles(guess, colours[turn]),
        wordsLeft(absurdle && !isWin(colours[turn]) ? left[turn] : undefined),
      );
    this.#entry.draw(boards ? [] : sheet.guesses.map(row), sheet, !sheet.over);
    if (boards) fill(this.#boards, severalBoards(sheet, answers));
  }

  #draw({ sheet, hints, earlier, answers, puzzle }) {
    const { boards, absurdle } = this.#variant();
    const { guesses, over, max_guesses } = sheet;
    if (puzzle !== null && String(puzzle) !== this.#view.state.puzzle) {
      return this.#view.amend({ puzzle: String(puzzle) }); // "yesterday" will be another tomorrow
    }
    const open = sheet.boards.filter((board) => !board.solved).length;
    const left = countOf(max_guesses - guesses.length, "guess", "guesses");
    const standing = boards && !over && `${countOf(open, "word")} to find, with ${left}.`;
    const title = gameTitle(sheet.title, this.#view.state.language);
    const task = standing || (!boards && !absurdle && puzzle === null && "Find a random word.");
    fill(this.#title, title, task && [h("br"), task]);
    this.#drawSheet(sheet, answers ?? []);
    this.element.classList.toggle("over", over);
    this.#advise(sheet);
    if (over) this.#review(answers, puzzle);
    else this.#report.set();
    if (over) return this.#ending(sheet, answers);
    const lastRow = [...this.element.querySelectorAll(".board [role=img]")].at(-1);
    announce(hints.at(-1) ?? (standing || lastRow?.ariaLabel || ""));
    // The newest hint comes first, so that it shows however little room there is.
    const texts = [...hints.toReversed().map(notice), ...earlier.map((t) => h("p.soft", t))];
    const properties = { tabindex: 0, role: "group", "aria-label": "Revealed so far" };
    return texts.length > 0 && h(".hints.stack", properties, texts);
  }

  #ending({ guesses, won }, answers) {
    const lost =
      answers?.length === 1 ? `The answer was ${shout(answers[0])}` : "No guesses are left";
    const ending = won ? `You won in ${guesses.length}${this.#help ? ", with help" : ""}` : lost;
    const again = button("primary", "Play again", () => this.#restart());
    announce(ending);
    return h(".ending.stack", h("h2", ending), again);
  }

  /** Absurdle's tiles are certain, so its advice solves the real one too. */
  #advise(sheet) {
    const view = this.#view;
    if (!this.#variant().absurdle || !view.state.advice || sheet.over) return this.#advice.set();
    const position = { ...view.setup, ...this.#variant(), rows: sheet.rows };
    const play = (word) =>
      String(sheet.guesses) === String(this.#guesses) && this.#entry.offer(word);
    const request = { ...position, top: SUGGESTIONS, candidates: 0 };
    this.#advice.load("suggest", request, (advice) =>
      adviceCards(advice, { view, position, sheet, fits: true, play }),
    );
  }

  #review(answers, puzzle) {
    const [view, variant, guesses] = [this.#view, this.#variant(), this.#guesses];
    const date = puzzle === null ? null : String(puzzle);
    const game = { ...view.setup, history: date !== null, date, guesses, hints: this.#help };
    const secret = variant.boards ? { answers } : variant.absurdle ? {} : { answer: answers[0] };
    const filed = date ? { archive: true } : { practice: true };
    const facts = { guesses, puzzle: this.#help ? null : puzzle };
    const request = { ...game, ...variant, ...secret, replay: true };
    this.#report.load("review", request, (review) =>
      reviewCards(
        { ...review, title: gameTitle(review.title, view.state.language) },
        secret.answer && saveButton(view, { ...game, ...secret, ...filed }, facts),
      ),
    );
  }
}

/** The words that are found, and then each board that is open. */
function severalBoards({ boards, guesses, length }, answers) {
  const found = ({ solved, tiles: rows }, at) =>
    solved && h("span.badge", `${at + 1} ${shout(guesses[rows.length - 1])}`);
  const open = ({ solved, tiles: rows }, at) => {
    const name = h("h3", `Board ${at + 1}`, answers[at] && `: ${shout(answers[at])}`);
    const drawn = rows.map((colours, turn) => tiles(guesses[turn], colours));
    return !solved && (rows.length > 0 || answers[at]) && h(".stack", name, drawn);
  };
  const properties = { role: "group", "aria-label": "Boards", css: { "--length": length } };
  return [
    boards.some((board) => board.solved) && chips(boards.map(found)),
    h(".grid.several-grid.optional", properties, boards.map(open)),
  ];
}
