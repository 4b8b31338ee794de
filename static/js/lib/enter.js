/**
 * Enter in a field presses its form's first button, whatever that is for. So in a form with several, it presses the one
 * whose id is in the nearest `data-enter`, or none.
 */

const SENDS = new Set(["submit", "image"]);
const ACTS_BY_ITSELF = new Set([...SENDS, "button", "reset", "file", "color"]);

document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || event.defaultPrevented) return;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) return;
  if (!field.form || ACTS_BY_ITSELF.has(field.type)) return;
  const buttons = [...field.form.elements].filter((each) => "type" in each && SENDS.has(String(each.type)));
  if (buttons.length < 2) return;
  event.preventDefault();
  // In a list to choose from, Enter is as likely meant to open it.
  if (event.repeat || field instanceof HTMLSelectElement) return;
  const id = field.closest("[data-enter]")?.getAttribute("data-enter");
  const button = id ? buttons.find((each) => each.id === id) : null;
  if (button instanceof HTMLElement) button.click();
});
