// Building elements. Text always becomes a text node, never markup.

import { inPalette } from "./format.js";

const DOUBLE_CLICK_MS = 450;
const DOUBLE_CLICK_PIXELS = 12;

/**
 * An element, from a tag such as "p.soft", perhaps an object of properties, and its children.
 * `on…` properties are listeners, and `css` sets styles, which the CSP allows. Children may be
 * nested lists, and false ones are left out.
 * @param {string} tag
 * @returns {any}
 */
export function h(tag, ...children) {
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (value === undefined || value === null || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key !== "css") element.setAttribute(key, value === true ? "" : value);
    else for (const [style, text] of Object.entries(value)) element.style.setProperty(style, text);
  }
  element.append(...flatten(children));
  return element;
}

function flatten(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** Replace an element's children. The focus stays with the same data-key, or else in the element. */
export function fill(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  const key = hadFocus && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...flatten(children));
  if (!hadFocus) return;
  element.tabIndex = -1;
  const same = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (same || element).focus({ preventScroll: true });
}

/** `kind` is "", "primary" or "quiet", with any more classes after dots. */
export function button(kind, label, onclick, properties = {}) {
  const own = { type: "button", "data-key": String(label), onclick };
  return h(`button.${kind}`, { ...own, ...properties }, label);
}

/** A button that opens and closes something. `onToggle` is told whether that is open. */
export function toggleButton(kind, label, onToggle, properties = {}) {
  const toggle = () => {
    element.ariaExpanded = String(element.ariaExpanded !== "true");
    onToggle?.(element.ariaExpanded === "true");
  };
  const element = button(kind, label, toggle, { "aria-expanded": "false", ...properties });
  return element;
}

/** A part of the page that a screen reader lists by its label. */
export const region = (tag, label) => h(tag, { role: "region", "aria-label": label });

export const card = (...children) => h("section.card", children);

/** A box for words of the game, which a phone must not correct. */
export function wordBox(properties = {}) {
  const plain = {
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "none",
    spellcheck: "false",
  };
  return h("input", { ...plain, dir: "auto", ...properties });
}

/** A function that fills some named boxes, but leaves what is half typed until the texts change. */
export function boxFiller(boxes) {
  let last = "";
  return (state) => {
    const texts = Object.keys(boxes).map((name) => state[name] ?? "");
    if (JSON.stringify(texts) === last) return;
    last = JSON.stringify(texts);
    Object.values(boxes).forEach((box, at) => (box.value = texts[at]));
  };
}

/** A list of small things that wraps. Those that are false are left out. */
export function chips(items) {
  const listed = flatten(items).map((item) => h("li", item));
  return h("ul.chips.line.close", listed);
}

/** A form that the page sends itself. `kind` is its classes, between dots. */
export function form(kind, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form.${kind}`, { onsubmit }, children);
}

/** The options of a list, from pairs of a value and its text. */
export const options = (pairs, chosen = "") =>
  pairs.map(([value, text]) => h("option", { value, selected: value === chosen }, text));

/** Content that is folded away under a label. */
export const fold = (label, ...children) => h("details", h("summary.soft", label), children);

/** A line with a heading on its left, and anything else on its right. */
export const titleLine = (tag, title, ...others) => h(".line.spread", h(tag, title), others);

/** A table under some headings. Each row is a list of what its cells hold. */
export function table(headings, rows) {
  const heading = (text) => h("th", { scope: "col" }, text);
  const cell = (content) => h("td", content);
  const body = rows.map((cells) => h("tr", cells.map(cell)));
  return h("table", h("tr", headings.map(heading)), body);
}

export const field = (label, control) => h("label.field", h("span.soft", label), control);

export function checkbox(label, checked, change, properties = {}) {
  const onchange = (event) => change(event.target.checked);
  const box = h("input", { type: "checkbox", checked, "data-key": label, onchange });
  return h("label.check.line.unbroken", properties, box, label);
}

export const notice = (text) => h("p.notice", inPalette(text));

/** A failure's message, with a button to try again and any other ways out. */
export function problem(error, retry, ...waysOut) {
  const buttons = flatten([retry && button("", "Try again", retry), waysOut]);
  return h(
    ".problem.line.spread",
    h("p.error.topic", { role: "alert" }, inPalette(error.message)),
    buttons.length > 0 && h(".line", buttons),
  );
}

/** Fill an element with what some work gives, or with why it failed. */
export async function showOutcome(element, work) {
  fill(element, h("p.soft", "One moment…"));
  try {
    fill(element, await work());
  } catch (error) {
    fill(element, problem(error));
  }
}

/** Scroll no further than it takes to show an element, or its top if it is too tall. */
export function reveal(element) {
  const isTall = element.offsetHeight > innerHeight;
  const isBelow = element.getBoundingClientRect().top > innerHeight / 2;
  element.scrollIntoView({ block: isTall && isBelow ? "start" : "nearest" });
}

/** Have the view ask its questions again, since what is stored has changed their answers. */
export const refresh = () => dispatchEvent(new Event("wordsieve-refresh"));

/** Tell a screen reader. */
export function announce(text) {
  fill(document.getElementById("announcer"), inPalette(text));
}

/** Keep the second half of a double click from a button that has replaced the one first hit. */
export function guardDoubleClicks() {
  let last = { key: "", time: -Infinity, x: 0, y: 0, isTyping: false };
  const onclick = (event) => {
    const control = event.target.closest("button, a, label");
    if (!control || !event.detail) return;
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const key = `${control.dataset.key} ${control.textContent}`;
    const isDouble =
      time - last.time < DOUBLE_CLICK_MS &&
      Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK_PIXELS;
    const isTyping = control.matches(".key, .tile");
    if (isDouble && key !== last.key && !(isTyping && last.isTyping)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { key, time, x, y, isTyping };
  };
  addEventListener("click", onclick, { capture: true });
}
