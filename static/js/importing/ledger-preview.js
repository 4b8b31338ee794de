/** The page lists the club's members once. A player's menu gets that list as it is about to open. */

const everyone = /** @type {HTMLTemplateElement | null} */ (document.getElementById("everyone"));

for (const name of ["pointerdown", "focusin"]) {
  document.addEventListener(name, ({ target }) => {
    if (!everyone || !(target instanceof HTMLSelectElement) || !target.name.startsWith("member-")) return;
    if (target.options.length === everyone.content.children.length) return;
    const { value } = target;
    target.replaceChildren(everyone.content.cloneNode(true));
    target.value = value;
  });
}
