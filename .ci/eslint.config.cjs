// ESLint's recommended rules. The viewer's files run as one script, so tsc judges which names are defined.
const { builtinRules } = require("eslint/use-at-your-own-risk");

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended).map(([name]) => [name, "error"]);

module.exports = [
    {
        languageOptions: { sourceType: "script" },
        rules: { ...Object.fromEntries(recommended), "no-undef": "off", eqeqeq: "error", "prefer-const": "error" },
    },
];
