// Every request of the page. Python holds all of the game's rules.

import { send } from "../transport.js";
import { today } from "./format.js";

/** The request itself is at fault, and not the connection or the server. */
export class Refusal extends Error {}

const REFUSED = 400;
const OUT_OF_BOUNDS = [413, 422];

/**
 * A route's reply. It rejects with a message for the player, and always once `signal` is aborted.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function call(route, body, signal) {
  signal?.throwIfAborted();
  const { status, value } = await send(
    route,
    body && { today: today(), ...body, page: true },
    signal,
  );
  signal?.throwIfAborted();
  if (status < REFUSED && value) return value;
  if (OUT_OF_BOUNDS.includes(status)) {
    throw new Refusal("Something here is too long, or is a setting that the page does not have.");
  }
  const message = value?.error ?? "Something went wrong, through no fault of yours.";
  throw status === REFUSED ? new Refusal(message) : new Error(message);
}
