import { tick } from "./clocks";

export function twist(self: ElementRef): void {
  const { text, alarm } = table.roll("twists");
  report("{text}", { text });
  if (alarm === 0) return;
  report("The alarm ticks {alarm}.", { alarm });
  tick(element.child(self, "alarm"), alarm);
}
