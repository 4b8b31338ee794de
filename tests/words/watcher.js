// Hands the test all markup that is ever on the page, however briefly.
(() => {
  const told = new Set();
  const markupOf = (node) => (node instanceof Element ? node : node.parentElement)?.outerHTML;
  const observer = new MutationObserver((records) => {
    const fresh = [];
    for (const { type, target, addedNodes } of records) {
      const changed = type === "attributes" ? [target.cloneNode(false)] : type === "childList" ? addedNodes : [target];
      for (const markup of Array.from(changed, markupOf)) {
        if (markup && !told.has(markup)) fresh.push(markup);
        told.add(markup);
      }
    }
    if (fresh.length) window.tellMarkup(fresh);
  });
  // Once the page is parsed, and before its modules run.
  const begin = () => {
    window.tellMarkup([document.documentElement.outerHTML]);
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  };
  document.addEventListener("readystatechange", begin, { once: true });
})();
