/** What Safari lacks before 15.4: `<dialog>`, and the button that sent a form. Newer browsers keep their own. */

if (!window.HTMLDialogElement) standInForDialogs();
standInForSubmitter();

/** Only modal dialogs, as that is all that the pages use. controls.css draws them. */
function standInForDialogs() {
  /** @type {{dialog: HTMLDialogElement, backdrop: HTMLElement, opener: Element | null}[]} The last is on top. */
  let shown = [];
  const top = () => shown[shown.length - 1]?.dialog;

  /** @this {HTMLDialogElement} */
  function showModal() {
    if (this.open) return;
    const backdrop = Object.assign(document.createElement("div"), { className: "dialog-backdrop" });
    shown.push({ dialog: this, backdrop, opener: document.activeElement });
    this.before(backdrop);
    for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true", tabindex: "-1" })) {
      this.setAttribute(name, value);
    }
    /** @type {HTMLElement} */ (this.querySelector("[autofocus]") ?? this).focus();
  }

  /**
   * @this {HTMLDialogElement}
   * @param {string} [answer]
   */
  function close(answer) {
    const closing = shown.find(({ dialog }) => dialog === this);
    if (!closing) return;
    shown = shown.filter((each) => each !== closing);
    if (answer !== undefined) this.returnValue = answer;
    this.removeAttribute("open");
    closing.backdrop.remove();
    if (closing.opener instanceof HTMLElement) closing.opener.focus();
    queueMicrotask(() => this.dispatchEvent(new Event("close")));
  }

  const Dialog = document.createElement("dialog").constructor;
  Object.assign(window, { HTMLDialogElement: Dialog });
  Object.assign(Dialog.prototype, { showModal, close });
  Object.defineProperty(Dialog.prototype, "open", {
    get() {
      return this.hasAttribute("open");
    },
  });
  document.documentElement.classList.add("lacks-dialog");
  document.addEventListener("keydown", ({ key }) => key === "Escape" && top()?.close());
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof Node && !top()?.contains(target)) top()?.focus();
  });
}

/** The Enter key clicks a form's first button, so every sending by a person follows a click. */
function standInForSubmitter() {
  /** @type {HTMLButtonElement | null | undefined} */
  let clicked;
  const first = { capture: true };
  addEventListener(
    "click",
    ({ target }) => {
      clicked = target instanceof Element ? target.closest("button") : null;
    },
    first,
  );
  addEventListener(
    "submit",
    (event) => {
      if (event.submitter || clicked?.type !== "submit" || clicked.form !== event.target) return;
      Object.defineProperty(event, "submitter", { value: clicked });
    },
    first,
  );
}
