// Prints every global and member that the declaration files among its arguments offer, as TypeScript sees them.
import ts from "typescript";

const program = ts.createProgram(process.argv.slice(2), { noLib: true, types: [] });
const checker = program.getTypeChecker();

/**
 * @param {string} owner
 * @param {ts.Type} type
 */
function printMembers(owner, type) {
  for (const { name } of type.getProperties()) if (!name.startsWith("__@")) console.log(`${owner}.${name}`);
}

for (const symbol of checker.getSymbolsInScope(program.getSourceFiles()[0], ts.SymbolFlags.Value | ts.SymbolFlags.Interface)) {
  const { name, flags } = symbol;
  // These three are the type checker's own.
  if (["Symbol", "Fabled", "globalThis"].includes(name)) continue;
  if (flags & ts.SymbolFlags.Value) {
    console.log(name);
    const type = checker.getTypeOfSymbol(symbol);
    if (type.flags & ts.TypeFlags.Object) printMembers(name, type);
  }
  // An error's name and message are its own, and not its prototype's.
  if (flags & ts.SymbolFlags.Interface && (flags & ts.SymbolFlags.Value || name === "Function") && name !== "Error") {
    printMembers(`${name}.prototype`, checker.getDeclaredTypeOfSymbol(symbol));
  }
}
