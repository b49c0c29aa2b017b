// Building elements. Text always becomes a text node, never markup.

/** An element. `on…` properties are listeners, and `css` sets styles, which the CSP allows. */
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (value === undefined || value === null || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "css") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** Replace an element's children. The focus stays with the same data-key, or else in the element. */
export function fill(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  const key = hadFocus && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (!hadFocus) return;
  element.tabIndex = -1;
  const same = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (same || element).focus({ preventScroll: true });
}

export function button(kind, label, onclick, properties = {}) {
  return h(`button.${kind}`, { type: "button", "data-key": String(label), onclick, ...properties }, label);
}

export function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

export function checkbox(label, checked, change, properties = {}) {
  const onchange = (event) => change(event.target.checked);
  const box = h("input", { type: "checkbox", checked, "data-key": label, onchange });
  return h("label.check", properties, box, label);
}

export function problem(error) {
  return h("p.error", { role: "alert" }, error.message);
}

/** Tell a screen reader. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

export const number = (value) => value.toLocaleString("en");

export const counted = (value, noun, plural = `${noun}s`) =>
  `${number(value)} ${value === 1 ? noun : plural}`;

export function percent(chance) {
  if (chance < 1e-12) return "–";
  if (chance > 1 - 1e-12) return "100%";
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}
