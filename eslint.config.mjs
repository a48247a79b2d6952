import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { createRequire } from "node:module";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

// These are the oldest browsers that the pages support. TVs of 2020 run Chromium 68.
export const OLDEST = {
  guests: { chrome: 68, firefox: 68, safari: 13.1 },
  twin: { chrome: 105, firefox: 110, safari: 16 },
};
export const browserslist = (oldest) => Object.entries(oldest).map((each) => each.join(" "));

// The plugin sees only globals, so this bans the methods that MDN says are too new.
function newerMethods(oldest) {
  const { Array, String, Promise } = mdn.javascript.builtins;
  const { Element, HTMLFormElement } = mdn.api;
  const since = (support) => parseFloat(`${[support].flat()[0].version_added}`.replace("≤", ""));
  const isOld = ({ support }) => Object.entries(oldest).every(([browser, version]) =>
    since(support[browser]) <= version || [support[browser]].flat().some((each) => each.partial_implementation && since(each) <= version));
  const members = [Array, String, Promise, Element, HTMLFormElement].flatMap(Object.entries);
  const newer = members.filter(([, member]) => member.__compat && !isOld(member.__compat)).map(([name]) => name);
  return [...new Set(newer)].map((name) => ({
    selector: `CallExpression[callee.property.name="${name}"]`,
    message: `A supported browser has no ${name}().`,
  }));
}

const supporting = (oldest, ecmaVersion) => ({
  languageOptions: { ecmaVersion },
  // The pages look for these two before they use them.
  settings: { browsers: browserslist(oldest), lintAllEsApis: true, polyfills: ["AudioContext", "navigator.vibrate"] },
  rules: { "compat/compat": "error", "no-restricted-syntax": ["error", ...newerMethods(oldest)] },
});

export default [
  {
    files: ["lcrbox/web/page/**/*.js"],
    plugins: { compat },
    languageOptions: { globals: globals.browser },
    rules: { ...js.configs.recommended.rules, "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
  { files: ["lcrbox/web/page/{shared,join,tv}/*.js"], ...supporting(OLDEST.guests, 2018) },
  { files: ["lcrbox/web/page/twin/*.js"], ...supporting(OLDEST.twin, 2022) },
];
