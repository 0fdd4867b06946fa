// Plays a real rulebook on mock bindings: plain objects, with no sandbox, no ledger and no checks.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** @typedef {import("./mock.js").Json} Json */
/** @typedef {{ params: string[], call: (...args: any[]) => any }} Rule */

/** @type {(dir: string, folder: string) => Json[]} */
export const readAll = (dir, folder) =>
  readdirSync(join(dir, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(join(dir, folder, name), "utf8").replace(/^\s*\/\/.*$/gm, "")));

/** @type {(rule: Json) => string} */
const keyOf = (rule) => `${rule.source}#${rule.export ?? rule.id.replaceAll("-", "_")}`;

/** @type {(schema: Json) => Json} */
const constructorOf = (schema) => ({ id: "construct", source: schema.constructor });

/**
 * Bundles the rules in one esbuild run, into a script that sets `rules.default` to every function by its key.
 * @param {string} dir
 * @param {Json[]} schemas
 */
export async function bundle(dir, schemas) {
  const rules = schemas.flatMap((s) => [constructorOf(s), ...(s.actions ?? []), ...(s.ledgerFunctions ?? [])]);
  const keys = [...new Set(rules.map(keyOf))];
  const imports = keys.map((key, i) => `import { ${key.split("#")[1]} as f${i} } from "./${key.split("#")[0]}";`);
  const contents = `${imports.join("\n")}\nexport default {${keys.map((key, i) => `"${key}": f${i}`)}};`;
  const built = await build({ stdin: { contents, resolveDir: dir }, bundle: true, write: false, format: "iife", globalName: "rules" });
  return built.outputFiles[0].text;
}

/** @type {(source: string) => string[]} the names of a function's parameters */
export const paramsOf = (source) => source.slice(source.indexOf("(") + 1, source.indexOf(")")).match(/\w+/g) ?? [];

/** @type {(dir: string, table: Json) => Json[]} */
function rowsOf(dir, table) {
  if (table.rows) return table.rows;
  const [header, ...lines] = readFileSync(join(dir, table.source), "utf8").trim().split("\n");
  const names = header.split(",");
  /** @type {(text: string, type: string) => unknown} */
  const typed = (text, type) => (text === "" ? null : type.startsWith("number") ? Number(text) : type === "boolean" ? text === "TRUE" : text);
  return lines.map((line) => {
    const cells = line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map((cell) => cell.replace(/^"|"$/g, ""));
    return Object.fromEntries(names.map((name, i) => [name, typed(cells[i], table.columns[name])]));
  });
}

export class Refusal extends Error {}

/** A Game holds the state. Rules know an element by its place in `elements`. */
export class Game {
  /** @type {Json[]} */ elements = [];
  /** @type {number[]} the scripted faces that are left */ faces = [];
  /** @type {Map<string, unknown>} derived values, until the next write */ derived = new Map();

  /**
   * @param {string} dir
   * @param {Json[]} schemas
   * @param {(key: string) => Rule} find
   */
  constructor(dir, schemas, find) {
    this.find = find;
    this.schemas = Object.fromEntries(schemas.map((schema) => [schema.id, schema]));
    this.tables = Object.fromEntries(readAll(dir, "tables").map((table) => [table.id, { ...table, rows: rowsOf(dir, table) }]));
    for (const schema of schemas) {
      schema.derivers = {};
      for (const rule of schema.ledgerFunctions ?? []) {
        for (const field of rule.fields ?? [rule.field]) (schema.derivers[field] ??= []).push(keyOf(rule));
      }
    }
  }

  /** @type {(expression: string) => number} */
  roll = (expression) => {
    const terms = expression.replace(/\[\w+]/g, "").replace(/(\d+)d(\d+)(k[hl])?1?/g, (_, count, size, keep) => {
      const faces = Array.from({ length: Number(count) }, () => this.faces.shift() ?? 1 + Math.floor(Math.random() * size));
      return String(keep === "kh" ? Math.max(...faces) : keep ? Math.min(...faces) : faces.reduce((a, b) => a + b, 0));
    });
    return terms.split("+").reduce((sum, term) => sum + term.split("*").reduce((product, n) => product * Number(n), 1), 0);
  };

  /** @type {(id: string, key: any) => Json} */
  row = (id, key) => {
    const table = this.tables[id];
    if (table.columns[table.key] !== "range") return table.rows.find((/** @type {Json} */ row) => row[table.key] === key);
    return table.rows.find((/** @type {Json} */ row) => key <= Number(String(row[table.key]).split("-").at(-1)));
  };

