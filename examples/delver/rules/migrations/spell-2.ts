import { construct, type Spell } from "../spell/create";

// A spell stores nothing but copies of its row, so it is made afresh.
export function migrate(old: { name: string }): Spell {
  return construct(old.name);
}
