import type { Lasts } from "./effects";

export function construct(name: string, lasts: Lasts): { name: string; lasts: Lasts; text: string } {
  return { name, lasts, text: table.get("conditions", name).text };
}
