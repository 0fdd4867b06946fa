type Hero = { name: string; hp: number; max_hp: number; gold: number; guard: number; notes: string };

export function construct(name: string, max_hp: number, doom: string): {
  values: Hero;
  children: { lamp: { framework: FrameworkRef; params: { name: string } } };
} {
  return {
    values: { name, hp: max_hp, max_hp, gold: 0, guard: 0, notes: "" },
    children: { lamp: { framework: "item", params: { name: "Lamp" } } },
  };
}
