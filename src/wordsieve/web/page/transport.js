// How a request reaches Python: over HTTP. The static site replaces this file.

/**
 * A route's status and JSON. It rejects, with a message for the player, if none comes.
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<{status: number, value: any}>}
 */
export async function send(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  const reply = await fetch(`api/${route}`, { ...request, signal }).catch(() => {
    throw new Error("The wordsieve server is not answering. Is it still running?");
  });
  return { status: reply.status, value: await reply.json().catch(() => null) };
}
