// Rows from a screenshot that is chosen, pasted, dropped or shared. The player confirms them.

import { Refusal, call } from "./core/api.js";
import {
  announce,
  button,
  fill,
  form,
  h,
  notice,
  problem,
  titleLine,
  wordBox,
} from "./core/dom.js";
import { countOf, lettersOf } from "./core/format.js";
import { Panel } from "./core/panel.js";
import { filePicker, takeShared } from "./parts/files.js";
import { decodePicture } from "./parts/pixels.js";
import { nextColour, tappableTiles } from "./parts/tiles.js";

/** @typedef {{guess: string, tiles: string}} Row */

/**
 * The button. While the view is shown, a picture may also be pasted or dropped.
 * @param {import("./core/view.js").View} view
 * @param {(rows: Row[]) => void} onRows
 */
export function screenshotControl(view, onRows) {
  const read = (file) => file && new Confirmation(view, onRows).open(file);
  const chooser = filePicker({ accept: "image/*", hidden: true }, ([file]) => read(file));
  addEventListener("paste", (event) => {
    const file = pictureIn(event.clipboardData);
    if (!view.isShown || !file) return;
    event.preventDefault();
    read(file);
  });
  onFileDrag(view, "dragover", () => {});
  onFileDrag(view, "drop", (data) => read(pictureIn(data) ?? data.files[0]));
  takeShared("shared-picture").then(read);
  const title = "Read the rows from a screenshot. You can also paste or drop one.";
  const choose = button("", "Screenshot", () => chooser.click(), { title });
  return h("span", {}, choose, chooser);
}

const pictureIn = (data) => [...(data?.files ?? [])].find(({ type }) => type.startsWith("image/"));

/** @param {"dragover" | "drop"} type */
function onFileDrag(view, type, act) {
  addEventListener(type, (event) => {
    if (!view.isShown || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    act(event.dataTransfer);
  });
}

/** A dialog that shows what was read, for the player to correct and accept. */
class Confirmation {
  #view;
  #onRows;
  #dialog;
  #panel = new Panel(h(".stack"), { waiting: "Reading…", patient: true });
  /** @type {Set<Row>} */
  #rows = new Set();

  constructor(view, onRows) {
    this.#view = view;
    this.#onRows = onRows;
    const cancel = button("quiet", "Cancel", () => this.#dialog.close());
    const onclose = () => {
      this.#panel.forget();
      this.#dialog.remove();
    };
    this.#dialog = h(
      "dialog.card.screenshot",
      { "aria-label": "Screenshot", onclose, onkeydown: (event) => event.stopPropagation() },
      titleLine("h2", "Your screenshot", cancel),
      this.#panel.element,
    );
  }

  async open(file) {
    for (const earlier of document.querySelectorAll("dialog")) earlier.close();
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    const draw = (reply) => (reply instanceof Refusal ? problem(reply) : this.#form(reply));
    await this.#panel.run("read", (signal) => this.#read(file, signal), draw);
    // A doubtful row takes the focus, so that Enter alone does not pass over it unseen.
    this.#dialog.querySelector(".doubtful, .primary")?.focus();
  }

  /** The rows and the picture, or else a refusal, which it would be no use to try again. */
  async #read(file, signal) {
    try {
      const { canvas, fields } = await decodePicture(file);
      return { canvas, ...(await call("read", { ...this.#view.setup, ...fields }, signal)) };
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  #form({ rows, canvas }) {
    const doubts = rows.filter((row) => row.doubt).length;
    announce(`Read ${countOf(rows.length, "row")}, ${doubts || "none"} in doubt.`);
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", "The picture that was read");
    return form(
      "stack",
      () => this.#accept(),
      h("p.soft", {}, "Tap a tile to recolour it, or retype a word."),
      rows.map((row, at) => this.#line(row, at + 1)),
      h("button.primary", {}, "Use these rows"),
      h("details", { open: doubts > 0 }, h("summary", {}, "The picture"), canvas),
    );
  }

  /** A row's tiles, its word in a box, and any doubt about it. */
  #line({ guess, tiles, doubt }, number) {
    const row = { guess, tiles };
    const holder = h("div");
    const draw = () => {
      const typed = lettersOf(row.guess);
      const shown = Array.from(tiles, (_, at) => typed[at] ?? " ").join("");
      fill(holder, tappableTiles(shown, row.tiles, number, tap));
    };
    const tap = (at) => {
      row.tiles = row.tiles.slice(0, at) + nextColour(row.tiles[at]) + row.tiles.slice(at + 1);
      draw();
    };
    const oninput = () => {
      row.guess = box.value.trim().toLocaleLowerCase(this.#view.state.language);
      const fits =
        !row.guess ||
        (/^[\p{L}\p{M}]+$/u.test(row.guess) && lettersOf(row.guess).length === tiles.length);
      box.setCustomValidity(fits ? "" : `Type ${tiles.length} letters, or none to drop the row.`);
      draw();
    };
    const box = wordBox({ value: guess, "aria-label": `Word ${number}`, oninput });
    this.#rows.add(row);
    draw();
    return h(
      `.read.${doubt ? "doubtful" : ""}`,
      { tabindex: -1 },
      holder,
      box,
      doubt && notice(`Check this row. ${doubt}`),
    );
  }

  #accept() {
    this.#dialog.close();
    const rows = [...this.#rows].filter((row) => row.guess);
    if (rows.length) this.#onRows(rows);
  }
}
