/** Applies the theme and deck of lib/settings.js before anything is drawn. A module would run too late for that. */

document.documentElement.classList.add("has-script", "is-loading");
// By then site.js has run or has failed to come, and a plain form must work either way.
addEventListener("DOMContentLoaded", () => document.documentElement.classList.remove("is-loading"));

try {
  const { theme, four_colours } = JSON.parse(localStorage.getItem("settings") ?? "{}");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
  if (four_colours) document.documentElement.dataset.deck = "four";
} catch {
  // A browser may refuse storage. The device's theme then stands.
}
