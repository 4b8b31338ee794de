/** A past game's form: tapping members into its list of players, and showing only the fields that its money needs. */

const form = /** @type {HTMLFormElement} */ (document.querySelector("#past-game"));
const list = /** @type {HTMLTextAreaElement} */ (form.querySelector("#id_players"));
const tapping = /** @type {HTMLElement} */ (form.querySelector("#tapping"));

/** @param {string} name */
const folded = (name) => name.trim().toLowerCase();
const lines = () => list.value.split("\n").filter((line) => line.trim());

/** @param {string} name */
function toggle(name) {
  const others = lines().filter((line) => folded(line) !== folded(name));
  const names = others.length < lines().length ? others : [...others, name];
  list.value = names.map((line) => `${line}\n`).join("");
  // The list keeps its height, or the buttons would move under the finger.
  list.scrollTop = list.scrollHeight;
}

function draw() {
  const chosen = new FormData(form);
  const places = new Map(lines().map((line, index) => [folded(line), index + 1]));
  for (const button of tapping.querySelectorAll("button")) {
    const place = places.get(folded(button.dataset.name ?? ""));
    button.setAttribute("aria-pressed", String(Boolean(place)));
    button.dataset.place = place && chosen.get("kind") === "tournament" ? String(place) : "";
  }
  for (const part of form.querySelectorAll("[data-for-money]")) {
    const isNeeded = part.getAttribute("data-for-money")?.includes(String(chosen.get("money")));
    part.toggleAttribute("hidden", !isNeeded && !part.querySelector("[aria-invalid]"));
  }
}

tapping.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  toggle(target.dataset.name ?? "");
  draw();
});
form.addEventListener("input", draw);
// A browser cannot point at a field that is folded away.
form.addEventListener(
  "invalid",
  ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
  true,
);
tapping.hidden = false;
draw();
