// The journal's ways in and out: importing chats and journals, and exporting.

import { call } from "./core/api.js";
import { button, card, field, fill, h, notice, problem } from "./core/dom.js";
import { counted, number } from "./core/format.js";
import { ownName, setOwnName } from "./journal-save.js";
import { download, upload } from "./parts/files.js";

const MOST_MEGABYTES = 40;

/** `onchange` runs after each import that succeeds. */
export function importCard(onchange) {
  const outcome = h(".stack", { role: "status" });
  const text = h("textarea", { rows: 4, required: true, placeholder: "Wordle 1,234 4/6" });
  const picker = h("input", { type: "file", multiple: true, accept: ".txt,.json,.csv,.zip" });
  const name = h("input", { value: ownName(), placeholder: "me", maxlength: 100 });
  const send = async (control, request) => {
    fill(outcome, h("p.soft", {}, "Importing…"));
    try {
      const reply = await call("journal-import", { ...(await request()), player: ownName() });
      fill(outcome, h("p", {}, summary(reply)), reply.notices.map(notice));
      control.value = "";
      onchange();
    } catch (error) {
      fill(outcome, problem(error));
    }
  };
  const onsubmit = (event) => {
    event.preventDefault();
    send(text, () => ({ text: text.value }));
  };
  picker.addEventListener("change", () => {
    const files = [...picker.files];
    picker.value = ""; // so that the same file can be chosen again
    if (files.length) send(picker, async () => ({ files: await uploads(files) }));
  });
  name.addEventListener("input", () => setOwnName(name.value));
  return h(
    "form.card",
    { onsubmit },
    h("h2", {}, "Import"),
    h("p.soft", {}, "From WhatsApp, Telegram, Slack or Discord. Only names and scores are kept."),
    field("An exported chat or journal", picker),
    field("Or paste a chat, or your own games", text),
    h("button.primary", {}, "Import"),
    outcome,
    field("Your name, as the chat has it", name),
  );
}

function summary({ added, already_known, skipped }) {
  const others = `${number(already_known)} already known, ${number(skipped)} skipped`;
  return `Added ${counted(added, "game")}; ${others}.`;
}

function uploads(files) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MOST_MEGABYTES * 1e6) {
    throw new Error(`That is over ${MOST_MEGABYTES} MB. Export the chat without its media.`);
  }
  return Promise.all(files.map(upload));
}

export function exportCard() {
  const failure = h("");
  const save = async (format) => {
    try {
      const { text } = await call("journal-export", { format });
      download(`wordsieve-journal.${format}`, text);
      fill(failure);
    } catch (error) {
      fill(failure, problem(error));
    }
  };
  const buttons = ["json", "csv"].map((format) =>
    button("", `Export ${format.toUpperCase()}`, () => save(format)),
  );
  return card(
    h("h2", {}, "Export"),
    h("p.soft", {}, "Either file holds every game, and can be imported here or by the command."),
    h(".line", {}, buttons, failure),
  );
}
