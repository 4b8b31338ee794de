// Runs in the browser, on a table's page. Gives what is wrong with its layout, in words.
() => {
  const PARTS = `.seat-plate, .seat-avatar, .seat-cards .card, .seat-foot > *, .seat-button, .seat-bet > *, .seat-take,
    .board, .pot, .side-pots, .felt-outs, .result, .cloth-print, .pot-bomb, .pot-asking, .tabletop-notes > *,
    .live-game > *, .live-icon svg, .host-button, .live-level :is(dt, dd), .act, .sizer-preset, .sizer input`;
  // Within one seat, these are meant to touch.
  const TOUCHING = [
    [".seat-plate", ".seat-avatar, .seat-foot > *, .holds-bet.shows-cards .seat-bet > *, .seat-take"],
    [".seat-avatar", ".seat-foot > *, .seat-take"],
    [".card.back", ".card.back, .seat-plate, .seat-avatar"],
    [".is-empty .seat-button", ".seat-take"],
  ];
  // A name may end in an ellipsis, and so may what is only an aside.
  const MAY_BE_CUT = "bdi, h1, .dock-waiting, .live-game span";
  const LEAST_PX = 9.99;

  const seen = (each) =>
    each.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !each.closest(".visually-hidden");
  const seatOf = (each) => each.closest(".seat")?.dataset.seat;
  const name = (each) => `${each.className?.baseVal ?? each.className} "${each.textContent.trim()}" ${seatOf(each) ?? ""}`;
  const shared = (one, other) => [
    Math.min(one.right, other.right) - Math.max(one.left, other.left),
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top),
  ];
  /** The boxes that hide whatever of this goes beyond them. A button hides nothing, but its label must stay on it. */
  const frames = (each) => {
    if (!each) return [];
    const { overflowX } = getComputedStyle(each);
    if (overflowX === "auto") return [];
    const own = overflowX === "hidden" || each.matches("button, .result") ? [each.getBoundingClientRect()] : [];
    return [...own, ...frames(each.parentElement)];
  };
  const outOfSight = (box, around) => around.some((frame) => Math.min(...shared(box, frame)) <= 1);
  const faults = [];

  // The dealer button can be at any seat, so every seat is measured with it.
  const buttons = [...document.querySelectorAll(".seat-button[hidden]")];
  for (const button of buttons) button.hidden = false;
  const parts = [...document.querySelectorAll(PARTS)]
    .filter(seen)
    .map((each) => [each, each.getBoundingClientRect()])
    .filter(([each, box]) => !outOfSight(box, frames(each.parentElement)));
  for (const button of buttons) button.hidden = true;
  parts.forEach(([one, box], index) => {
    if (Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < -0.5)
      faults.push(`${name(one)} is off the screen`);
    for (const [other, otherBox] of parts.slice(index + 1)) {
      if (Math.min(...shared(box, otherBox)) <= 0.5) continue;
      const meant = ([a, b]) => (one.matches(a) && other.matches(b)) || (one.matches(b) && other.matches(a));
      if (seatOf(one) !== seatOf(other) || !TOUCHING.some(meant)) faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  });

  for (const each of [...document.querySelectorAll(".live-table *")].filter(seen)) {
    const texts = [...each.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const printed = ["::before", "::after"].filter((part) => /^"[^"]/.test(getComputedStyle(each, part).content));
    for (const part of texts.length || each.matches("input") ? [null, ...printed] : printed) {
      const size = Number.parseFloat(getComputedStyle(each, part).fontSize);
      if (size < LEAST_PX) faults.push(`${name(each)} has text of ${size} px`);
    }
    if (!texts.length || each.closest(MAY_BE_CUT)) continue;
    const around = frames(each);
    // A line's box is taller than its letters.
    const slack = Number.parseFloat(getComputedStyle(each).fontSize) / 4;
    for (const text of texts) {
      const range = document.createRange();
      range.selectNode(text);
      const box = range.getBoundingClientRect();
      const cut = ([across, down]) => across < box.width - 1 || down < box.height - slack;
      if (!outOfSight(box, around) && around.some((frame) => cut(shared(box, frame)))) faults.push(`${name(each)} is cut`);
    }
  }
  return faults;
};
