// Advice with the spoilers hidden: one hint at a time, each only when it is asked for.

import { announce, button, fill, h, notice, reveal } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { Panel } from "../core/panel.js";
import { doubts } from "./corrections.js";
import { wordForm } from "./suggestions.js";

/** @import {Context} from "./advice.js" */

export const HINTS = 5;
const IS_MY_WORD_WISE = 2;

/** How many hints a state says have been taken. */
export const levelOf = (state) => Math.max(Math.trunc(Number(state.level)) || 0, 0);

/** The last hint gives the answer away, so it takes a second button, in another place. */
export function answerGuard(show) {
  const element = h(".line.spread.notice", { hidden: true });
  function ask() {
    element.hidden = false;
    fill(element, "The last hint gives the answer away.", button("", "Show the answer", show));
    announce("The last hint gives the answer away. Press Show the answer.");
    reveal(element);
  }
  return { element, ask, dismiss: () => (element.hidden = true) };
}

/**
 * The newest hint comes first, next to the button that asked for it.
 * @param {Context} context
 */
export function hintParts(reply, context) {
  const { view } = context;
  const taken = reply.hints;
  const topic = reply.topics[taken.length];
  const take = () => view.amend({ level: taken.length + 1 });
  const guard = answerGuard(take);
  const next = taken.length === HINTS - 1 ? guard.ask : take;
  const label = taken.length ? "Next hint" : "Give me a hint";
  announce(taken.at(-1) ?? "");
  return [
    h("p.soft.topic", {}, topic ? `Next: ${topic}` : "That was the last hint."),
    topic && button("", label, next, { "data-key": "hint", title: sentence(topic) }),
    taken.toReversed().map(notice).toSpliced(1, 0, guard.element),
    taken.length >= IS_MY_WORD_WISE && wordCheck(context),
    doubts(reply, context),
    reply.notices.map(notice),
    context.ending,
  ];
}

function wordCheck({ position }) {
  const verdict = new Panel(h(".stack"), { reveals: true });
  const check = (guess) => {
    const request = { ...position, level: IS_MY_WORD_WISE, guess };
    verdict.load("hint", request, ({ hints }) => notice(hints.at(-1)));
  };
  return h(".stack.whole", {}, wordForm("Is my next word wise?", "Check", check), verdict.element);
}
