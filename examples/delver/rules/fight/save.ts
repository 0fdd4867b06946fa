import type { Lasts } from "./effects";

interface Save {
  name: string;
  ability: string;
  target: number;
  harm: number;
  condition: string;
  lasts: Lasts;
}

export function construct(ability: string, target: number, harm: number, inflicts: string, lasts: Lasts): Save {
  return { name: table.get("abilities", ability).save, ability, target, harm, condition: inflicts, lasts };
}
