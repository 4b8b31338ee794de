/** Keys for the action bar. A control names its own key in `aria-keyshortcuts`, which the style sheet also shows. */

const TYPED_INTO = 'textarea, select, [contenteditable], input:not([type="range"], [type="checkbox"], [type="radio"])';

/**
 * Someone who has just pressed the chat's Send button may well go on typing.
 * @param {HTMLElement} bar
 */
function busyElsewhere(bar) {
  const focused = document.activeElement;
  const inAnotherForm = (focused?.closest("form") ?? bar) !== bar;
  return inAnotherForm || focused?.matches(TYPED_INTO) || document.querySelector("dialog[open]");
}

/** @param {HTMLElement} bar */
export function listenForShortcuts(bar) {
  document.addEventListener("keydown", (press) => {
    if (press.repeat || press.ctrlKey || press.metaKey || press.altKey || !/^[a-z\d]$/i.test(press.key)) return;
    if (bar.hidden || busyElsewhere(bar)) return;
    const control = bar.querySelector(`[aria-keyshortcuts="${press.key.toUpperCase()}"]`);
    if (!(control instanceof HTMLElement) || control.closest("[hidden], :disabled")) return;
    press.preventDefault();
    if (control instanceof HTMLInputElement) control.focus();
    else control.click();
  });
}
