// Journal: the league, one player's charts and games, and the ways in and out.

import { call } from "./core/api.js";
import { announce, button, card, fill, h, problem } from "./core/dom.js";
import { counted } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { leagueCard, playerCards, table } from "./journal-charts.js";
import { exportCard, importCard } from "./journal-files.js";
import { ownName } from "./journal-save.js";
import { tiles } from "./parts/tiles.js";

const GAMES_AT_FIRST = 10;

/** @type {import("./core/view.js").Definition} */
export const journal = {
  name: "journal",
  title: "Journal",
  needs: ["stats"],
  settings: [],
  game: [],
  create: (view) => new Journal(view),
};

class Journal {
  #view;
  #figures = new Panel(h(".stack", { role: "region", "aria-label": "Stats" }), {
    waiting: "Opening the journal…",
  });
  #listed = GAMES_AT_FIRST;

  /** @param {import("./core/view.js").View} view */
  constructor(view) {
    this.#view = view;
    const files = h(
      ".stack",
      {},
      importCard(() => this.#reload()),
      exportCard(),
    );
    this.element = h(".columns.journal", {}, this.#figures.element, files);
  }

  show(state) {
    const { player } = state;
    const ask = async (signal) => {
      const { players, own } = await call("stats", {}, signal);
      const named = (name) => players.find((one) => one.name === name);
      const chosen = named(player) ?? named(ownName() ?? own) ?? players[0];
      const request = { player: chosen?.name, last: this.#listed };
      return { players, chosen, list: chosen && (await call("journal-list", request, signal)) };
    };
    this.#figures.run([player, this.#listed], ask, (reply) => this.#draw(reply));
  }

  #reload() {
    this.#figures.forget();
    this.show(this.#view.state);
  }

  #draw({ players, chosen, list }) {
    if (!chosen) {
      const ways = "Save a finished game from Solve, Play or Review, or import a group's chat.";
      return card(h("h2", {}, "No games yet"), h("p", {}, ways));
    }
    const choose = (player) => this.#view.go({ player });
    return [
      players.length > 1 && leagueCard(players, chosen, choose),
      playerCards(chosen),
      this.#gamesCard(chosen.name, list),
    ];
  }

  #gamesCard(player, { games, total }) {
    const failure = h("");
    const hasOpeners = games.some((game) => game.guesses.length > 0);
    const remove = async (id, what) => {
      if (!confirm(`Remove ${what} for ${player}?`)) return;
      try {
        const { removed } = await call("journal-remove", { player, games: [id] });
        announce(`Removed ${counted(removed, "game")}.`);
        this.#reload();
      } catch (error) {
        fill(failure, problem(error));
      }
    };
    const more = () => {
      this.#listed *= 5;
      this.show(this.#view.state);
    };
    return card(
      h("h3", {}, "Games"),
      failure,
      table(
        ["Game", "Score", hasOpeners && "Opener", "Remove"].filter(Boolean),
        games.toReversed().map((game) => gameCells(game, hasOpeners, remove)),
      ),
      h(
        ".line.spread",
        {},
        total > games.length && button("", "Show more", more),
        button("quiet", "Remove all", () => remove("all", `all ${counted(total, "game")}`)),
      ),
    );
  }
}

function gameCells({ id, title, puzzle, date, result, guesses, grid }, hasOpeners, remove) {
  return [
    [puzzle === null ? "Other" : `#${puzzle}`, " ", h("span.soft", {}, date)],
    result,
    ...(hasOpeners ? [guesses.length > 0 && tiles(guesses[0], grid[0], "small")] : []),
    button("quiet", "✕", () => remove(id, title), { "aria-label": `Remove ${title}` }),
  ];
}
