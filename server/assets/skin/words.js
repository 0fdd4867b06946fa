// The Skin tab's words.
import english from "../words/en/skin.js";
import { phrases } from "../words/skin.js";

export const t = phrases("editor");
const standardSlot = phrases("slots");

/**
 * Names a slot. The server calls a standard slot by its English name unless its author has named it, and an
 * author's own name stays as it is.
 * @type {(key: string, name?: string) => string}
 */
export function slotName(key, name) {
  if (!(key in english.slots)) return name ?? key;
  const slot = /** @type {keyof typeof english.slots} */ (key);
  return name === undefined || name === english.slots[slot] ? standardSlot(slot) : name;
}