  /** @type {(id: number, field: string) => any} */
  read = (id, field) => {
    const { schema, values } = this.elements[id];
    const derivers = schema.derivers[field];
    if (!derivers) return values[field];
    const key = `${id} ${field}`;
    if (!this.derived.has(key)) {
      let value = values[field];
      for (const rule of derivers) value = this.find(rule).call(value, id, field);
      this.derived.set(key, value);
    }
    return this.derived.get(key);
  };

  /** @type {(id: number, field: string, value: unknown) => void} */
  write = (id, field, value) => {
    this.elements[id].values[field] = value;
    this.derived.clear();
  };

  /** @type {(rule: Json, declared: Json | undefined, given: Json) => any} */
  run(rule, declared, given) {
    const { params, call } = this.find(keyOf(rule));
    // esbuild numbers a parameter that has the name of something at the top level.
    const names = params.map((name) => (name in given || declared?.[name] ? name : name.replace(/\d+$/, "")));
    /** @type {(input: Json | undefined) => unknown} */
    const usual = (input) => (input?.roll ? this.roll(input.roll) : input?.defaultValue);
    return call(...names.map((name) => given[name] ?? usual(declared?.[name])));
  }

  /** @type {(framework: string, preset?: string, given?: Json) => number} */
  create(framework, preset, given) {
    const schema = this.schemas[framework];
    const ready = schema.content?.find((/** @type {Json} */ p) => p.id === preset)?.parameters;
    const made = this.run(constructorOf(schema), schema.inputs, { ...ready, ...given });
    const members = Object.fromEntries(Object.keys(schema.collections ?? {}).map((name) => [name, []]));
    const id = this.elements.push({ schema, values: made.values ?? made, members, parent: null }) - 1;
    for (const [name, children] of Object.entries(made.children ?? {})) {
      for (const child of children) this.attach(id, name, child.framework, child.params);
    }
    return id;
  }

  /** @type {(parent: number, collection: string, framework: string, params: any) => number} */
  attach = (parent, collection, framework, params) => {
    const id = typeof params === "string" ? this.create(framework, params) : this.create(framework, undefined, params);
    Object.assign(this.elements[id], { parent, collection });
    this.elements[parent].members[collection].push(id);
    this.derived.clear();
    return id;
  };

  /** @type {(id: number) => void} */
  detach = (id) => {
    const { parent, collection } = this.elements[id];
    const members = this.elements[parent].members[collection];
    members.splice(members.indexOf(id), 1);
    this.derived.clear();
  };

  /** @type {(id: number, actionID: string, inputs: Json) => void} */
  act(id, actionID, inputs) {
    const action = this.elements[id].schema.actions?.find((/** @type {Json} */ a) => a.id === actionID);
    if (action) this.run(action, action.inputs, { ...inputs, self: id });
    else for (const [field, value] of Object.entries(inputs)) this.write(id, field, value);
  }

  /** @type {(root: number, path: string) => any} */
  at(root, path) {
    /** @type {(from: any, step: string) => any} */
    const next = (from, step) => (typeof from === "number" ? (this.elements[from].members[step] ?? this.read(from, step)) : from[step]);
    return path.split(".").reduce(next, root);
  }

  /** Forgets every element. Ids start at 1, so that none is falsy. */
  reset() {
    this.elements = [{}];
    this.derived.clear();
  }

  /** @returns {Record<string, Function>} the bindings, by their dotted names */
  bindings() {
    return {
      "element.var": this.read,
      "element.base": (/** @type {number} */ id, /** @type {string} */ field) => this.elements[id].values[field],
      "element.children": (/** @type {number} */ id, /** @type {string} */ name) => [...this.elements[id].members[name]],
      "element.parent": (/** @type {number} */ id) => this.elements[id].parent,
      "element.framework": (/** @type {number} */ id) => this.elements[id].schema.id,
      "ledger.set": this.write,
      "ledger.add": (/** @type {number} */ id, /** @type {string} */ field, /** @type {number} */ n) =>
        this.write(id, field, this.elements[id].values[field] + n),
      "ledger.attach": this.attach,
      "ledger.detach": this.detach,
      "dice.roll": this.roll,
      "table.get": this.row,
      "table.has": (/** @type {string} */ id, /** @type {unknown} */ key) => this.row(id, key) !== undefined,
      "table.rows": (/** @type {string} */ id) => this.tables[id].rows,
      "table.roll": (/** @type {string} */ id) => this.row(id, this.roll(this.tables[id].roll)),
      report: () => {},
      refuse: (/** @type {string} */ why) => {
        throw new Refusal(why);
      },
    };
  }
}

/** A script that sets one binding, $1, under its dotted name, $0. */
export const BIND = `globalThis.math = Math;
const [owner, name] = $0.split(".");
if (name) (globalThis[owner] ??= {})[name] = $1;
else globalThis[owner] = $1;`;
