/** The Controls page: a choice in a list may bring a question of its own (`data-confirm`), which its form then asks. */

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement) || !target.form || !target.querySelector("[data-confirm]")) return;
  target.form.dataset.confirm = target.selectedOptions[0]?.dataset.confirm ?? "";
});
