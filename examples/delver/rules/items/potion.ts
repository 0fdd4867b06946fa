import type { Item } from "./item";

export function construct(name: string): Item & { text: string } {
  const { price, text } = table.get("potions", name);
  return { name, weight: 0.5, price, text };
}
