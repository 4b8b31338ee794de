/**
 * Milliseconds that go on evenly, whatever is done to the device's clock.
 *
 * performance.now() ignores the clock, but may stand still while the device sleeps. A page is out of sight then, so
 * whatever the clock gains on it while the page is hidden is taken for sleep.
 */

const lead = () => Date.now() - performance.now();

let slept = 0;
let leadWhenHidden = document.hidden ? lead() : null;

function sleptSinceHidden() {
  return leadWhenHidden === null ? 0 : Math.max(lead() - leadWhenHidden, 0);
}

document.addEventListener("visibilitychange", () => {
  slept += sleptSinceHidden();
  leadWhenHidden = document.hidden ? lead() : null;
});

export function steadyNow() {
  return performance.now() + slept + sleptSinceHidden();
}
