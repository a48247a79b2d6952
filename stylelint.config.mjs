import { browserslist, OLDEST } from "./eslint.config.mjs";

// A page loses only some polish where these are missing.
const HARMLESS = ["css-containment", "css-focus-visible", "css-touch-action", "pointer", "prefers-reduced-motion"];

const supporting = (oldest) => ({
  "plugin/no-unsupported-browser-features": [true, {
    browsers: browserslist(oldest),
    ignore: [...HARMLESS, "css-math-functions"],
    ignorePartialSupport: true,
  }],
});

// The plugin takes minmax() for max(), and misses these properties. Chromium 68 has none of them.
const TOO_NEW = {
  "function-disallowed-list": ["min", "max", "clamp"],
  "property-disallowed-list": ["aspect-ratio", "inset", "rotate", "scale", "translate", /-(inline|block)/],
};

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {},
  overrides: [
    { files: ["lcrbox/web/page/{shared,join,tv}/*.css"], rules: { ...supporting(OLDEST.guests), ...TOO_NEW } },
    { files: ["lcrbox/web/page/twin/*.css"], rules: supporting(OLDEST.twin) },
  ],
};
