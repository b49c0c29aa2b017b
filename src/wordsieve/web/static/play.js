// Play: a game against a word that the server picks, with the review at the end.

import { current, go, listOf, setup } from "./address.js";
import { call } from "./api.js";
import { announce, button, fill, h, problem } from "./dom.js";
import { createEntry } from "./entry.js";
import { reviewCards } from "./report.js";
import { shout, tiles } from "./tiles.js";

function newGame(options) {
  go({ seed: String(Math.floor(Math.random() * 1e9) + 1), guesses: "", hints: "" }, options);
}

export function playView() {
  const entry = createEntry("Guess", guess);
  const caption = h("p.soft.centred");
  const below = h(".stack");
  const report = h(".stack", { role: "region", "aria-label": "Review" });
  const left = h(".stack.playing", {}, caption, entry.board, entry.controls, below);
  const element = h(".single", {}, left, report);

  async function guess(word) {
    const state = current();
    const guesses = [...listOf(state.guesses), word];
    const { board } = await call("play", { ...setup(state), seed: state.seed, guesses });
    go({ guesses: board.rows.map((row) => row.guess).join(","), hints: "" });
  }

  async function show(state, signal) {
    if (!state.seed) return newGame({ replace: true });
    const guesses = listOf(state.guesses);
    const hints = Number(state.hints) || 0;
    const again = (kind) => button(kind, "New game", () => newGame());
    try {
      const game = await call("play", { ...setup(state), seed: state.seed, guesses, hints }, signal);
      const { board, answer } = game;
      const draw = (row) => h(".board-row", {}, h("span"), tiles(row.guess, row.tiles));
      entry.draw(() => board.rows.map(draw), board, !answer);
      element.className = answer ? "columns" : "single";
      caption.textContent = `Find a random word in ${board.max_guesses} guesses${state.hard || state.strict ? `, in ${state.strict ? "strict" : "hard"} mode` : ""}.`;
      fill(report);
      if (!answer) {
        const hint = () => go({ hints: String(Math.min(hints + 1, 20)) }, { replace: true });
        fill(below, h(".line.spread", {}, button("", "Hint", hint), again("quiet")), game.hints.map((text) => h("p.notice", {}, text)));
        announce(game.hints.at(-1) ?? [...entry.board.querySelectorAll("[role=img]")].at(-1)?.ariaLabel ?? "");
        return;
      }
      const ending = board.solved ? `You won in ${board.rows.length}` : `The answer was ${shout(answer)}`;
      fill(below, h("h2.centred", { tabindex: -1 }, ending), h(".line.centred", {}, again("primary")));
      if (document.activeElement.matches("body, form[hidden] *")) below.querySelector("h2").focus();
      announce(ending);
      fill(report, h("section.card", {}, h("p.soft", {}, "Reviewing…")));
      const request = { ...setup(state), history: false, date: null, guesses, answer };
      fill(report, await call("review", request, signal).then(reviewCards, problem));
    } catch (error) {
      fill(below, problem(error), h(".line", {}, again("")));
    }
  }

  return { element, input: entry.input, show };
}
