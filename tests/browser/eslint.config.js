import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The type checker finds undefined names, and knows the browser's and those of the other scripts.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  // The report's scripts are joined into one, so they share a scope.
  { files: ["templates/**"], languageOptions: { sourceType: "script" } },
];
