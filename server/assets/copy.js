// A text to take away, with a button that copies it.
import { h, patch } from "./dom.js";
import { phrases } from "./words/sheet.js";

const t = phrases("copy");

/** Copies a box's text, and says whether that worked. @param {HTMLInputElement} box */
async function copy(box) {
  box.select();
  // Only a secure page has a clipboard, and a table on a home network is not one.
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(box.value).then(() => true, () => false);
}

/** @type {(label: string, text: string) => View} */
export function copier(label, text) {
  /** @param {any} event */
  async function onclick({ currentTarget: button }) {
    if (await copy(button.previousSibling)) patch(button, [t("copied")]);
  }
  return h("div.inline", {},
    h("input", { readonly: true, value: text, "aria-label": label }),
    h("button.primary", { onclick, autofocus: true }, t("copy")));
}
