import { rollTest } from "../fight/d20";
import { mustBeAble } from "../fight/fighter";

// The roll is blind: only the GM sees the die, so a player cannot tell an empty room from a poor search.
export function search(self: ElementRef): void {
  mustBeAble(self);
  const [place] = element.refs(self, "expedition");
  if (!place) refuse("The GM has not gathered the party yet.");
  const found = secretly(() => {
    const total = rollTest(self, element.var(self, "searching"));
    report("The total is {total}.", { total });
    return total >= element.var(place, "hidden_target") ? element.var(place, "hidden") : "";
  });
  if (found === "") return report("{name} searches, and finds nothing.");
  ledger.set(place, "hidden", "");
  report("{name} searches, and finds: {found}.", { found });
}
