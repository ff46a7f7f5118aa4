import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["generated"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  // The tests also hold functions that run in the browser.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
