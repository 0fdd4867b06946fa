// Marks what only some may read, and says who they are.
import { h } from "./dom.js";
import { icon } from "./icon.js";
import { phrases } from "./words/sheet.js";

const t = phrases("secret");

/** Describes the mark of a secret, or nothing for what is none. @param {Secrecy} [secrecy] */
export function secretMark(secrecy) {
  if (secrecy !== "owner" && secrecy !== "gm") return undefined;
  const sentence = t(`${secrecy}Help`);
  return h("span.secret", { role: "img", "aria-label": sentence, title: sentence }, icon("lock"), t(secrecy));
}
