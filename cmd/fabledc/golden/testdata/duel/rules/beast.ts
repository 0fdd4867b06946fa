export function construct(name: string): { name: string; hp: number; down: boolean } {
  if (name === "") refuse("A beast needs a name.");
  return { name, hp: dice.roll("1d4") + 2, down: false };
}
