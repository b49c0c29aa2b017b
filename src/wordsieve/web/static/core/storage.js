// The browser's storage. Where it is switched off or full, nothing outlasts the page.

export function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function store(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    // The address still holds the game.
  }
}
