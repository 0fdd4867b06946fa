// Finds the features that a style sheet uses.
import { parse, walk } from "css-tree";
import { data, isOptional } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

/** The functions and units, by name. The data files them under the types that they give. */
const values = new Map();
for (const group of [types, types.color, types.image, types.gradient, types.length, types["basic-shape"]]) {
  for (const [name, feature] of Object.entries(group)) values.set(name, feature);
}

/**
 * Calls use(line, name, feature) for each use, but for those within @supports.
 * @param {string} text
 */
export function scanStyles(text, use) {
  const tree = parse(text, { positions: true, parseCustomProperty: true });
  walk(tree, function visit(node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    for (const [name, feature] of featuresOf(node, this)) use(node.loc.start.line, name, feature);
    return undefined;
  });
}

function featuresOf(node, { declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [[`@${node.name}`, atRules[node.name]]];
    case "FeatureRange":
      return [["a range in a query", atRules.media.range_syntax]];
    case "Block": {
      const isNested = rule?.block === node && node.children.some((child) => child.type !== "Declaration");
      return isNested ? [["nesting", selectors.nesting]] : [];
    }
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [[`:${node.name}`, selectors[node.name]]];
    case "Declaration":
      return [[node.property, properties[node.property]]];
    case "Identifier": {
      const property = properties[declaration?.property];
      return isOptional(property) ? [] : [[node.name, property?.[node.name]]];
    }
    case "Function":
      return [[`${node.name}()`, values.get(node.name)]];
    case "Dimension":
      return [[node.unit, types.length[node.unit]]];
    default:
      return [];
  }
}
