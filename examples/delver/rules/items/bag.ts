import type { Item } from "./item";

export function construct(name: string): Item & { share: number; text: string } {
  return { ...table.get("bags", name) };
}
