// How a request reaches Python when the page runs alone: through a worker, one at a time.

import { showFailure, showProgress, showReady } from "./status.js";
import { keepOffline } from "./updates.js";

/** @type {{route: string, body: any, signal?: AbortSignal, resolve: Function, reject: Function}[]} */
const waiting = [];
/** @type {(typeof waiting)[0] | undefined} */
let running;
/** @type {Worker | null} */
let worker = null;
let isReady = false;

function start() {
  if (worker) return;
  showProgress(0);
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => broken(event.message ?? "Its files did not load.");
  worker.onmessage = ({ data }) => {
    if ("broken" in data) broken(data.broken);
    else if ("received" in data) isReady || showProgress(data.received / data.total);
    else if ("ready" in data) ready(data.failure);
    else answered(data);
  };
}

function ready(failure) {
  isReady = true;
  showReady(failure);
  next();
  keepOffline();
}

/** Requests that the page has given up on while they waited are never run. */
function next() {
  while (isReady && !running && waiting.length) {
    running = waiting.shift();
    if (running?.signal?.aborted) {
      running.reject(running.signal.reason);
      running = undefined;
    } else
      worker?.postMessage({ route: running?.route, body: JSON.stringify(running?.body ?? {}) });
  }
}

function answered({ reply, changed }) {
  // Asks the browser not to clear what the player has just saved.
  if (changed) navigator.storage?.persist?.().catch(() => {});
  running?.resolve(JSON.parse(reply));
  running = undefined;
  next();
}

/** The next request starts another worker. Those that have not run wait for it. */
function broken(reason) {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = null;
  isReady = false;
  running?.reject(new Error("The engine stopped before it could answer."));
  running = undefined;
  showFailure(reason, start);
}

/**
 * A route's status and JSON, as the server would give them.
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<{status: number, value: any}>}
 */
export function send(route, body, signal) {
  return new Promise((resolve, reject) => {
    waiting.push({ route, body, signal, resolve, reject });
    start();
    next();
  });
}

start();
