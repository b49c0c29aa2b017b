// The browser's storage. Where it is switched off or full, nothing outlasts the page.

/** @param {"localStorage" | "sessionStorage"} area The second lasts only as long as the tab. */
export function load(key, area = "localStorage") {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} area */
export function store(key, text, area = "localStorage") {
  try {
    window[area].setItem(key, text);
  } catch {
    // The address still holds the game.
  }
}
