// Runs in the browser, after axe-core. Each check gives a list of faults in words.

// Only serious and critical faults count, so the rules that can find none need not run.
const MILD_RULES = Object.fromEntries(
  axe._audit.rules
    .filter(({ impact }) => impact === "minor" || impact === "moderate")
    .map(({ id }) => [id, { enabled: false }]),
);

window.checks = {
  /** Put a rendered page in place of the present one, which is much cheaper than loading it and axe afresh. */
  async show(html) {
    const next = new DOMParser().parseFromString(html, "text/html");
    const sheets = [...next.querySelectorAll("link[rel=stylesheet]")].map((link) => link.getAttribute("href"));
    window.sheets ??= {};
    for (const href of sheets) {
      window.sheets[href] ??= await new CSSStyleSheet().replace(await (await fetch(href)).text());
    }
    document.adoptedStyleSheets = sheets.map((href) => window.sheets[href]);
    document.documentElement.lang = next.documentElement.lang;
    document.title = next.title;
    document.body.replaceWith(next.body);
    for (const details of document.querySelectorAll("details:not([data-menu])")) details.open = true;
  },

  async axe(theme) {
    document.documentElement.dataset.theme = theme;
    for (const change of document.getAnimations()) if (change instanceof CSSTransition) change.finish();
    const options = { rules: MILD_RULES, resultTypes: ["violations"], preload: false, selectors: false };
    const { violations } = await axe.run(options);
    return violations
      .flatMap(({ id, nodes }) => nodes.map((node) => ({ id, ...node })))
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, html }) => `${id} in ${theme}: ${html.slice(0, 120)}`);
  },

  overflow() {
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [`${scrollWidth} px wide in a window of ${clientWidth}`] : [];
  },

  /** As in WCAG 2.5.5, a link within a sentence is exempt, and a label counts as its field's target. */
  smallTargets() {
    const isLarge = (element) => {
      const { width, height } = element.getBoundingClientRect();
      return Math.min(width, height) >= 43.5;
    };
    const isInSentence = (link) =>
      getComputedStyle(link).display === "inline" &&
      [...link.parentElement.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /\w/.test(node.data));
    const reach = (target) => (target.matches(".row-link") ? [target.offsetParent] : [target, ...(target.labels ?? [])]);
    return [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
      .filter((target) => target.checkVisibility({ visibilityProperty: true }) && !target.closest(".visually-hidden"))
      .filter((target) => !(target.matches("a") && isInSentence(target)) && !reach(target).some(isLarge))
      .map((target) => `under 44 px: ${target.outerHTML.slice(0, 120)}`);
  },
};
