// Plays a generated rulebook on mock bindings, with no sandbox and no checks.

/** @typedef {Record<string, any>} Json */
/** @typedef {(source: string, name: string) => Function} Finder finds a rule file's export */

Object.assign(globalThis, {
  math: Math,
  element: {
    /** @type {(self: Json, field: string) => unknown} */
    var: (self, field) => (self.derived[field] ? self.derived[field](self.values[field], self) : self.values[field]),
  },
  ledger: {
    /** @type {(self: Json, field: string, value: unknown) => void} */
    set: (self, field, value) => void (self.values[field] = value),
    /** @type {(self: Json, field: string, amount: number) => void} */
    add: (self, field, amount) => void (self.values[field] += amount),
  },
});

/**
 * @param {Json} schema
 * @param {Finder} find
 * @param {Json} scenario
 * @param {(found: unknown, wanted: unknown) => void} [compare] hears each expectation
 */
export function play(schema, find, scenario, compare) {
  const { values } = find(String(schema.constructor), "construct")(scenario.parameters.name, scenario.parameters.max_hp);
  /** @type {Json} */
  const self = { values, derived: {} };
  for (const rule of schema.ledgerFunctions) self.derived[rule.field] = find(rule.source, rule.id);
  for (const step of scenario.steps) {
    const action = schema.actions.find((/** @type {Json} */ a) => a.id === step.action);
    find(action.source, action.id)(self, step.inputs.amount);
    if (!compare) continue;
    for (const [field, wanted] of Object.entries(step.expect)) compare(Reflect.get(globalThis, "element").var(self, field), wanted);
  }
}
