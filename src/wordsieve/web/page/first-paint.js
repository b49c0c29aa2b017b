// Restores the theme and the palette, and tells a browser that is too old what it lacks.
// It is no module, since those run only after the first paint, and it is ES5, which any browser runs.

try {
  ["theme", "colourBlind"].forEach(function (name) {
    var value = localStorage.getItem(name);
    if (value) document.documentElement.dataset[name] = value;
  });
} catch (error) {
  // Storage is switched off, so the system's look applies.
}

addEventListener("DOMContentLoaded", function () {
  function styles(condition) {
    return window.CSS && CSS.supports && CSS.supports(condition);
  }
  var features = {
    "JavaScript modules": "noModule" in document.createElement("script"),
    "the JavaScript of 2023": "toSorted" in [] && "structuredClone" in window,
    dialogs: window.HTMLDialogElement,
    "the :has() selector": styles("selector(:has(a))"),
    "mixed colours": styles("(color: color-mix(in srgb, red, blue))"),
  };
  var lacking = Object.keys(features).filter(function (name) {
    return !features[name];
  });
  if (!lacking.length) return;
  var message = document.createElement("p");
  message.className = "notice";
  message.setAttribute("role", "alert");
  message.textContent =
    "This browser is too old for the page. It lacks " +
    lacking.join(", ") +
    ". Update it to Safari 16.4 (iOS 16.4), Chrome 112, Firefox 128 or later.";
  document.body.insertBefore(message, document.body.firstChild);
});
