import type { Item } from "./item";

// Gear that never runs out has a max_uses of zero.
export function construct(name: string): Item & { text: string; uses: number; max_uses: number } {
  const row = table.get("gear", name);
  return { ...row, uses: row.uses ?? 0, max_uses: row.uses ?? 0 };
}
