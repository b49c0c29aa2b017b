// The journal's ways in and out: importing chats and journals, and exporting.

import { call } from "./core/api.js";
import { button, card, field, fill, h, notice, problem, reveal } from "./core/dom.js";
import { countOf, number } from "./core/format.js";
import { download, upload } from "./parts/files.js";

const MOST_MEGABYTES = 40;
const APPS = "WhatsApp, Discord, Telegram, Slack, iMessage, Messenger, Signal and more";

/**
 * @param {import("./journal-names.js").OwnName} own
 * @param {() => Promise<void>} onchange Runs after each import or merge that succeeds.
 */
export function importCard(own, onchange) {
  const outcome = h(".stack", { role: "status" });
  const text = h("textarea", { rows: 4, required: true, placeholder: "Wordle 1,234 4/6" });
  const accept = ".txt,.md,.json,.jsonl,.csv,.zip";
  const picker = h("input", { type: "file", multiple: true, accept });
  const merger = ({ old, new: name }) => {
    const merge = async ({ target }) => {
      try {
        await own.rename(old, name);
        target.replaceWith(h("p", {}, `${old} is now ${name}.`));
        onchange();
      } catch (error) {
        target.after(problem(error));
      }
    };
    return button("", `Merge ${old} into ${name}`, merge);
  };
  const send = async (control, request) => {
    fill(outcome, h("p.soft", {}, "Importing…"));
    try {
      const reply = await call("journal-import", { ...(await request()), own: own.given });
      const { added, already_known, skipped, notices, alike, senders } = reply;
      const others = `${number(already_known)} already known, ${number(skipped)} skipped`;
      const summary = h("p", {}, `Added ${countOf(added, "game")}; ${others}.`);
      const question = own.question(senders, reply.own);
      fill(outcome, summary, notices.map(notice), alike.map(merger), question);
      control.value = "";
      await onchange();
      // On a phone, the new league has come in above.
      if (question || notices.length) reveal(outcome);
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
  return h(
    "form.card",
    { onsubmit },
    h("h2", {}, "Import"),
    h("p.soft", {}, `From ${APPS}. Only names and scores are kept.`),
    field("An exported chat or journal", picker),
    field("Or paste a chat, or your own games", text),
    h("button.primary", {}, "Import"),
    outcome,
  );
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
    fill(failure);
    download(`wordsieve-journal.${format}`, (await call("journal-export", { format })).text);
  };
  const fail = (error) => fill(failure, problem(error));
  const buttons = ["json", "csv"].map((format) =>
    button("", `Export ${format.toUpperCase()}`, () => save(format).catch(fail)),
  );
  return card(
    h("h2", {}, "Export"),
    h("p.soft", {}, "Either file holds every game, and can be imported here or by the command."),
    h(".line", {}, buttons, failure),
  );
}
