// Solve: type a word, tap its tiles, and the advice follows.

import { current, go, link, listOf, setup, shared } from "./address.js";
import { EVERYTHING, NOTHING, adviceCards } from "./advice.js";
import { call } from "./api.js";
import { announce, button, checkbox, counted, fill, h, number, problem } from "./dom.js";
import { createEntry } from "./entry.js";
import { shout, tappableTiles } from "./tiles.js";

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
  let editing = null; // the number of the row whose word is being changed
  let board = null; // the server's view of the rows, once it has come
  const entry = createEntry("Add", add);
  const caption = h("p.soft.centred");
  const glance = h("p.glance.centred", { "aria-hidden": "true" });
  const tools = h(".line.spread");
  const panel = h(".stack.advice", { role: "region", "aria-label": "Advice" });
  const footnote = h("p.soft");
  const onkeydown = (event) => event.key === "Escape" && editing && go({}, { replace: true });
  const left = h(".stack.playing", { onkeydown }, caption, entry.board, glance, entry.controls, tools);

  async function add(typed) {
    const [state, row] = [current(), editing];
    const { rows } = await call("board", { ...setup(state), rows: listOf(state.rows), typed, row }).finally(() =>
      panel.removeAttribute("aria-busy"),
    );
    go({ rows: written(rows) });
    // Its tiles are the next thing to set, unless the next word is already being typed.
    if (!entry.input.value) left.querySelector(`[data-key="tile ${row ?? rows.length} 0"]`)?.focus();
  }

  function play(word) {
    if (panel.hasAttribute("aria-busy")) return; // a double click, or advice that is out of date
    panel.setAttribute("aria-busy", "true");
    stopEditing();
    entry.enter(word);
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

  function drawRows() {
    const draw = (row, index) =>
      h(
        `.board-row.${editing === index + 1 ? "editing" : ""}`,
        {},
        h("span.left", {}, board && [number(row.remaining), h("br"), "left"]),
        tappableTiles(row.guess, row.tiles, index + 1, (at) => tap(index, at)),
        button("quiet", "Edit", () => startEditing(index + 1), {
          "aria-label": `Edit row ${index + 1}`,
          "data-key": `edit ${index}`,
        }),
      );
    const rows = board?.rows ?? rowsIn(current());
    entry.draw(() => rows.map(draw), board, !board?.solved || editing !== null);
  }

  function startEditing(row) {
    editing = row;
    entry.borrow("Change", `A new word for row ${row}`);
    drawRows();
    fill(
      tools,
      button("quiet", `Remove row ${row}`, () => change((rows) => rows.splice(row - 1, 1))),
      button("quiet", "Cancel", () => go({}, { replace: true })),
    );
    entry.input.focus();
  }

  function stopEditing() {
    if (editing) entry.borrow();
    editing = null;
  }

  function drawTools(state) {
    const last = rowsIn(state).at(-1);
    const win = (rows) => (rows.at(-1).tiles = "G".repeat(last.tiles.length));
    fill(
      tools,
      checkbox("Hide spoilers", Boolean(state.hints), (on) => go({ hints: on && "1" }, { replace: true })),
      last &&
        h(
          ".line.tight",
          {},
          /[^G]/.test(last.tiles) && button("quiet", "Won", () => change(win), { title: "Make the last row all green" }),
          button("quiet", "Undo", () => change((rows) => rows.pop())),
          button("quiet", "Clear", () => go({ rows: "" })),
        ),
    );
  }

  async function advise(state, signal, shown) {
    const position = { ...setup(state), rows: listOf(state.rows) };
    const request = { ...position, strategy: state.strategy || "best", top: 8, candidates: shown.candidates };
    const advice = await call("suggest", request, signal);
    const draw = () => fill(panel, adviceCards(advice, position, shown.revealed, actions, signal), footnote);
    const actions = {
      play,
      more: (candidates) => advise(state, signal, { ...shown, candidates }),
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
    const count = advice.remaining ? `${counted(advice.remaining, "word")} left.` : "No word fits.";
    fill(glance, count, best && [" Try ", h("strong", {}, shout(best.word)), "."]);
    announce(best ? `${count} Best guess: ${best.word}.` : count);
  }

  function celebrate(state) {
    const review = link({ view: "review", ...shared(state), guesses: board.rows.map((row) => row.guess).join(",") });
    const heading = `Solved in ${board.rows.length}`;
    fill(panel, h("section.card", {}, h("h2", {}, heading), h("p", {}, h("a", { href: review }, "Review this game"))));
    fill(glance);
    announce(heading);
  }

  async function show(state, signal) {
    stopEditing();
    board = null;
    drawRows();
    drawTools(state);
    panel.setAttribute("aria-busy", "true");
    try {
      board = await call("board", { ...setup(state), rows: listOf(state.rows) }, signal);
      if (written(board.rows) !== (state.rows ?? "")) return go({ rows: written(board.rows) }, { replace: true });
      fill(caption, board.title, state.strategy && `, ${state.strategy}`, state.rows && [h("br"), "Tap a tile to change its colour."]);
      footnote.textContent = board.notices.join(" ");
      drawRows();
      if (board.solved && board.rows.at(-1).remaining) celebrate(state);
      else await advise(state, signal, { revealed: state.hints ? NOTHING : EVERYTHING, candidates: CANDIDATES });
    } catch (error) {
      fill(panel, h("section.card", {}, problem(error), h("p", {}, h("a", { href: "#solve" }, "Start afresh"))));
      fill(glance);
      // The keyboard is still needed, to mend the rows.
      const empty = board ?? (await call("board", setup(state), signal).catch(() => null));
      entry.draw(() => [], empty);
      drawRows();
    }
    panel.removeAttribute("aria-busy");
  }

  return { element: h(".columns.solving", {}, left, panel), input: entry.input, show };
}
