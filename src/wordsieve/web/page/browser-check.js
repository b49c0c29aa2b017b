// Tells a browser that is too old for the page what it lacks. It is in ES5, so that any can run it.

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
