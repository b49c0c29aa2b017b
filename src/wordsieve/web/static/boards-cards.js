// The cards that several boards and Absurdle show: advice, and the review of a game.

import { announce, button, card, h, notice } from "./core/dom.js";
import { counted, number, percent, sentence, shout } from "./core/format.js";
import { inPalette } from "./core/look.js";
import { lead } from "./parts/advice.js";
import { copier } from "./parts/copy.js";
import { tiles } from "./parts/tiles.js";

/** A table whose first column names its lines. */
export function table(label, headings, lines) {
  const heading = (text) => h("th", { scope: "col" }, text);
  const line = (cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  const head = h("thead", {}, h("tr", {}, headings.map(heading)));
  const whole = h("table", { "aria-label": label }, head, h("tbody", {}, lines.map(line)));
  return h(".sideways", { tabindex: 0, role: "group", "aria-label": label }, whole);
}

/** A ranked guess, as a button that plays it. */
export function guessButton(word, rank, play) {
  const kind = `guess.${rank ? "" : "primary"}`;
  return button(kind, shout(word), () => play(word), { "aria-label": `Play ${word}` });
}

export const exactBadge = () =>
  h("span.badge", { title: "No guess does better than this one." }, "Exact");

/** `play` gets a word, and `recolour` a list of changes: a board, a row and its tiles. */
export function boardsAdvice({ boards, suggestions, notices }, sheet, { play, recolour }) {
  const [best] = suggestions;
  const open = boards.filter((board) => !board.solved).length;
  const heading = best ? `${counted(open, "board")} to solve` : "No word fits";
  const fixes = boards.flatMap(({ corrections }, at) =>
    corrections.map((fix) => correction(fix, at, sheet, recolour)),
  );
  const line = ({ word, p, bits, expected_guesses }, rank) => [
    guessButton(word, rank, play),
    percent(p),
    bits.toFixed(1),
    expected_guesses?.toFixed(2) ?? "",
  ];
  const headings = ["Guess", "Solves one", "Bits", "Guesses"];
  announce(best ? `${heading}. Best guess: ${best.word}.` : heading);
  return [
    lead(
      h(".line", {}, h("h2", {}, heading), best?.exact && exactBadge()),
      best && button("primary", `Try ${shout(best.word)}`, () => play(best.word)),
      notices.map(notice),
      fixes.length > 0 && h(".options.whole", {}, h("h3", {}, "Was a tile mistyped?"), fixes),
    ),
    best && card(table("Best guesses", headings, suggestions.map(line))),
    sheet.guesses.length > 0 && card(h("h3", {}, "Possible answers"), candidateList(boards)),
  ];
}

function correction({ row, tiles: colours, also, message, p }, at, sheet, recolour) {
  const changes = [[row, colours], ...also].map(([number, now]) => [at, number - 1, now]);
  const changed = (change) => {
    const [, turn, now] = change;
    return tiles(sheet.guesses[turn], now, "small", sheet.boards[at].tiles[turn]);
  };
  return h(
    "button.option",
    { type: "button", "data-key": `${at} ${message}`, onclick: () => recolour(changes) },
    changes.map(changed),
    h("span.message", {}, inPalette(sentence(`board ${at + 1}, ${message}`))),
    h("span.soft", {}, percent(p)),
  );
}

function candidateList(boards) {
  const item = ({ shown, solved, remaining, candidates }, at) => {
    const more = remaining - candidates.length;
    const words = candidates.map(({ word }) => word).join(", ") || "none";
    const text = solved ? `${words}, solved` : more ? `${words} and ${number(more)} more` : words;
    return shown && h(`li.${solved ? "soft" : ""}`, { value: at + 1 }, h("bdi", {}, text));
  };
  return h("ol.several-words", {}, boards.map(item));
}

/** The review of several boards, or of Absurdle, which has no luck. */
export function variantReview({ skill, luck, turns, solver, share, notices }) {
  const hasLuck = luck !== null;
  const line = (turn) => [
    h("strong", {}, shout(turn.guess)),
    number(turn.remaining),
    turn.best === turn.guess
      ? ""
      : `${shout(turn.best)} by ${Math.max(turn.cost, 0.01).toFixed(2)}`,
    turn.skill ?? "–",
    ...(hasLuck ? [turn.luck ?? "–"] : []),
  ];
  const headings = ["Guess", "Left", "Better", "Skill", ...(hasLuck ? ["Luck"] : [])];
  const grid = h("pre.share", {}, inPalette(share));
  const { copy, help } = copier(grid);
  return [
    card(
      h("h2", {}, `Skill ${skill ?? "–"}`, hasLuck && `, luck ${luck}`),
      notices.map(notice),
      table("Turn by turn", headings, turns.map(line)),
      h("p.soft", {}, `The solver takes ${solver.length}: ${solver.map(shout).join(", ")}.`),
    ),
    card(h(".line.spread", {}, h("h3", {}, "Share"), copy), grid, help),
  ];
}
