// Solve: type a word, tap its tiles, and the advice follows.

import { current, go, link, listOf, setup, shared } from "./address.js";
import { EVERYTHING, NOTHING, adviceCards } from "./advice.js";
import { call } from "./api.js";
import { announce, button, checkbox, counted, fill, h, number, problem } from "./dom.js";
import { createEntry } from "./entry.js";
import { tappableTiles } from "./tiles.js";

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
const CANDIDATES = 18;

const written = (rows) => rows.map(({ guess, tiles }) => `${guess}:${tiles}`).join(",");

function rowsIn(state) {
  return listOf(state.rows).map((text) => {
    const [guess, tiles = ""] = text.split(":");
    return { guess, tiles };
  });
}

export function solveView() {
  let editing = null;
  const entry = createEntry("Add", add);
  const caption = h("p.soft.centred");
  const tools = h(".line.spread");
  const panel = h(".stack", { role: "region", "aria-label": "Advice" }, h("section.card", {}, h("p.soft", {}, "Thinking…")));
  const footnote = h("p.soft");
  const left = h(".stack.playing", {}, caption, entry.board, entry.controls, tools);

  async function add(typed) {
    const state = current();
    const board = await call("board", { ...setup(state), rows: listOf(state.rows), typed, row: editing });
    go({ rows: written(board.rows) });
  }

  function change(edit, options) {
    const rows = rowsIn(current());
    edit(rows);
    go({ rows: written(rows) }, options);
  }

  function tap(index, at) {
    const cycle = (rows) => {
      const colours = [...rows[index].tiles];
      colours[at] = NEXT_COLOUR[colours[at]] ?? "B";
      rows[index].tiles = colours.join("");
    };
    change(cycle, { replace: true });
  }

  function drawRows(rows, board) {
    const draw = (row, index) =>
      h(
        ".board-row",
        {},
        h("span.left", {}, board && [number(row.remaining), h("br"), "left"]),
        tappableTiles(row.guess, row.tiles, index + 1, (at) => tap(index, at)),
        button("quiet", "Edit", () => edit(index + 1, row.guess), {
          "aria-label": `Edit row ${index + 1}`,
          "data-key": `edit ${index}`,
        }),
      );
    entry.draw(() => rows.map(draw), board, !board?.solved || editing !== null);
  }

  function edit(row, word) {
    editing = row;
    entry.set(word);
    entry.setAction(`Change row ${row}`);
    drawRows(rowsIn(current()));
    const leave = (then) => () => {
      entry.set("");
      then();
      entry.input.focus();
    };
    fill(
      tools,
      button("quiet", `Remove row ${row}`, leave(() => change((rows) => rows.splice(row - 1, 1)))),
      button("quiet", "Cancel", leave(() => go({}, { replace: true }))),
    );
    entry.input.focus();
    entry.input.select();
  }

  function drawTools(state, rows) {
    fill(
      tools,
      checkbox("Hide spoilers", Boolean(state.hints), (on) => go({ hints: on && "1" }, { replace: true })),
      rows.length > 0 &&
        h(".line", {}, button("quiet", "Undo", () => change((all) => all.pop())), button("quiet", "Clear", () => go({ rows: "" }))),
    );
  }

  async function advise(state, position, signal, shown) {
    const request = { ...position, strategy: state.strategy || "best", top: 8, candidates: shown.candidates };
    const advice = await call("suggest", request, signal);
    const draw = () => fill(panel, adviceCards(advice, position, shown.revealed, actions, signal), footnote);
    const actions = {
      play: entry.enter,
      more: () => advise(state, position, signal, { ...shown, candidates: Math.min(shown.candidates * 8, 20000) }),
      reveal() {
        shown.revealed += 1;
        draw();
      },
      correct: (fix) =>
        change((rows) => {
          for (const [row, tiles] of [[fix.row, fix.tiles], ...fix.also]) rows[row - 1].tiles = tiles;
        }),
    };
    draw();
    const best = shown.revealed === EVERYTHING && advice.suggestions[0];
    announce(`${counted(advice.remaining, "word")} left.${best ? ` Best guess: ${best.word}.` : ""}`);
  }

  function celebrate(state, rows) {
    const review = link({ view: "review", ...shared(state), guesses: rows.map((row) => row.guess).join(",") });
    const heading = `Solved in ${rows.length}`;
    fill(panel, h("section.card", {}, h("h2", {}, heading), h("p", {}, h("a", { href: review }, "Review this game"))));
    announce(heading);
  }

  async function show(state, signal) {
    editing = null;
    entry.setAction("Add");
    drawRows(rowsIn(state));
    drawTools(state, rowsIn(state));
    panel.setAttribute("aria-busy", "true");
    try {
      const board = await call("board", { ...setup(state), rows: listOf(state.rows) }, signal);
      const rows = written(board.rows);
      if (rows !== (state.rows ?? "")) return go({ rows }, { replace: true });
      caption.textContent = rows ? "Tap a tile to change its colour." : board.title;
      footnote.textContent = board.notices.join(" ");
      drawRows(board.rows, board);
      if (board.solved && board.rows.at(-1).remaining) celebrate(state, board.rows);
      else {
        const shown = { revealed: state.hints ? NOTHING : EVERYTHING, candidates: CANDIDATES };
        await advise(state, { ...setup(state), rows: listOf(rows) }, signal, shown);
      }
    } catch (error) {
      fill(panel, h("section.card", {}, problem(error)));
    }
    panel.removeAttribute("aria-busy");
  }

  return { element: h(".columns.solving", {}, left, panel), input: entry.input, show };
}
