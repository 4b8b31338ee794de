/** Copy buttons, which also work on plain HTTP, where there is no navigator.clipboard. */

import { gettext } from "./words.js";

const FEEDBACK_MS = 2000;

/** @param {HTMLElement} button An element whose `data-copy` holds the text. */
export async function copyFrom(button) {
  const text = button.dataset.copy ?? "";
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(text).then(
        () => true,
        () => copyBySelecting(text, button),
      )
    : copyBySelecting(text, button);
  if (!copied) button.parentElement?.querySelector("input")?.select();
  button.dataset.label ??= button.textContent ?? "";
  button.textContent = copied ? gettext("Copied") : gettext("Copy by hand");
  setTimeout(() => {
    button.textContent = button.dataset.label ?? "";
  }, FEEDBACK_MS);
}

/**
 * @param {string} text
 * @param {HTMLElement} button
 */
function copyBySelecting(text, button) {
  const field = document.createElement("textarea");
  field.className = "visually-hidden";
  field.readOnly = true;
  field.value = text;
  // Beside the button, since the rest of the page is inert while a dialog is open.
  button.after(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}
