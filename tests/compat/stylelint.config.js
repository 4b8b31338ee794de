/** Holds the styles to the oldest browsers, by MDN's data. The plugin needs tslib, and does not say so itself. */

import { resolve } from "node:path";
import { EVERYWHERE, TV, TV_STYLES } from "./browsers.js";

/** A browser that lacks one of these skips it, and the page works as well. */
const NICETIES = [
  "at-rules.page",
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.color-scheme",
  "properties.forced-color-adjust",
  "properties.outline", // Safari's has square corners before 16.4.
  "properties.overscroll-behavior",
  "properties.paint-order",
  "properties.print-color-adjust",
  "properties.resize",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "selectors.-moz-range-thumb",
  "selectors.-webkit-slider-thumb",
  "selectors.focus-visible", // The browser draws its own ring.
  "selectors.marker",
];

function supportedBy(browsers) {
  const browserslist = Object.entries(browsers).map((browser) => browser.join(" ").replace("safari_ios", "ios_saf"));
  return { "plugin/browser-compat": [true, { browserslist, allow: { features: NICETIES } }] };
}

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  reportDescriptionlessDisables: true,
  rules: supportedBy(EVERYWHERE),
  overrides: [
    {
      files: TV_STYLES.map((file) => resolve(file)),
      // The plugin cannot tell a flex box, which has no gaps on the TV, from a grid, which can say `grid-gap`.
      rules: { ...supportedBy(TV), "property-disallowed-list": ["gap", "row-gap", "column-gap"] },
    },
  ],
};
