// The table of ranked guesses, with each one's groups, and a player's own word beside them.

import { button, fold, form, h, notice, toggleButton, wordBox } from "../core/dom.js";
import { countOf, inPalette, number, percent, shout } from "../core/format.js";
import { Panel } from "../core/panel.js";
import { tiles } from "./tiles.js";

/** @import {Context} from "./advice.js" */

const WORDS_IN_A_GROUP = 8;
const NEGLIGIBLE_LOSS = 0.001;

const TITLES = {
  "Host keeps": "The words that the host is left with",
  "Wins in": "The guesses to a win, counting this one",
  "Words left": "The words left on average",
  Bits: "The information expected",
  "Worst group": "The most words that it can leave",
  "Wins now": "The chance that it is an answer",
  "Solves one": "The chance that it is an answer",
  Guesses: "The guesses expected from here, counting this one",
  Loses: "The chance of running out of guesses",
};

/** A roomy column is left out on a phone. */
function columnsFor(best, { boards, absurdle }) {
  const column = (name, show, isRoomy = false) => ({ name, show, kind: isRoomy ? "roomy" : "" });
  const worst = (s) => number(s.worst_group);
  if (absurdle) return [column("Host keeps", worst), column("Wins in", (s) => s.expected_guesses)];
  const measured = [
    column("Words left", (s) => s.words_left.toFixed(1)),
    column("Bits", (s) => s.bits.toFixed(2), true),
    column("Worst group", worst, true),
    column(boards ? "Solves one" : "Wins now", (s) => percent(s.p)),
  ];
  const searched = [
    column("Guesses", (s) => s.expected_guesses?.toFixed(2)),
    column("Loses", (s) => percent(s.p_loss), best.p_loss < NEGLIGIBLE_LOSS),
  ];
  return best.expected_guesses === null ? measured : [...measured, ...searched];
}

function guessTable(label, columns, lines, last = null) {
  const heading = ({ name, kind }) => h(`th.${kind}`, { title: TITLES[name], scope: "col" }, name);
  const headings = h("tr", h("th", { scope: "col" }, "Guess"), columns.map(heading), last);
  const parts = [h("thead", headings), h("tbody", lines)];
  return h(".sideways", h("table", { "aria-label": label }, parts));
}

const cells = (suggestion, columns) =>
  columns.map(({ show, kind }) => h(`td.${kind}`, show(suggestion)));

/** @param {Context} context */
export function suggestionTable(suggestions, context) {
  if (!suggestions.length) return null;
  const columns = columnsFor(suggestions[0], context.position);
  const lines = suggestions.map((suggestion, rank) => line(suggestion, rank, columns, context));
  const last = h("th", { scope: "col" }, h("span.unseen", "Groups"));
  return [guessTable("Best guesses", columns, lines, last), ownWord(suggestions[0], context)];
}

function line(suggestion, rank, columns, context) {
  const { word, familiar } = suggestion;
  const groups = new Panel(h(".stack"), { reveals: true });
  const opened = h(
    "tr",
    { hidden: true },
    h("td.opened", { colspan: columns.length + 2 }, groups.element),
  );
  const details = (reply) => [
    reason(reply),
    groupList(reply),
    context.ban && h(".line", banButton(word, context.ban)),
  ];
  const open = (isOpen) => {
    opened.hidden = !isOpen;
    if (isOpen) explain(groups, word, context, details);
    else groups.set();
  };
  const names = { "aria-label": `Groups of ${word}`, "data-key": `groups ${word}` };
  const toggle = toggleButton("quiet.why", "▾", open, names);
  const guess = button(`guess.${rank ? "" : "primary"}`, shout(word), () => context.play(word), {
    "aria-label": `Play ${word}`,
  });
  return [
    h(
      "tr",
      h("td", guess, !familiar && h("small.obscure.tiny", "obscure")),
      cells(suggestion, columns),
      h("td", toggle),
    ),
    opened,
  ];
}

/** A box and a button for asking about a word. */
export function wordForm(label, action, ask) {
  const input = wordBox({ required: true, "aria-label": label, placeholder: label });
  return form("line.unbroken.close", () => ask(input.value), input, h("button", action));
}

function explain(panel, guess, { position, view }, draw) {
  panel.load("why", { ...position, guess, any_word: "any_word" in view.state }, draw);
}

const reason = (reply) => h("p", inPalette(reply.reason));

/** A box for asking how any word compares with the best one. */
function ownWord(best, context) {
  const result = new Panel(h(".stack"), { reveals: true });
  const compare = (word) =>
    explain(result, word, context, (reply) => comparison(reply, best, context));
  const question = wordForm("A word to compare", "Compare", compare);
  return fold("How does another word compare?", h(".stack", question, result.element));
}

function comparison(reply, best, { position }) {
  const { suggestion, notices } = reply;
  const columns = columnsFor(best, position);
  const pair = suggestion.word === best.word ? [best] : [best, suggestion];
  const line = (one) => h("tr", h("td", h("strong", shout(one.word))), cells(one, columns));
  return [
    notices.map(notice),
    reason(reply),
    guessTable("Side by side", columns, pair.map(line)),
    groupList(reply),
  ];
}

function groupList({ suggestion, groups }) {
  const item = ({ tiles: colours, p, size, words }) => {
    const named = words.slice(0, size > WORDS_IN_A_GROUP + 2 ? WORDS_IN_A_GROUP : size);
    const others = size - named.length;
    const more = named.length ? ` and ${number(others)} more` : countOf(others, "word");
    const text = h("span", named.join(", "), others > 0 && more);
    return h("li", tiles(suggestion.word, colours, "small"), h("span.soft", percent(p)), text);
  };
  if (!groups.length) return null;
  const { worst_group, bits, expected_guesses } = suggestion;
  const summary =
    `${countOf(groups.length, "group")}, the largest of ${number(worst_group)}; ` +
    `${bits.toFixed(2)} bits and ${expected_guesses.toFixed(2)} guesses expected`;
  return [
    h("p.soft", summary),
    h("ul.groups.stack.close", { tabindex: 0, "aria-label": "Groups" }, groups.map(item)),
  ];
}

export const banButton = (word, ban) =>
  button("quiet", `My game refused ${shout(word)}`, () => ban(word));
