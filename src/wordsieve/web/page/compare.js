// Compare: an opener's cost and card, strategies' histograms, letter counts and an optimal tree.

import { listOf } from "./core/address.js";
import { call } from "./core/api.js";
import {
  boxFiller,
  button,
  card,
  field,
  fill,
  form,
  h,
  notice,
  options,
  region,
  reveal,
  wordBox,
} from "./core/dom.js";
import { countOf } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { GAME_SETTINGS } from "./core/settings.js";
import {
  letterCounts,
  noTree,
  openerCard,
  openerTotal,
  result,
  treePlace,
} from "./parts/charts.js";

const USUAL = ["best", "entropy", "letter-frequency"];
const CARDS = [
  ["", "None"],
  ...[1, 3, 5, 8].map((n) => [n, countOf(n, "word")]),
  ["all", "No limit"],
];
const WITH_TREES = ["classic", "wordlebot"];

/** @type {import("./core/view.js").Definition} */
export const compare = {
  name: "compare",
  title: "Compare",
  settings: [...GAME_SETTINGS, "date", "no_history"],
  game: ["path"], // a place in the optimal tree
  isHosted: true,
  words: "classic",
  create: (view) => new Compare(view),
};

class Compare {
  #view;
  #letters;
  #tree;
  #openerPart;
  #opener = new Panel(h(".stack"), { waiting: "Working it out…", patient: true });
  #openerBox = wordBox();
  #cardSize = h("select", { onchange: () => this.#askOpener() }, options(CARDS));
  #fillBoxes = boxFiller({ opener: this.#openerBox, card: this.#cardSize });
  #strategies = h(".grid.strategies");
  #picks = card(h("h2", "Strategies"), this.#strategies);
  #results = region(".grid.results", "Results");
  /** @type {Map<string, Panel>} A card for each strategy. */
  #cards = new Map();
  #finished = new Map(); // results, by request
  #lastInQueue = Promise.resolve();

  /** @param {import("./core/view.js").View} view */
  constructor(view) {
    const restart = () => view.state.path && button("", "Back to the start", () => this.#walk([]));
    this.#view = view;
    this.#letters = new Panel(h("section.card", { "aria-label": "Letter counts" }));
    this.#tree = new Panel(h("section.card", { "aria-label": "Optimal tree" }), {
      waysOut: restart,
    });
    const pair = h(".grid", this.#letters.element, this.#tree.element);
    const question = form(
      "line.asking.opener-form",
      () => this.#askOpener(),
      field("Your opener", this.#openerBox),
      field("A card to learn", this.#cardSize),
      h("button.primary", "Show"),
    );
    this.#openerPart = card(h("h2", "Opener"), question, this.#opener.element);
    this.element = h(".stack", this.#openerPart, this.#picks, this.#results, pair);
  }

  show(state) {
    const names = state.strategies ? listOf(state.strategies) : USUAL;
    const chosen = [...new Set(names)].filter((name) => name !== "none");
    const canCompare = this.#view.options.strategies.length > 0 && this.#view.has("bench");
    this.#picks.hidden = this.#results.hidden = !canCompare;
    this.#openerPart.hidden = !this.#view.has("card");
    this.#fillBoxes(state);
    this.#showOpener(state);
    this.#drawPicks(chosen);
    this.#showResults(canCompare ? chosen : []);
    this.#letters.load("letters", this.#view.setup, letterCounts);
    this.#showTree(state);
  }

  #askOpener() {
    this.#view.go({ opener: this.#openerBox.value.trim(), card: this.#cardSize.value });
  }

  #showOpener({ opener = "", card: size = "" }) {
    if (!opener) return this.#opener.set();
    const request = { ...this.#view.setup, opener, card: Number(size) || 0 };
    this.#opener.load("card", request, size ? openerCard : openerTotal);
  }

  #drawPicks(chosen) {
    const pick = ({ name, summary }) => {
      const onchange = ({ target: { checked: isOn } }) => {
        const names = isOn ? [...chosen, name] : chosen.filter((other) => other !== name);
        this.#view.go({ strategies: names.join(",") || "none" });
        if (isOn) reveal(this.#cardOf(name).element);
      };
      const own = { "aria-label": name, "aria-description": summary, "data-key": name };
      return h(
        "label.check.line.unbroken",
        h("input", { type: "checkbox", checked: chosen.includes(name), onchange, ...own }),
        h("span", name, h("span.soft", summary)),
      );
    };
    const { scrollTop } = this.#strategies;
    fill(this.#strategies, this.#view.options.strategies.map(pick));
    this.#strategies.scrollTop = scrollTop;
  }

  #cardOf(strategy) {
    const wait = { waiting: `Playing ${strategy}…`, patient: true };
    const panel = this.#cards.get(strategy) ?? new Panel(card(), wait);
    this.#cards.set(strategy, panel);
    return panel;
  }

  #showResults(chosen) {
    for (const [strategy, panel] of this.#cards) if (!chosen.includes(strategy)) panel.set();
    for (const strategy of chosen) {
      const request = { ...this.#view.setup, strategy, opener: this.#view.state.opener ?? null };
      const summary = this.#view.options.strategies.find(({ name }) => name === strategy)?.summary;
      const ask = (signal) => this.#bench(request, signal);
      this.#cardOf(strategy).run(request, ask, (reply) => [
        result(reply, summary),
        reply.results[0].notices.map(notice),
      ]);
    }
    fill(
      this.#results,
      chosen.map((strategy) => this.#cardOf(strategy).element),
    );
  }

  /** Comparisons are dear, so they go one at a time, and each is asked for only once. */
  async #bench(request, signal) {
    const key = JSON.stringify(request);
    if (!this.#finished.has(key)) {
      const reply = this.#lastInQueue.then(() => call("bench", request, signal));
      this.#lastInQueue = reply.catch(() => {});
      this.#finished.set(key, await reply);
    }
    return this.#finished.get(key);
  }

  #showTree(state) {
    const { words, hard, strict } = this.#view.setup;
    if (strict || !WITH_TREES.includes(words ?? "")) return this.#tree.set(noTree());
    const place = { words, hard, path: listOf(state.path) };
    this.#tree.load("tree", place, (reply) => treePlace(reply, place, (path) => this.#walk(path)));
  }

  #walk(path) {
    this.#view.go({ path });
    reveal(this.#tree.element.firstElementChild);
  }
}
