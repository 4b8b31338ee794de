/** Keeps a screen from locking while the page is in sight. Browsers offer this only over HTTPS. */

export function keepAwake() {
  if (!navigator.wakeLock) return;
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  const isHeld = () => lock !== null && !lock.released;
  const ask = async () => {
    if (document.hidden || isHeld()) return;
    try {
      const granted = await navigator.wakeLock.request("screen");
      if (isHeld()) await granted.release();
      else lock = granted;
    } catch {
      // Safari refuses until there is a tap, and so does a phone that is saving its battery.
    }
  };
  // The browser lets go whenever the page is out of sight.
  for (const type of ["visibilitychange", "click", "touchend", "keydown"]) {
    document.addEventListener(type, ask, { capture: true });
  }
  ask();
}
