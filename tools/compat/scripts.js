// Finds the features that scripts use. TypeScript says which built-in each name stands for.
import ts from "typescript";
import { scanStyles } from "./styles.js";
import { data } from "./support.js";

const { api, javascript } = data;

/** The comment that ends a line whose newer feature has a way round. */
const guarded = "// newer browsers only";

/**
 * Calls use(path, line, name, feature) for each use. A template after the comment `css` is scanned as styles.
 * @param {string[]} paths the scripts, and the declarations that they need
 */
export function scanScripts(paths, use) {
  const program = ts.createProgram(paths, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    types: [],
  });
  const checker = program.getTypeChecker();
  for (const path of paths.filter((each) => each.endsWith(".js"))) {
    const file = program.getSourceFile(path);
    const lines = file.text.split("\n");
    const visit = (node) => {
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      const feature = builtIn(node, program, checker) ?? syntax(node);
      if (feature && !lines[line].endsWith(guarded)) use(path, line + 1, ...feature);
      if (ts.isNoSubstitutionTemplateLiteral(node) && node.getFullText().trimStart().startsWith("/* css */")) {
        scanStyles(node.text, (within, ...found) => use(path, line + within, ...found));
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
}

/** Gives the name and the data of the built-in that an identifier stands for, if it does. */
function builtIn(node, program, checker) {
  if (!ts.isIdentifier(node)) return undefined;
  const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
  if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return undefined;
  const name = node.text;
  if (!ts.isPropertyAccessExpression(node.parent) || node.parent.name !== node) {
    return [name, api[name] ?? javascript.builtins[name] ?? api.Window[name]];
  }
  // A static member is filed under the global, and any other under its object's type or one that this extends.
  const { expression } = node.parent;
  const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(expression)));
  for (const owner of [expression.getText().replace("Intl.", ""), ...ancestry(type)]) {
    const members = api[owner] ?? javascript.builtins[owner] ?? javascript.builtins.Intl[owner];
    const feature = members?.[name] ?? members?.[`${name}_static`];
    if (feature) return [`${owner}.${name}`, feature];
  }
  return undefined;
}

function ancestry(type) {
  const parents = type.isUnionOrIntersection() ? type.types : (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name.replace(/^Readonly|(?<=^Iterator)Object$/, ""), ...parents.flatMap(ancestry)];
}

function syntax(node) {
  if (ts.isRegularExpressionLiteral(node)) {
    if (/\(\?<[=!]/.test(node.text)) return ["lookbehind", javascript.regular_expressions.lookbehind_assertion];
    if (/v[a-z]*$/.test(node.text)) return ["the flag v", javascript.builtins.RegExp.unicodeSets];
  }
  if (ts.isClassStaticBlockDeclaration(node)) {
    return ["a static block", javascript.classes.static.initialization_blocks];
  }
  if (ts.isImportAttributes(node)) return ["import attributes", javascript.statements.import.import_attributes];
  return undefined;
}
