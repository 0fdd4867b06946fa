export function construct(name: string): { name: string; gold: number; mood: string; revealed: boolean } {
  return { name, gold: 100, mood: "calm", revealed: false };
}
