// Reads { path: text } on standard input. Prints what the TypeScript compiler
// takes the signature of each exported function to be, by "path#name".
import fs from "node:fs";
import ts from "typescript";

/** @type {Record<string, string>} */
const files = JSON.parse(fs.readFileSync(0, "utf8"));
const rules = Object.keys(files);
files["/bindings.d.ts"] = "interface ElementRef { readonly element: true } interface FrameworkRef { readonly framework: true }";

const options = {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ES2022,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.es5.d.ts"],
  types: [],
};
const host = ts.createCompilerHost(options);
host.readFile = (/** @type {string} */ path) => files[path] ?? ts.sys.readFile(path);
host.fileExists = (/** @type {string} */ path) => path in files;
host.directoryExists = () => true;
const program = ts.createProgram(Object.keys(files), options, host);
const checker = program.getTypeChecker();

/**
 * Spells a type with its alternatives and properties sorted.
 * @param {ts.Type} type
 * @returns {string}
 */
function spell(type) {
  if (type.isUnion()) {
    return [...new Set(type.types.flatMap((part) => (part.flags & ts.TypeFlags.Undefined ? [] : [spell(part)])))].sort().join("|");
  }
  if (type.isStringLiteral()) return `'${type.value}'`;
  if (type.isNumberLiteral()) return String(type.value);
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
  if (["ElementRef", "FrameworkRef"].includes(type.symbol?.name)) return type.symbol.name;
  if (checker.isArrayLikeType(type)) return `[${spell(type.getNumberIndexType() ?? type)}]`;
  const index = type.getStringIndexType() ?? type.getNumberIndexType();
  if (index) return `{*:${spell(index)}}`;
  const properties = type.getProperties().map((property) => {
    const optional = property.flags & ts.SymbolFlags.Optional ? "?" : "";
    return `${property.name}${optional}:${spell(checker.getTypeOfSymbol(property))}`;
  });
  return `{${properties.sort().join(",")}}`;
}

/** @type {Record<string, string>} */
const signatures = {};
for (const path of rules) {
  const file = /** @type {ts.SourceFile} */ (program.getSourceFile(path));
  for (const problem of program.getSyntacticDiagnostics(file)) {
    signatures[path] = ts.flattenDiagnosticMessageText(problem.messageText, " ");
  }
  const module = checker.getSymbolAtLocation(file);
  for (const symbol of module ? checker.getExportsOfModule(module) : []) {
    const call = checker.getTypeOfSymbol(symbol).getCallSignatures().at(-1);
    if (call && symbol.name !== "default") {
      const params = call.parameters.map((param) => `${param.name}:${spell(checker.getTypeOfSymbol(param))}`);
      signatures[`${path}#${symbol.name}`] = `(${params.join(",")}):${spell(call.getReturnType())}`;
    }
  }
}
process.stdout.write(JSON.stringify(signatures));
