/** A member's face. */

/**
 * Fills a round box of any size with the picture, or else with the initial in a `<span>`. It may be called with every
 * state, since it leaves an unchanged face alone. The name is always written nearby, so the picture has no text.
 * @param {HTMLElement} box
 * @param {{name?: string, face?: string | null} | null} [person] Nobody leaves the box empty.
 * @param {{large?: boolean}} [size] A photo has 128 px, and a `large` one 384 px.
 */
export function drawFace(box, person, { large = false } = {}) {
  const initial = [...(person?.name ?? "")][0]?.toUpperCase() ?? "";
  const address = person?.face ? `${person.face}${large ? "?large" : ""}` : "";
  if (box.dataset.face === initial + address) return;
  box.dataset.face = initial + address;

  const letter = document.createElement("span");
  letter.textContent = initial;
  if (!address) return box.replaceChildren(letter);
  const picture = Object.assign(new Image(), { className: "face", alt: "", draggable: false, src: address });
  picture.addEventListener("error", () => picture.replaceWith(letter));
  box.replaceChildren(picture);
}
