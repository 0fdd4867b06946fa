import type { Equipment } from "./item";

const PRICE_OF_A_TRINKET = 4;

interface Relic extends Equipment {
  nature: string;
  identified: boolean;
  text: string;
}

// Several relics share each guise, so the name gives nothing away.
export function construct(nature: string): Relic {
  const { guise, place } = table.get("relics", nature);
  return { name: guise, nature, identified: false, text: "", weight: 0, price: PRICE_OF_A_TRINKET, equipped: false, place, hands: 0 };
}
