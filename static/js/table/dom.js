/** Small helpers for building and updating elements. Text is only ever set as text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * The element that the template marks with `data-part="name"`.
 * @template {Element} Kind
 * @param {ParentNode} root
 * @param {string} name
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function part(root, name, kind) {
  const found = root.querySelector(`[data-part="${name}"]`);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} for the part "${name}".`);
  return found;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Sets the text, and hides the element when there is none.
 * @param {HTMLElement} target
 * @param {string | null | undefined} text
 */
export function showText(target, text) {
  setText(target, text || "");
  target.hidden = !text;
}

/**
 * Sets custom properties in pixels, so that they mean the same at any font size.
 * @param {HTMLElement} target
 * @param {number} unit In pixels.
 * @param {Record<string, number>} lengths In units, by name.
 */
export function setLengths(target, unit, lengths) {
  for (const [name, length] of Object.entries(lengths)) target.style.setProperty(`--${name}`, `${length * unit}px`);
}
