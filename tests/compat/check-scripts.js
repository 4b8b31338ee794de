/**
 * Holds static/js, and any files named as arguments, to the oldest browsers.
 *
 * esbuild says whether it would have to rewrite a file's syntax for them. TypeScript says which interface each name
 * belongs to, and MDN's data since when browsers have had it.
 */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative, resolve } from "node:path";
import esbuild from "esbuild";
import ts from "typescript";
import { EVERYWHERE, TV, TV_SCRIPT } from "./browsers.js";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** What a file may use although it is too new, because it first asks whether the browser has it. */
const ASKED_FOR = {
  "static/js/lib/share.js": /share/i,
  "static/js/phones/page.js": /^Notification|Push/i,
  "static/js/table/around/awake.js": /WakeLock/i,
  "static/js/table/around/settings-sheet.js": /^Notification/,
  "static/js/table/around/sight.js": /Notification/,
  "static/js/table/attention.js": /^Notification|UserActivation|vibrate/i,
  "static/js/tv/controls.js": /Fullscreen/i,
};
/** What lib/stand-ins.js provides, on every page but the TV's. */
const STOOD_IN_FOR = /^HTMLDialogElement(\.(showModal|close|open|returnValue))?$|^SubmitEvent\.submitter$/;
/** esbuild's table asks more of these than we use: the newest Unicode, and `?.#field`. MDN has both in Chrome 74. */
const SUPPORTED = { "regexp-unicode-property-escapes": true, "class-private-field": true };

const isNoLaterThan = (version, ours) => version.replace("≤", "").localeCompare(ours, "en", { numeric: true }) <= 0;

function lacking({ support }, browsers) {
  const isIn = (ours) => (entry) =>
    /\d/.test(entry.version_added) &&
    isNoLaterThan(entry.version_added, ours) &&
    !(entry.version_removed && isNoLaterThan(entry.version_removed, ours)) &&
    !(entry.prefix || entry.alternative_name || entry.flags);
  return Object.entries(browsers).filter(([name, ours]) => ![support[name]].flat().some(isIn(ours)));
}

function* syntaxFaults(file, browsers) {
  const source = readFileSync(file, "utf8");
  const linesFor = (target) => esbuild.transformSync(source, { target, supported: SUPPORTED }).code.split("\n");
  const asWritten = linesFor("esnext");
  for (const [name, version] of Object.entries(browsers)) {
    const rewritten = new Set(linesFor(name.replace("safari_", "") + version));
    const line = asWritten.find((each) => !rewritten.has(each));
    if (line) yield `${file}: syntax that ${name} ${version} lacks, in: ${line.trim().slice(0, 100)}`;
  }
}

function* identifiersIn(node) {
  if (ts.isIdentifier(node)) yield node;
  for (const child of node.getChildren()) if (!ts.isJSDoc(child)) yield* identifiersIn(child);
}

/** The type of `a`, for the `b` in `a.b` or in `const { b } = a`. */
function holderOf(node) {
  const { parent } = node;
  const typeOf = (holder) => checker.getApparentType(checker.getTypeAtLocation(holder).getNonNullableType());
  if (ts.isPropertyAccessExpression(parent) && parent.name === node) return typeOf(parent.expression);
  if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node) return typeOf(parent.parent);
}

/** MDN lists a mixin's members under each interface that has it, so a member may be under any of these. */
function ancestry(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(ancestry);
  return [type.symbol?.name, ...((type.target ?? type).getBaseTypes() ?? []).flatMap(ancestry)];
}

/** The paths in MDN's data that a name may have, the likeliest first. Our own names have none. */
function pathsOf(node) {
  const [name, holder] = [node.text, holderOf(node)];
  const symbol = holder ? holder.getProperty(name) : checker.getSymbolAtLocation(node);
  const declaration = symbol?.valueDeclaration;
  if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return [];
  const owner = ts.findAncestor(declaration.parent, (each) => each.name)?.name.text;
  if (!owner) return [name, `Window.${name}`];
  const owners = [owner.replace(/^Readonly|Constructor$/, ""), ...(holder ? ancestry(holder) : [])];
  return owners.flatMap((each) => [`${each}.${name}`, `${each}.${name}_static`, `Intl.${each}.${name}`]);
}

function supportOf(path) {
  const under = (root) => path.split(".").reduce((at, key) => at?.[key], root)?.__compat;
  return under(mdn.api) ?? under(mdn.javascript.builtins);
}

function* apiFaults(file, browsers) {
  const source = program.getSourceFile(resolve(file));
  for (const node of identifiersIn(source)) {
    const path = pathsOf(node).find(supportOf);
    if (!path || ASKED_FOR[file]?.test(path) || (browsers !== TV && STOOD_IN_FOR.test(path))) continue;
    const without = lacking(supportOf(path), browsers).map((browser) => browser.join(" "));
    const { line } = source.getLineAndCharacterOfPosition(node.getStart());
    if (without.length) yield `${file}:${line + 1}: ${path.replace("_static", "")} is not in ${without.join(", ")}`;
  }
}

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve("."));
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();
const { metafile } = esbuild.buildSync({ entryPoints: [TV_SCRIPT], bundle: true, write: false, metafile: true });

const faults = fileNames.flatMap((path) => {
  const file = relative(".", path);
  const browsers = file in metafile.inputs ? TV : EVERYWHERE;
  return [...syntaxFaults(file, browsers), ...apiFaults(file, browsers)];
});
faults.push(...process.argv.slice(2).flatMap((file) => [...syntaxFaults(file, EVERYWHERE)]));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
