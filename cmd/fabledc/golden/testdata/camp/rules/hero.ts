export function construct(name: string): { name: string; hp: number; down: boolean; load: number; pace: number } {
  if (name === "") refuse("A hero needs a name.");
  return { name, hp: 6, down: false, load: 0, pace: 30 };
}
