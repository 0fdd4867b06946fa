// A text to take away, with a button that copies it.
import { h, patch } from "./dom.js";
import { phrases } from "./words/sheet.js";

const t = phrases("copy");

/** @type {(label: string, text: string) => import("./dom.js").View} */
export function copier(label, text) {
  /** @param {any} event */
  async function onclick({ currentTarget: button }) {
    button.previousSibling.select();
    // Only a secure page has a clipboard, and a table on a home network is not one.
    const copied = navigator.clipboard ? await navigator.clipboard.writeText(text).then(() => true, () => false) : document.execCommand("copy");
    if (copied) patch(button, [t("copied")]);
  }
  return h("div.inline", {}, h("input", { readonly: true, value: text, "aria-label": label }), h("button.primary", { onclick, autofocus: true }, t("copy")));
}
