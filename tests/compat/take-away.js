/** Runs before a page's own scripts. See older.py. */

function remove(holder, ...names) {
  for (const name of names) delete holder[name];
}

function dropRules(selectors) {
  const prune = (parent) => {
    for (const [index, rule] of [...parent.cssRules].entries().toArray().reverse()) {
      if (selectors.test(rule.selectorText ?? "")) parent.deleteRule(index);
      else if (rule instanceof CSSMediaRule) prune(rule);
    }
  };
  addEventListener("load", () => [...document.styleSheets].forEach(prune));
}

function lackingInBoth() {
  remove(window, "structuredClone");
  remove(AbortSignal, "timeout", "any");
  remove(Object, "hasOwn");
  remove(Array.prototype, "at", "findLast", "findLastIndex", "toSorted", "toReversed");
  remove(String.prototype, "at");
  remove(Navigator.prototype, "wakeLock", "userActivation");
  remove(HTMLElement.prototype, "inert");
  remove(HTMLFormElement.prototype, "requestSubmit");
  remove(SubmitEvent.prototype, "submitter");
}

// biome-ignore lint/correctness/noUnusedVariables: older.py calls it
const takeAway = {
  safari15() {
    lackingInBoth();
    remove(HTMLDialogElement.prototype, "show", "showModal", "close", "open", "returnValue");
    remove(window, "HTMLDialogElement", "Notification");
    remove(Navigator.prototype, "vibrate");
    dropRules(/:has\(|:focus-visible|::backdrop/);
    const unknownElement = new CSSStyleSheet();
    unknownElement.replaceSync("@layer { dialog { all: unset } }");
    document.adoptedStyleSheets = [unknownElement];
  },
  chromium76() {
    lackingInBoth();
    remove(Element.prototype, "replaceChildren", "getAnimations", "ariaLabel");
    remove(String.prototype, "replaceAll");
    remove(Promise, "any");
    dropRules(/:(has|is|where)\(|:focus-visible/);
  },
};
