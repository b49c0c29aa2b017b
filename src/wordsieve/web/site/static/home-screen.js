// On iOS, a page on the home screen has storage of its own. This says so, and carries the journal and
// the past answers over through the clipboard.

import { call } from "../core/api.js";
import { button, h, refresh, showOutcome } from "../core/dom.js";
import { countOf } from "../core/format.js";
import { load, store } from "../core/storage.js";
import { ME, importGames, listGames } from "../journal/changes.js";
import { showStatus } from "./status.js";

// Only Safari has this: true on the home screen, and false in a tab.
const isInstalled = /** @type {any} */ (navigator).standalone;
const FORMAT = "wordsieve-move";
const TOLD = "told of the home screen";

const outcome = h("div", { role: "status" });

async function exportBoth() {
  const { total } = await listGames();
  const journal = total ? (await call("journal-export", { format: "json" })).text : "";
  const history = await call("history-export", {});
  const parcel = { format: FORMAT, version: 1, journal };
  return JSON.stringify({ ...parcel, history: history.days ? history.text : "" });
}

async function copy() {
  // Safari lets only the tap itself write, so the clipboard is given a promise.
  const blob = exportBoth().then((text) => new Blob([text], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  return "Copied. Now open Journal from the Home Screen, and tap Paste journal.";
}

async function paste() {
  const text = await navigator.clipboard.readText();
  if (!text.startsWith(`{"format":"${FORMAT}"`)) {
    throw new Error("No journal has been copied. In Safari, open Journal and tap Copy journal.");
  }
  const { journal, history } = JSON.parse(text);
  const { added = 0, already_known = 0 } =
    journal && (await importGames({ text: journal, player: ME }));
  refresh();
  if (history) await call("history-import", { name: "past answers", base64: btoa(history) });
  return `Added ${countOf(added, "game")}; ${already_known} already here.`;
}

function action(label, work) {
  const refused = new Error("The clipboard is not available. Use Export and Import instead.");
  const tell = async () => {
    if (!navigator.clipboard) throw refused;
    const said = await work().catch((error) => {
      throw error instanceof DOMException ? refused : error;
    });
    return h("p", said);
  };
  return button("", label, () => showOutcome(outcome, tell));
}

const { title, text, move, tip } = isInstalled
  ? {
      title: "Bring your journal from Safari",
      text:
        "The Home Screen app and Safari keep separate journals. In Safari, open Journal and tap " +
        "Copy journal. Then come back here.",
      move: action("Paste journal", paste),
      tip: "Games saved in Safari are not here yet.",
    }
  : {
      title: "Keep your journal on the Home Screen",
      text:
        "Safari may clear this journal after a week without a visit. Share, then Add to Home " +
        "Screen, prevents that, but the app starts with an empty journal. Copy this one to it.",
      move: action("Copy journal", copy),
      tip: "Safari may clear saved games after a week away.",
    };

/** Points to the card, once. */
function mention() {
  if (load(TOLD)) return;
  showStatus(tip, "What to do", () => {
    location.hash = "journal";
    card.open = true;
  });
  store(TOLD, "yes");
}

const card = h("details.card", h("summary", title), h("p", text), move, outcome);
if (isInstalled !== undefined) {
  document.querySelector("main")?.before(h("aside.home-screen", { "aria-label": title }, card));
  addEventListener(isInstalled ? "wordsieve-ready" : "wordsieve-saved", mention);
}
