import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // Pages open from disk, where browsers refuse modules.
  { files: ["pages/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
