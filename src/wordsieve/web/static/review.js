// Review: give a finished game's guesses, and see each turn judged.

import { go, link, listOf, setup } from "./address.js";
import { call } from "./api.js";
import { announce, field, fill, h, problem } from "./dom.js";
import { reviewCards } from "./report.js";

const EXAMPLE = { view: "review", guesses: "crane,moist,light,fight" };

export function reviewView() {
  let filled;
  const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const guesses = h("input", { ...plain, required: true, placeholder: "crane moist light" });
  const answer = h("input", plain);
  const share = h("textarea", { rows: 3, placeholder: "Wordle 1,234 4/6" });
  const report = h(".stack", { role: "region", "aria-label": "Review" });
  const form = h(
    "form.card",
    { onsubmit },
    h("h2", {}, "Review a game"),
    field("Your guesses, in order", guesses),
    field("The answer, if you lost", answer),
    field("The grid that you shared (optional)", share),
    h("button.primary", {}, "Review"),
  );

  function onsubmit(event) {
    event.preventDefault();
    const words = guesses.value.split(/[\s,]+/).filter(Boolean);
    go({ guesses: words.join(","), answer: answer.value.trim(), share: share.value.trim() });
    report.scrollIntoView({ block: "nearest" });
  }

  async function show(state, signal) {
    // A change of settings leaves a half-filled form alone.
    const given = [listOf(state.guesses).join(" "), state.answer ?? "", state.share ?? ""];
    if (String(given) !== filled) [guesses.value, answer.value, share.value] = given;
    filled = String(given);
    if (!state.guesses) return fill(report, introduction());
    fill(report, h("section.card", {}, h("p.soft", {}, "Reviewing…")));
    try {
      const game = { guesses: listOf(state.guesses), answer: state.answer || null, share: state.share || null };
      const review = await call("review", { ...setup(state), ...game }, signal);
      fill(report, reviewCards(review));
      announce(`Skill ${review.skill ?? "not scored"}, luck ${review.luck ?? "not scored"}.`);
    } catch (error) {
      fill(report, h("section.card", {}, problem(error)));
    }
  }

  return { element: h(".columns", {}, form, report), input: guesses, show };
}

function introduction() {
  return h(
    "section.card",
    {},
    h("h2", {}, "Was it skill, or luck?"),
    h("p", {}, h("strong", {}, "Skill"), " compares each guess after your opener with the best one, given only what you knew then."),
    h("p", {}, h("strong", {}, "Luck"), " ranks the tiles that you got among those that you could have got. Both run from 0 to 99."),
    h("p", {}, "A shared grid supplies the puzzle's number and hard mode. ", h("a", { href: link(EXAMPLE) }, "See an example"), "."),
  );
}
