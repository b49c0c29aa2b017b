// A part of a view that shows the reply to one request: the latest.

import { call } from "./api.js";
import { button, fill, h, problem, reveal } from "./dom.js";

const SLOW_MS = 10_000;

/**
 * @typedef {object} PanelOptions
 * @property {string} [waiting] What it says until the reply comes.
 * @property {boolean} [reveals] Whether it scrolls into view.
 * @property {boolean} [patient] Whether a long wait is normal.
 * @property {() => void} [retry] What "Try again" does after a failure, if not ask the same.
 * @property {(error: Error) => any} [waysOut] Buttons to offer beside "Try again".
 */

/** @type {WeakMap<Element, Panel>} */
const panels = new WeakMap();

/** Abort the requests of every panel inside an element that is being left or redrawn. */
export function abandon(element) {
  for (const inner of element.querySelectorAll(".panel")) panels.get(inner)?.forget();
}

export class Panel {
  /** @type {{key: string, draw: Function, requests: AbortController, reply?: any} | null} */
  #job = null;
  #options;

  /**
   * @param {HTMLElement} element
   * @param {PanelOptions} options
   */
  constructor(element, options = {}) {
    this.element = element;
    this.#options = options;
    panels.set(element, this);
    element.classList.add("panel");
    element.addEventListener("click", (event) => this.#ignoreIfStale(event), { capture: true });
  }

  /** Ask a route, and fill the panel with what `draw` makes of the reply. */
  load(route, body, draw) {
    return this.run([route, body], (signal) => call(route, body, signal), draw);
  }

  /**
   * The same for any work, which `question` identifies. A new question aborts the last one, whose
   * reply stays dimmed meanwhile. The same question is not asked twice, but is drawn again.
   * @param {any} question
   * @param {(signal: AbortSignal) => Promise<any>} ask
   * @param {(reply: any) => any} draw
   */
  async run(question, ask, draw) {
    const key = JSON.stringify(question);
    if (this.#job?.key === key) {
      this.#job.draw = draw;
      if (this.#job.reply) this.#fill(draw(this.#job.reply));
      return;
    }
    this.forget();
    const job = (this.#job = { key, draw, requests: new AbortController(), reply: undefined });
    const retry = () => {
      this.forget();
      this.run(question, ask, job.draw);
    };
    const timer = this.#wait(job, retry);
    try {
      job.reply = await ask(job.requests.signal);
      if (job === this.#job) this.#settle(job.draw(job.reply), job);
    } catch (error) {
      if (job === this.#job) this.#fail(error, retry);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Show something that needs no request, or nothing. */
  set(...children) {
    this.forget();
    this.#settle(children, null);
  }

  /** Abort the request, so that its question is asked anew the next time. */
  forget() {
    abandon(this.element);
    this.#job?.requests.abort();
    this.#job = null;
  }

  #wait(job, retry) {
    const { waiting = "Thinking…", patient, reveals } = this.#options;
    const status = h(".waiting.line", waiting);
    this.element.querySelector(":scope > .waiting")?.remove();
    this.element.setAttribute("aria-busy", "true");
    this.element.append(status);
    if (reveals) reveal(this.element);
    const offerRetry = () => job === this.#job && status.append(button("", "Try again", retry));
    return patient ? undefined : setTimeout(offerRetry, SLOW_MS);
  }

  #fail(error, retry) {
    if (!error.message) return this.set(); // the transport has said what is wrong
    this.forget();
    const waysOut = this.#options.waysOut?.(error);
    if (this.#job) return; // the view has dealt with it, by asking something else
    this.#settle(problem(error, this.#options.retry ?? retry, waysOut), null);
  }

  #settle(children, job) {
    if (job !== this.#job) return; // drawing it has led to another question
    this.#fill(children);
    if (this.#options.reveals && this.element.firstChild) reveal(this.element);
  }

  #fill(children) {
    abandon(this.element);
    fill(this.element, children);
    this.element.removeAttribute("aria-busy");
  }

  #ignoreIfStale(event) {
    if (!this.element.hasAttribute("aria-busy") || event.target.closest(".waiting")) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
