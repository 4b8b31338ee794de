/** The import's preview: it says whether a typed name is a member's, and reads the files again when an answer needs it. */

import { gettext, pgettext } from "../lib/words.js";

const READ_AGAIN_FOR = new Set(["order", "currency", "ids_apart"]);

const form = /** @type {HTMLFormElement} */ (document.getElementById("preview"));
const reread = /** @type {HTMLElement} */ (form.querySelector("[data-reread]"));

/** @param {string} name */
const folded = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

const options = /** @type {NodeListOf<HTMLOptionElement>} */ (form.querySelectorAll("#member-names option"));
const members = new Set([...options].map((option) => folded(option.value)));

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const badge = target.closest(".who li")?.querySelector(".badge");
  if (!badge) return;
  const isMember = members.has(folded(target.value));
  badge.textContent = isMember ? gettext("Member") : pgettext("person", "New");
  badge.classList.toggle("success", isMember);
});

form.addEventListener("change", ({ target }) => {
  if (target instanceof Element && READ_AGAIN_FOR.has(target.getAttribute("name") ?? "")) reread.click();
});
