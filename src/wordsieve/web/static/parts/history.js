// Importing and exporting the past answers that sharpen the advice.

import { Refusal, call } from "../core/api.js";
import { button, fill, h, notice, problem } from "../core/dom.js";
import { counted, number } from "../core/format.js";
import { download, upload } from "./files.js";

const MOST_MEGABYTES = 2;

/** @param {import("../core/view.js").View} view */
export function historyControl(view) {
  const outcome = h(".stack", { role: "status" });
  const picker = h("input", { type: "file", hidden: true, "aria-label": "File of past answers" });

  async function importFile(file, replace = false) {
    const overrule = button("", "Use the file's answers", () => importFile(file, true));
    if (file.size > MOST_MEGABYTES * 1e6) {
      return fill(outcome, problem(new Error(`That file is over ${MOST_MEGABYTES} MB.`)));
    }
    fill(outcome, h("p.soft", {}, "Importing…"));
    try {
      const reply = await call("history-import", { ...(await upload(file)), replace });
      const isDisputed = !replace && reply.conflicts.length > 0;
      const said = h("p", {}, summary(reply, replace));
      fill(outcome, said, reply.notices.map(notice), isDisputed && overrule);
      dispatchEvent(new Event("wordsieve-refresh"));
    } catch (error) {
      const isDisputed = error instanceof Refusal && error.message.includes("contradicts");
      fill(outcome, problem(error, null, isDisputed && overrule));
    }
  }

  async function exportFile() {
    try {
      const { days, text } = await call("history-export", {});
      if (days) download("wordsieve-history.csv", text);
      const said = days ? `Exported ${counted(days, "day")}.` : "No past answers are stored.";
      fill(outcome, h("p", {}, said));
    } catch (error) {
      fill(outcome, problem(error));
    }
  }

  picker.addEventListener("change", () => {
    const [file] = picker.files;
    picker.value = ""; // so that the same file can be chosen again
    if (file) importFile(file);
  });
  const buttons = [button("", "Import", () => picker.click()), button("", "Export", exportFile)];
  const element = h(
    ".field",
    { role: "group", "aria-label": "Past answers", css: { "grid-column": "1 / -1" } },
    h("span", {}, "Past answers"),
    h(".line", {}, buttons, picker),
    outcome,
  );
  const sync = () => (element.hidden = view.words !== "nyt" || !view.has("history-import"));
  return { element, sync };
}

function summary({ added, already_known, conflicts }, replaced) {
  const tally = `Added ${counted(added, "day")}; ${number(already_known)} already known.`;
  const outcome = replaced ? "Replaced" : "The file differs from";
  return conflicts.length
    ? `${tally} ${outcome} ${counted(conflicts.length, "stored day")}.`
    : tally;
}
