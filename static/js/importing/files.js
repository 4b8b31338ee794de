/** The import's first page: files dropped anywhere on it are added to those chosen, and it says what it has. */

import { gettext, ngettext } from "../lib/words.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("files"));
const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("upload"));
const chosen = /** @type {HTMLElement} */ (form.querySelector("[data-chosen]"));
const fault = /** @type {HTMLElement} */ (form.querySelector("[data-fault]"));
const MOST_BYTES = Number(form.dataset.mostBytes);
const MOST_FILES = Number(form.dataset.mostFiles);

/** @param {string} text */
function complain(text) {
  fault.textContent = text;
  fault.hidden = !text;
}

function tell() {
  const files = [...(input.files ?? [])];
  const count = files.length;
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  chosen.textContent = count === 1 ? files[0].name : ngettext("{count} file", "{count} files", count);
  chosen.hidden = !count;
  const isTooMuch = bytes > MOST_BYTES || count > MOST_FILES;
  const values = { size: MOST_BYTES / 1e6, most: MOST_FILES };
  complain(isTooMuch ? gettext("One import takes at most {most} files and {size} MB.", values) : "");
  input.setCustomValidity(fault.textContent ?? "");
}

input.addEventListener("change", tell);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const dropped = event.dataTransfer;
  if (!dropped?.files.length) return;
  event.preventDefault();
  if ([...dropped.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    complain(gettext("That is a folder. Drop the files in it, or a zip of it."));
    return;
  }
  const all = new DataTransfer();
  for (const file of [...(input.files ?? []), ...dropped.files]) all.items.add(file);
  input.files = all.files;
  tell();
});
form.addEventListener("submit", () => {
  if (input.files?.length) chosen.textContent = gettext("Sending…");
});
