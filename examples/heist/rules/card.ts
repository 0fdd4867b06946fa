export function construct(name: string): { name: string; text: string } {
  return { name, text: table.get("cards", name).text };
}
