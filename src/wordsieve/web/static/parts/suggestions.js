// The table of ranked guesses, with each one's groups, and a player's own word beside them.

import { button, h, notice } from "../core/dom.js";
import { counted, number, percent, shout } from "../core/format.js";
import { Panel } from "../core/panel.js";
import { tiles } from "./tiles.js";

/** @import {Context} from "./advice.js" */

const WORDS_IN_A_GROUP = 8;
const NEGLIGIBLE_LOSS = 0.001;

/** A roomy column is left out on a phone. */
function columnsFor(best) {
  const column = (name, title, show, isRoomy = false) => ({
    name,
    title,
    show,
    kind: isRoomy ? "roomy" : "",
  });
  const measured = [
    column("Words left", "The words left on average", (s) => s.words_left.toFixed(1)),
    column("Bits", "The information expected", (s) => s.bits.toFixed(2), true),
    column("Worst group", "The most words that it can leave", (s) => number(s.worst_group), true),
    column("Wins now", "The chance that it is the answer", (s) => percent(s.p)),
  ];
  if (best.expected_guesses === null) return measured;
  return [
    ...measured,
    column("Guesses", "The guesses expected from here, counting this one", (s) =>
      s.expected_guesses.toFixed(2),
    ),
    column(
      "Loses",
      "The chance of running out of guesses",
      (s) => percent(s.p_loss),
      best.p_loss < NEGLIGIBLE_LOSS,
    ),
  ];
}

function table(label, columns, lines, last = null) {
  const heading = ({ name, title, kind }) => h(`th.${kind}`, { title, scope: "col" }, name);
  const headings = h("tr", {}, h("th", { scope: "col" }, "Guess"), columns.map(heading), last);
  const whole = h(
    "table",
    { "aria-label": label },
    h("thead", {}, headings),
    h("tbody", {}, lines),
  );
  return h(".sideways", {}, whole);
}

const cells = (suggestion, columns) =>
  columns.map(({ show, kind }) => h(`td.${kind}`, {}, show(suggestion)));

/** @param {Context} context */
export function suggestionTable(suggestions, context) {
  const columns = columnsFor(suggestions[0]);
  const lines = suggestions.map((suggestion, rank) => line(suggestion, rank, columns, context));
  const last = h("th", { scope: "col" }, h("span.unseen", {}, "Groups"));
  return [table("Best guesses", columns, lines, last), ownWord(suggestions[0], context)];
}

function line(suggestion, rank, columns, { position, play }) {
  const { word } = suggestion;
  const groups = new Panel(h(".stack"), { reveals: true });
  const opened = h(
    "tr",
    { hidden: true },
    h("td.opened", { colspan: columns.length + 2 }, groups.element),
  );
  const toggle = button("quiet.opener", "▾", open, {
    "aria-label": `Groups of ${word}`,
    "aria-expanded": "false",
    "data-key": `groups ${word}`,
  });
  function open() {
    opened.hidden = !opened.hidden;
    toggle.ariaExpanded = String(!opened.hidden);
    if (opened.hidden) groups.set();
    else groups.load("groups", { ...position, guess: word }, groupList);
  }
  const guess = button(`guess.${rank ? "" : "primary"}`, shout(word), () => play(word), {
    "aria-label": `Play ${word}`,
  });
  return [h("tr", {}, h("td", {}, guess), cells(suggestion, columns), h("td", {}, toggle)), opened];
}

/**
 * A box for asking how any word compares with the best one.
 */
function ownWord(best, { position }) {
  const input = h("input", {
    "aria-label": "A word to compare",
    placeholder: "Your own word",
    required: true,
    dir: "auto",
    autocapitalize: "none",
  });
  const result = new Panel(h(".stack"), { reveals: true });
  function onsubmit(event) {
    event.preventDefault();
    result.load("groups", { ...position, guess: input.value }, (reply) => comparison(reply, best));
  }
  const form = h("form.entry", { onsubmit }, input, h("button", {}, "Compare"));
  const summary = h("summary.soft", {}, "How does another word compare?");
  return h("details", {}, summary, h(".stack", {}, form, result.element));
}

function comparison(reply, best) {
  const { suggestion, verdict, notices = [] } = reply;
  const columns = columnsFor(best);
  const pair = suggestion.word === best.word ? [best] : [best, suggestion];
  const lines = pair.map((one) =>
    h("tr", {}, h("td", {}, h("strong", {}, shout(one.word))), cells(one, columns)),
  );
  return [
    notices.map(notice),
    verdict && h("p", {}, verdict),
    table("Side by side", columns, lines),
    groupList(reply),
  ];
}

function groupList({ suggestion, groups }) {
  const item = ({ tiles: colours, p, words }) => {
    const more = words.length - WORDS_IN_A_GROUP;
    const some = `${words.slice(0, WORDS_IN_A_GROUP).join(", ")} and ${number(more)} more`;
    const text = h("span", {}, more > 2 ? some : words.join(", "));
    return h(
      "li",
      {},
      tiles(suggestion.word, colours, "small"),
      h("span.soft", {}, percent(p)),
      text,
    );
  };
  const { worst_group, bits, expected_guesses } = suggestion;
  const summary =
    `${counted(groups.length, "group")}, the largest of ${number(worst_group)}; ` +
    `${bits.toFixed(2)} bits and ${expected_guesses.toFixed(2)} guesses expected`;
  return [
    h("p.soft", {}, summary),
    h("ul.groups", { tabindex: 0, "aria-label": "Groups" }, groups.map(item)),
  ];
}
