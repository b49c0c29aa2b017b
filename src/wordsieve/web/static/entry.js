// The board with its word box and keyboard, which Solve and Play share.

import { button, fill, h } from "./dom.js";
import { blankTiles, colourName, learnCapitals, lettersOf } from "./tiles.js";

/** `submit` gets the typed text. If it throws, the message is shown and the text is kept. */
export function createEntry(action, submit) {
  let shape = { length: 5, max_guesses: 6, keyboard: [] };
  let played = 0;
  let isOpen = true;
  let sending = Promise.resolve();

  const rows = h(".board");
  const blanks = h(".board");
  const error = h("p.error", { role: "alert" });
  const keys = h(".keyboard", { role: "group", "aria-label": "Keyboard" });
  const send = h("button.primary", {}, action);
  const input = h("input", {
    "aria-label": "Your guess",
    placeholder: "Type a word",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    enterkeyhint: "enter",
    oninput: typed,
    // A text box would join pasted lines, and rows with them.
    onpaste(event) {
      const text = event.clipboardData.getData("text");
      if (!text.includes("\n")) return;
      event.preventDefault();
      set(input.value + text.replace(/\s+/g, " "));
    },
  });
  const form = h("form.entry", { onsubmit }, input, send);

  function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (text) enter(text);
  }

  /** Send a word. Words go one at a time, so that fast typing loses none. */
  function enter(text) {
    set("");
    sending = sending.then(() => submit(text)).catch((refusal) => {
      if (!input.value) set(text);
      error.textContent = refusal.message;
    });
  }

  function set(text) {
    input.value = text;
    typed();
  }

  function typed() {
    error.textContent = "";
    const count = isOpen ? Math.max(shape.max_guesses - played, 1) : shape.max_guesses - played;
    const unplayed = Array.from({ length: Math.max(count, 0) }, (_, at) =>
      h(`.board-row.${at || !isOpen ? "spare" : ""}`, {}, h("span"), blankTiles(shape.length, at ? "" : input.value)),
    );
    fill(blanks, unplayed);
  }

  function drawKeys() {
    // The word box serves a real keyboard, so these stay out of the tab order.
    const key = (kind, label, press, name) =>
      button(`key.${kind}`, label, press, { tabindex: -1, "aria-label": name });
    const lines = shape.keyboard.map((line) =>
      line.map(({ letter, label, tile }) =>
        key(tile ?? "", label, () => set(input.value + letter), tile ? `${letter}, ${colourName(tile)}` : letter),
      ),
    );
    const erase = () => set(lettersOf(input.value).slice(0, -1).join(""));
    lines.at(-1)?.unshift(key("wide", "Enter", () => form.requestSubmit()));
    lines.at(-1)?.push(key("wide", "⌫", erase, "Delete"));
    fill(keys, lines.map((line) => h("", {}, line)));
  }

  return {
    board: h(".board", { role: "group", "aria-label": "Board" }, rows, blanks),
    controls: [form, error, keys],
    input,
    enter,
    set,

    setAction(label) {
      send.textContent = label;
    },

    /** Draw the played rows, and with the server's `board` the keyboard too. */
    draw(drawRows, board, open = true) {
      if (board) learnCapitals((shape = board).keyboard);
      const elements = drawRows();
      played = elements.length;
      isOpen = open;
      rows.hidden = !played;
      form.hidden = keys.hidden = !open;
      fill(rows, elements);
      const message = error.textContent;
      typed();
      error.textContent = message;
      drawKeys();
    },
  };
}
