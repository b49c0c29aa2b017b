// Restores the theme and the palette. It is no module, since those run only after the first paint.

try {
  for (const name of ["theme", "colourBlind"]) {
    const value = localStorage.getItem(name);
    if (value) document.documentElement.dataset[name] = value;
  }
} catch {
  // Storage is switched off, so the system's look applies.
}
