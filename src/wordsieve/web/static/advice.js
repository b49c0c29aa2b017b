// The advice beside the board: ranked guesses, their groups, likely answers and corrections.

import { call } from "./api.js";
import { button, counted, fill, h, number, percent, problem } from "./dom.js";
import { capital, lettersOf, shout, tiles } from "./tiles.js";

// What the hints have revealed, from least to most.
export const NOTHING = 0;
const FIRST_LETTER = 1;
const GUESSES = 2;
export const EVERYTHING = 3;
const HINT_LABELS = ["Give me a hint", "Show the best guesses", "Show the likely answers"];
const WORDS_IN_A_GROUP = 8;

/** `position` is the request that the advice answers, and `actions` are the view's. */
export function adviceCards(advice, position, revealed, actions, signal) {
  const { remaining, suggestions, corrections } = advice;
  const notices = advice.notices.filter((text) => revealed >= GUESSES || !text.startsWith("Trap"));
  const first = suggestions[0];
  const heading = remaining ? `${counted(remaining, "word")} left` : "No word fits";
  return [
    corrections.length > 0 && remaining > 0 && h("section.card", {}, correctionList(advice, position, actions)),
    h(
      "section.card",
      {},
      h(
        ".line.spread",
        {},
        h("h2", {}, heading),
        first?.exact && revealed >= GUESSES &&
          h("span.badge", { title: "A complete search found no better guess." }, "Exact"),
      ),
      notices.filter((text) => !text.startsWith(heading)).map((text) => h("p.notice", {}, text)),
      !remaining && corrections.length > 0 && correctionList(advice, position, actions),
      first && revealed === FIRST_LETTER &&
        h("p", {}, `The best guess starts with ${capital(lettersOf(first.word)[0])}.`),
      first && revealed >= GUESSES && h(".sideways", {}, suggestionTable(suggestions, position, actions, signal)),
      first && revealed >= GUESSES && ownWord(position, signal),
      first && revealed < EVERYTHING &&
        h(".line", {}, button("", HINT_LABELS[revealed], actions.reveal, { "data-key": "hint" })),
    ),
    first && revealed === EVERYTHING && candidateCard(advice, actions),
  ];
}

function correctionList({ corrections, remaining }, position, actions) {
  const option = (fix) =>
    h(
      "button.option",
      { type: "button", onclick: () => actions.correct(fix) },
      [[fix.row, fix.tiles], ...fix.also].map(([row, colours]) => {
        const [word, typed] = position.rows[row - 1].split(":");
        return tiles(word, colours, "small", typed);
      }),
      h("span.message", {}, fix.message[0].toUpperCase() + fix.message.slice(1)),
      h("span.soft", {}, percent(fix.p)),
    );
  return [
    h("h3", {}, `${remaining ? "Only unlikely words fit. " : ""}Was a tile mistyped?`),
    h(".options", {}, corrections.map(option)),
  ];
}

function suggestionTable(suggestions, position, actions, signal) {
  const columns = [
    ["Words left", "The words left on average", (s) => s.words_left.toFixed(1)],
    ["Bits", "The information expected", (s) => s.bits.toFixed(2), "roomy"],
    ["Worst group", "The most words that it can leave", (s) => number(s.worst_group), "roomy"],
    ["Wins now", "The chance that it is the answer", (s) => percent(s.p)],
  ];
  if (suggestions[0].expected_guesses !== null) {
    columns.push(
      ["Guesses", "The guesses expected from here, counting this one", (s) => s.expected_guesses.toFixed(2)],
      ["Loses", "The chance of running out of guesses", (s) => percent(s.p_loss), suggestions[0].p_loss < 0.001 && "roomy"],
    );
  }
  const lines = suggestions.map((suggestion, rank) => {
    const { word } = suggestion;
    const cell = h("td.opened", { colspan: columns.length + 2 });
    const opened = h("tr", { hidden: true }, cell);
    const toggle = button("quiet.opener", "▾", open, {
      "aria-label": `Groups of ${word}`,
      "aria-expanded": "false",
    });

    async function open() {
      opened.hidden = !opened.hidden;
      toggle.setAttribute("aria-expanded", String(!opened.hidden));
      if (opened.hidden) return;
      fill(cell, await call("groups", { ...position, guess: word }, signal).then(groupList, problem));
    }

    const play = button(`guess.${rank ? "" : "primary"}`, shout(word), () => actions.play(word), {
      "aria-label": `Play ${word}`,
    });
    const cells = columns.map(([, , show, kind]) => h(`td.${kind || ""}`, {}, show(suggestion)));
    return [h("tr", {}, h("td", {}, play), cells, h("td", {}, toggle)), opened];
  });
  const headings = columns.map(([name, title, , kind]) => h(`th.${kind || ""}`, { title, scope: "col" }, name));
  return h(
    "table",
    { "aria-label": "Best guesses" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Guess"), headings, h("th", { scope: "col", "aria-label": "Groups" }))),
    h("tbody", {}, lines),
  );
}

/** A box for asking how any word compares. */
function ownWord(position, signal) {
  const input = h("input", { "aria-label": "A word to compare", placeholder: "Your own word", required: true, dir: "auto", autocapitalize: "none" });
  const result = h(".stack");
  async function onsubmit(event) {
    event.preventDefault();
    fill(result, await call("groups", { ...position, guess: input.value }, signal).then(groupList, problem));
  }
  return h("details", {}, h("summary.soft", {}, "How does another word compare?"), h(".stack", {}, h("form.entry", { onsubmit }, input, h("button", {}, "Compare")), result));
}

function groupList({ suggestion, groups }) {
  const item = ({ tiles: colours, p, words }) => {
    const more = words.length - WORDS_IN_A_GROUP;
    const text = more > 2 ? `${words.slice(0, WORDS_IN_A_GROUP).join(", ")} and ${number(more)} more` : words.join(", ");
    return h("li", {}, tiles(suggestion.word, colours, "small"), h("span.soft", {}, percent(p)), h("span", {}, text));
  };
  const summary = `${counted(groups.length, "group")}, the largest of ${number(suggestion.worst_group)}; ${suggestion.bits.toFixed(2)} bits and ${suggestion.expected_guesses.toFixed(2)} guesses expected`;
  return h(".stack", {}, h("p.soft", {}, summary), h("ul.groups", { tabindex: 0, "aria-label": "Groups" }, groups.map(item)));
}

function candidateCard({ candidates, remaining }, actions) {
  const even = candidates[0].p === candidates.at(-1).p && remaining === candidates.length;
  const chip = ({ word, p }) =>
    h("li", {}, h("button", { type: "button", onclick: () => actions.play(word) }, h("bdi", {}, word), !even && h("span.soft", {}, percent(p))));
  const next = Math.min(candidates.length * 8, remaining);
  return h(
    "section.card",
    {},
    h("h3", {}, even ? "Possible answers" : "Likeliest answers"),
    h("ul.chips", {}, candidates.map(chip)),
    next > candidates.length &&
      h(".line", {}, button("quiet", next === remaining ? `Show all ${number(next)}` : "Show more", () => actions.more(next), { "data-key": "more" })),
  );
}
