/**
 * A socket that is refused looks like one whose network is down. So a table that stays cut off asks for its own page,
 * as a page that polls does. If the reader has been removed or signed out meanwhile, loading it again tells them which.
 */

import { patiently } from "../lib/patience.js";

const PATIENCE_MS = 4000;

document.addEventListener("table:link", async (event) => {
  if (/** @type {CustomEvent} */ (event).detail !== "lost") return;
  const answer = await patiently(PATIENCE_MS, (signal) =>
    fetch(location.href, { method: "HEAD", headers: { "HX-Request": "true" }, signal }),
  ).catch(() => null);
  if (answer?.headers.has("HX-Refresh")) location.reload();
});
