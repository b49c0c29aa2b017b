// Journal: the league, one player's charts and games, and the ways in and out.

import { call } from "./core/api.js";
import { announce, button, card, fill, h, notice, problem, table } from "./core/dom.js";
import { countOf } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { playerCards } from "./journal-charts.js";
import { exportCard, importCard } from "./journal-files.js";
import { duelCard, leagueCard, monthsCard, ruleControls, rulesIn } from "./journal-league.js";
import { ME, OwnName, among, renameForm } from "./journal-names.js";
import { tiles } from "./parts/tiles.js";

const GAMES_AT_FIRST = 10;
const JUDGED_AT_A_TIME = 10;

/** @type {import("./core/view.js").Definition} */
export const journal = {
  name: "journal",
  title: "Journal",
  needs: "stats",
  settings: [],
  game: [],
  create: (view) => new Journal(view),
};

class Journal {
  #view;
  #figures = new Panel(h(".stack", { role: "region", "aria-label": "Stats" }), {
    waiting: "Opening the journal…",
  });
  #rules = ruleControls((changes) => this.#view.go(changes));
  #own = new OwnName(() => this.#reload());
  #listed = GAMES_AT_FIRST;
  #isJudging = false;

  /** @param {import("./core/view.js").View} view */
  constructor(view) {
    this.#view = view;
    const joined = h("p.soft", {}, `Your games go under it, and so do those saved as “${ME}”.`);
    this.element = h(
      ".columns.journal",
      {},
      h(".stack", {}, this.#rules.element, this.#figures.element),
      h(
        ".stack",
        {},
        importCard(this.#own, () => this.#reload()),
        card(h("h2", {}, "You"), this.#own.element, joined),
        exportCard(),
      ),
    );
  }

  show(state) {
    const question = { ...rulesIn(state), player: state.player, rival: state.rival };
    this.#rules.show(state);
    if (Object.values(rulesIn(state)).some(Boolean)) this.#rules.element.hidden = false;
    const ask = (signal) => this.#ask(question, signal);
    return this.#figures.run([question, this.#listed], ask, (reply) => this.#draw(reply));
  }

  async #ask({ player, rival, ...rules }, signal) {
    const stats = (whom) => call("stats", { ...rules, ...whom, judge: 0 }, signal);
    const { given } = this.#own;
    let league = await stats({});
    if (given && !among([ME], given) && league.own === ME && league.names.includes(ME)) {
      await call("journal-rename", { old: ME, new: given });
      league = await stats({});
    }
    const { names, players } = league;
    const own = among(names, given) ?? league.own;
    const name = among(names, player) ?? among(names, own) ?? players[0]?.name ?? names[0];
    if (!name) return { league };
    // The league's line leaves out practice.
    const line = players.find((one) => one.name === name && !one.practice);
    const hasRival = rival !== name && names.includes(rival);
    return {
      league,
      name,
      isOwn: name === own,
      figures: line ?? (await stats({ player: name })).players[0],
      duel: hasRival && (await stats({ player: name, rival })).head_to_head,
      list: await call("journal-list", { player: name, last: this.#listed }, signal),
    };
  }

  #reload() {
    this.#figures.forget();
    return this.show(this.#view.state);
  }

  /** Judge the games that wait, a few at a time, so that other requests get their turn. */
  async #judge(waiting) {
    if (this.#isJudging) return;
    this.#isJudging = true;
    let [before, left] = [Infinity, waiting];
    while (left && left < before && this.#view.isShown) {
      [before, left] = [left, (await call("stats", { judge: JUDGED_AT_A_TIME })).unjudged];
    }
    // Where the scores cannot be stored, the games would be judged for ever.
    this.#isJudging = left === before;
    if (this.#view.isShown) this.#reload();
  }

  #draw({ league, name, isOwn, figures, duel, list }) {
    const view = this.#view;
    const { names, players, months, span, unjudged, notices } = league;
    this.#rules.element.hidden = !name;
    if (!name) {
      const ways = "Save a finished game from Solve, Play or Review, or import a group's chat.";
      return card(h("h2", {}, "No games yet"), h("p", {}, ways));
    }
    if (unjudged) this.#judge(unjudged).catch(() => (this.#isJudging = false));
    const others = names.filter((other) => other !== name);
    const choose = (player) => view.go({ player });
    return [
      notices.map(notice),
      unjudged > 0 &&
        notice(`Skill and luck are being worked out for ${countOf(unjudged, "game")}.`),
      others.length > 0 && players.length > 0 && leagueCard(league, name, choose),
      months.length > 0 && monthsCard(months),
      figures
        ? playerCards(figures, { isOwn, hasDrill: view.has("drill") })
        : card(h("h2.player", { dir: "auto" }, name), h("p", {}, `No games: ${span}.`)),
      others.length > 0 &&
        duelCard(others, duel && view.state.rival, duel || null, (rival) => view.go({ rival })),
      this.#gamesCard(name, names, list),
    ];
  }

  #gamesCard(player, names, { games, total }) {
    const failure = h("");
    const hasOpeners = games.some((game) => game.guesses.length > 0);
    const remove = async (id, what) => {
      if (!confirm(`Remove ${what} for ${player}?`)) return;
      try {
        const { removed } = await call("journal-remove", { player, games: [id] });
        announce(`Removed ${countOf(removed, "game")}.`);
        this.#reload();
      } catch (error) {
        fill(failure, problem(error));
      }
    };
    const more = () => {
      this.#listed *= 5;
      this.show(this.#view.state);
    };
    const headings = ["Game", "Score", hasOpeners && "Opener", "Remove"].filter(Boolean);
    const rows = games.toReversed().map((game) => gameCells(game, hasOpeners, remove));
    return card(
      h("h3", {}, "Games"),
      failure,
      h(".listed", {}, table(headings, rows)),
      h(
        ".line.spread",
        {},
        total > games.length && button("", "Show more", more),
        button("quiet", "Remove all", () => remove("all", `all ${countOf(total, "game")}`)),
      ),
      renameForm(player, names, async (name) => {
        this.#view.go({ player: await this.#own.rename(player, name) });
      }),
    );
  }
}

function gameCells(game, hasOpeners, remove) {
  const { id, title, puzzle, date, result, guesses, grid, archive } = game;
  const when = h("span.soft", {}, archive ? "archive" : date);
  return [
    [puzzle === null ? "Practice " : `#${puzzle} `, when],
    result,
    ...(hasOpeners ? [guesses.length > 0 && tiles(guesses[0], grid[0], "small")] : []),
    button("quiet", "✕", () => remove(id, title), { "aria-label": `Remove ${title}` }),
  ];
}
