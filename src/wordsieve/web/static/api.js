// Calls to the server, which holds all of the game's rules.

/** A route's reply. Once `signal` is aborted it never settles, so a stale reply is never drawn. */
export async function call(route, body, signal) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let reply, value;
  try {
    reply = await fetch(`api/${route}`, { ...request, signal });
    value = await reply.json();
  } catch {
    value = { error: "The wordsieve server is not answering. Is it still running?" };
  }
  if (signal?.aborted) return new Promise(() => {});
  if (!reply?.ok || value.error) throw new Error(value.error);
  return value;
}
