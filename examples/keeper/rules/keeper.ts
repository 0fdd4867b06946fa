// The return type declares the Keeper's fields. Every later write is checked against it.
interface Keeper {
  values: {
    name: string;
    calling: string;
    max_hp: number;
    hp: number;
    guard: number;
    lore: number;
    last_roll: number;
    last_target: number;
  };
  children: {
    lamp: { framework: FrameworkRef; params: { name: string } };
  };
}

export function construct(name: string, max_hp: number, calling: string, lamp: FrameworkRef): Keeper {
  const lore = calling === "Scout" ? 55 : 35;
  return {
    values: { name, calling, max_hp, hp: max_hp, guard: 0, lore, last_roll: 0, last_target: 0 },
    children: { lamp: { framework: lamp, params: { name: "Lantern" } } },
  };
}
