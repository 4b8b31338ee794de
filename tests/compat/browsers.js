/** The oldest browsers that Burncard serves, by MDN's names, and what the TV clock loads. */

export const EVERYWHERE = { safari: "15", safari_ios: "15", chrome: "104", firefox: "91" };
export const TV = { ...EVERYWHERE, chrome: "76" };

export const TV_SCRIPT = "static/js/tv/main.js";
export const TV_STYLES = ["static/css/tokens.css", "static/css/tv.css"];
