// Journal: Undo, the league, one player's charts and games, and the ways in and out.

import { call } from "../core/api.js";
import { announce, button, card, fill, h, notice, problem, region, table } from "../core/dom.js";
import { countOf } from "../core/format.js";
import { Panel, abandon } from "../core/panel.js";
import { tiles } from "../parts/tiles.js";
import { browserName, listGames, removeGames, renamePlayer, undo } from "./changes.js";
import { exportCard, importCard } from "./files.js";
import { duelCard, leagueCard, monthsCard, ruleControls, rulesIn } from "./league.js";
import { among, nameCard, renameForm } from "./names.js";
import { playerCards } from "./player.js";

const GAMES_AT_FIRST = 10;
const JUDGED_AT_A_TIME = 10;

/** @type {import("../core/view.js").Definition} */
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
  #figures = new Panel(region(".stack", "Stats"), {
    waiting: "Opening the journal…",
  });
  #rules = ruleControls((changes) => this.#view.go(changes));
  #lastChange = new Panel(h(".last-change"), { waiting: "" });
  /** @type {any} What the player's latest action here came to, until they leave. */
  #outcome = null;
  #name = nameCard((work) => this.#act(work));
  #import = importCard((work) => this.#act(work));
  #listed = GAMES_AT_FIRST;
  #isJudging = false;

  /** @param {import("../core/view.js").View} view */
  constructor(view) {
    const figures = h(".stack", this.#rules.element, this.#figures.element);
    const tools = h(".stack", this.#import.element, this.#name.element, exportCard());
    this.#view = view;
    this.element = h(".journal", this.#lastChange.element, h(".columns", figures, tools));
    addEventListener("popstate", () => (this.#outcome = null));
  }

  show(state) {
    const question = { ...rulesIn(state), player: state.player, rival: state.rival };
    this.#rules.show(state);
    if (Object.values(rulesIn(state)).some(Boolean)) this.#rules.element.hidden = false;
    const ask = (signal) => this.#ask(question, signal);
    return Promise.all([
      this.#lastChange.run(
        "list",
        () => listGames(),
        (reply) => this.#drawLastChange(reply),
      ),
      this.#figures.run([question, this.#listed], ask, (reply) => this.#draw(reply)),
    ]);
  }

  /** Make a change, and show beside Undo the sentence that `work` returns, or why it failed. */
  async #act(work) {
    this.#lastChange.element.setAttribute("aria-busy", "true");
    try {
      const said = await work();
      announce(said);
      this.#outcome = h("p", said);
    } catch (error) {
      this.#outcome = problem(error);
    }
    await this.#reload();
  }

  /** After an action this stays in sight, however far down the action was. */
  #drawLastChange({ own, undo: change }) {
    const takeBack = () => {
      fill(this.#import.outcome);
      this.#act(() => undo(change));
    };
    this.#name.show(own);
    this.#lastChange.element.classList.toggle("pinned", this.#outcome !== null);
    const what = h("p.soft.topic", `Last change: ${change}.`);
    return [this.#outcome, change && h(".line", what, button("", "Undo", takeBack))];
  }

  async #ask({ player, rival, ...rules }, signal) {
    const stats = (whom) => call("stats", { ...rules, ...whom, judge: 0 }, signal);
    const league = await stats({});
    const { names, players, own } = league;
    const wanted = [player, own, browserName(), players[0]?.name, names[0]];
    const name = wanted.map((one) => among(names, one)).find(Boolean);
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
    abandon(this.element);
    return this.#view.isShown && this.show(this.#view.state);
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
    this.#reload();
  }

  #draw({ league, name, isOwn, figures, duel, list }) {
    const view = this.#view;
    const { names, players, months, span, unjudged, notices } = league;
    this.#rules.element.hidden = !name;
    if (!name) {
      const ways = "Save a finished game from Solve, Play or Review, or import a group's chat.";
      return card(h("h2", "No games yet"), h("p", ways));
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
        : card(h("h2.player", { dir: "auto" }, name), h("p", `No games: ${span}.`)),
      others.length > 0 &&
        duelCard(others, duel && view.state.rival, duel || null, (rival) => view.go({ rival })),
      this.#gamesCard(name, others, list),
    ];
  }

  #gamesCard(player, others, { games, total }) {
    const hasOpeners = games.some((game) => game.guesses.length > 0);
    const remove = (id) =>
      this.#act(async () => `Removed ${countOf((await removeGames(player, id)).removed, "game")}.`);
    const rename = (name) =>
      this.#act(async () => {
        const reply = await renamePlayer(player, name);
        this.#view.amend({ player: reply.player });
        return reply.message;
      });
    const more = () => {
      this.#listed *= 5;
      this.show(this.#view.state);
    };
    const headings = ["Game", "Score", hasOpeners && "Opener", "Remove"].filter(Boolean);
    const rows = games.toReversed().map((game) => gameCells(game, hasOpeners, remove));
    return card(
      h("h3", "Games"),
      h(".listed.sideways", table(headings, rows)),
      h(
        ".line.spread",
        total > games.length && button("", "Show more", more),
        button("quiet", "Remove all", () => remove("all")),
      ),
      renameForm(others, rename),
    );
  }
}

function gameCells(game, hasOpeners, remove) {
  const { id, title, puzzle, date, result, guesses, grid, archive } = game;
  const when = h("span.soft", archive ? "archive" : date);
  return [
    [puzzle === null ? "Practice " : `#${puzzle} `, when],
    result,
    ...(hasOpeners ? [guesses.length > 0 && tiles(guesses[0], grid[0], "small")] : []),
    button("quiet", "✕", () => remove(id), { "aria-label": `Remove ${title}` }),
  ];
}
