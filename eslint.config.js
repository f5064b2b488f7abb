import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["games/arcade/web/loader.js"], languageOptions: { globals: globals.browser } },
  { files: ["games/arcade/web/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  // The tests run in Node, and hand functions to the page.
  {
    files: ["games/*/tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
