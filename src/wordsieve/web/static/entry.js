// The board with its word box and keyboard, which Solve and Play share.

import { button, fill, h } from "./dom.js";
import { blankTiles, colourName, learnCapitals, lettersOf } from "./tiles.js";

/** `submit` gets the typed text. If it throws, the message is shown and the text is given back. */
export function createEntry(action, submit) {
  let shape = { length: 5, max_guesses: 6, keyboard: [] };
  let played = 0;
  let isOpen = true;
  let isMirrored = true;
  let sending = Promise.resolve();
  let refusals = 0;

  const rows = h(".board");
  const blanks = h(".board", { onclick: () => input.focus() });
  const error = h("p.error", { role: "alert" });
  // The word box serves a real keyboard, so these keys never take the focus.
  const keys = h(".keyboard", { role: "group", "aria-label": "Keyboard", onmousedown: (event) => event.preventDefault() });
  const send = h("button.primary", {}, action);
  const input = h("input", {
    "aria-label": "Your guess",
    placeholder: "Type a word",
    dir: "auto",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    enterkeyhint: "enter",
    oninput: drawBlanks,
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

  /** Send a word. Words go one at a time, and a refusal drops those that were typed behind it. */
  function enter(text) {
    const refusalsBefore = refusals;
    error.textContent = "";
    set("");
    sending = sending
      .then(() => refusals === refusalsBefore && submit(text))
      .catch((refusal) => {
        refusals += 1;
        if (!input.value) set(text);
        error.textContent = refusal.message;
      });
  }

  function set(text) {
    input.value = text;
    drawBlanks();
  }

  function drawBlanks() {
    const count = Math.max(shape.max_guesses - played, isOpen ? 1 : 0);
    const blank = (_, at) => {
      const isNext = at === 0 && isOpen && isMirrored;
      return h(`.board-row.${isNext ? "" : "spare"}`, {}, h("span"), blankTiles(shape.length, isNext ? input.value : ""));
    };
    fill(blanks, Array.from({ length: count }, blank));
  }

  function drawKeys() {
    const key = (kind, label, press, name) => button(`key.${kind}`, label, press, { tabindex: -1, "aria-label": name });
    const lines = shape.keyboard.map((line) =>
      line.map(({ letter, label, tile }) =>
        key(tile ?? "", label, () => set(input.value + letter), tile ? `${letter}, ${colourName(tile)}` : letter),
      ),
    );
    const erase = () => set(lettersOf(input.value).slice(0, -1).join(""));
    if (lines.at(-1)?.length > 8) lines.push([]);
    lines.at(-1)?.unshift(key("wide", "Enter", () => form.requestSubmit()));
    lines.at(-1)?.push(key("wide", "⌫", erase, "Delete"));
    fill(keys, lines.map((line) => h("", {}, line)));
  }

  return {
    board: h(".board", { role: "group", "aria-label": "Board" }, rows, blanks),
    controls: [form, error, keys],
    input,
    enter,

    /** Empty the box, and make it serve another purpose, or with no arguments its own again. */
    borrow(label = action, placeholder = "Type a word") {
      send.textContent = label;
      input.placeholder = placeholder;
      isMirrored = label === action;
      error.textContent = "";
      set("");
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
      drawBlanks();
      drawKeys();
    },
  };
}
