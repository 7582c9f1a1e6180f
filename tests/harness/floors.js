// ESLint rules that hold scripts and styles to the oldest browsers that must run them, by MDN's compatibility data.
// Each takes {browsers: {safari_ios: 12, …}, optional: [the names of features that a page works without]}.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const { api, css, javascript: { builtins } } = data;

// A call's object has no known type, so a method counts as missing only if none of these has it.
const OBJECTS = [
  ...["Array", "Map", "Promise", "Set", "String"].map((name) => builtins[name]),
  ...["Document", "Element", "HTMLElement", "HTMLFormElement", "HTMLInputElement", "Node"].map((name) => api[name]),
];
const INSTANCES = { document: api.Document, navigator: api.Navigator, crypto: api.Crypto, window: api.Window };
const UNITS = [
  [/^cq/, css.types.length.container_query_length_units],
  [/^[dsl]v/, css.types.length.viewport_percentage_units_dynamic],
];

const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);

/** The first of the browsers that lacks the feature, in words, or undefined. */
function lacking(feature, browsers) {
  const has = (oldest) => (entry) =>
    !entry.flags && !entry.prefix && !entry.alternative_name &&
    parseFloat(String(entry.version_added).replace("≤", "")) <= oldest &&
    !(parseFloat(entry.version_removed) <= oldest);
  const found = Object.entries(browsers).find(([browser, oldest]) => {
    const support = feature?.__compat?.support[browser];
    return support && ![support].flat().some(has(oldest));
  });
  return found && `${data.browsers[found[0]].name} ${found[1]}`;
}

function rule(visitors, advice) {
  return {
    meta: { type: "problem", schema: false },
    create(context) {
      const [{ browsers, optional }] = context.options;
      const check = (node, name, ...features) => {
        const lacks = features.filter(Boolean).map((feature) => lacking(feature, browsers));
        if (!lacks.length || !lacks.every(Boolean)) return;
        if (optional.some((each) => name === each || name.startsWith(`${each}: `))) return;
        context.report({ loc: node.loc, message: `${lacks[0]} lacks ${name}. ${advice}` });
      };
      return visitors(check, context.sourceCode);
    },
  };
}

const scripts = (check, source) => ({
  "Program:exit"(program) {
    for (const { identifier } of source.getScope(program).variables.flatMap((each) => each.references)) {
      const { name, parent } = identifier;
      const global = own(builtins, name) ?? own(api, name) ?? own(api.Window, name);
      check(identifier, name, global);
      if (parent.type !== "MemberExpression" || parent.object !== identifier || parent.computed) continue;
      const [holder, member] = [own(INSTANCES, name) ?? global, parent.property.name];
      const feature = own(holder, `${member}_static`) ?? own(holder, member) ?? (name === "window" && own(api, member));
      check(parent, `${name}.${member}`, feature);
    }
  },
  "CallExpression > MemberExpression.callee[computed=false]"({ property }) {
    check(property, `.${property.name}()`, ...OBJECTS.map((each) => own(each, property.name)));
  },
  "Literal[regex.pattern=/\\(\\?<[=!]/]"(node) {
    check(node, "lookbehind", data.javascript.regular_expressions.lookbehind_assertion);
  },
});

function styles(check, source) {
  let hasFallback = false;
  const inValue = (node, name, feature) => hasFallback || check(node, name, feature);
  return {
    "Block > Declaration"(node) {
      const siblings = source.getParent(node).children;
      const before = siblings.slice(0, siblings.indexOf(node));
      hasFallback = before.some(({ property }) => [node.property, `-webkit-${node.property}`].includes(property));
      const property = own(css.properties, node.property);
      inValue(node, node.property, property);
      for (const part of node.value.children ?? []) {
        if (part.type === "Identifier") inValue(part, `${node.property}: ${part.name}`, own(property, part.name));
        if (part.type === "Operator" && part.value === "/") inValue(part, "alternative text", property?.alt_text);
      }
    },
    "Block > Declaration:exit": () => (hasFallback = false),
    Function: (node) => inValue(node, `${node.name}()`, own(css.types, node.name) ?? own(css.types.color, node.name)),
    Dimension: (node) => inValue(node, node.unit, UNITS.find(([pattern]) => pattern.test(node.unit))?.[1]),
    "PseudoClassSelector, PseudoElementSelector"(node) {
      check(node, `:${node.name}`, own(css.selectors, node.name));
    },
    NestingSelector: (node) => check(node, "nesting", css.selectors.nesting),
    FeatureRange: (node) => check(node, "a range in a query", css["at-rules"].media.range_syntax),
    Atrule: (node) => check(node, `@${node.name}`, own(css["at-rules"], node.name)),
  };
}

export default {
  rules: {
    scripts: rule(scripts, "Use something older, or test for it and list it as optional in eslint.config.js."),
    styles: rule(styles, "Use something older, or declare the same property plainly first."),
  },
};
