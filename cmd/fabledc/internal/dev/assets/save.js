// Saves what was played on an element as a scenario.
import { request } from "../../assets/api.js";
import { copier } from "../../assets/copy.js";
import { $, h } from "../../assets/dom.js";
import { common, openDialog, problemNote, submitting } from "../../assets/shell.js";
import { phrases } from "./words/dev.js";

const t = phrases("save");

const showHeld = (held = 0) => held > 0 && h("p", {}, h("strong", {}, t("held", { held })));

/**
 * @param {RosterItem} element
 * @param {number} held how many of its steps the replay holds back
 */
export function openSave(element, held) {
  /** @type {Saved | undefined} */
  let saved;
  /** @type {Error | undefined} */
  let problem;

  /** @param {HTMLFormElement} form */
  async function save(form) {
    try {
      const name = new FormData(form).get("name");
      saved = await request("POST", "dev/scenarios", { element: element.id, name });
    } catch (error) {
      problem = /** @type {Error} */ (error);
    }
    dialog.paint();
    $("footer .primary", dialog.element).focus();
  }

  const dialog = openDialog(t("title"), () => saved
    ? h("div.stack.dev-saved", {},
      h("p", { role: "status" },
        t("saved"), " ", h("code", {}, saved.path), h("br"), h("small", {}, t("steps", saved)),
        saved.cast !== undefined && [h("br"), h("small", {}, t("cast", { cast: saved.cast }))]),
      showHeld(saved.held),
      saved.command && [h("p", {}, t("golden")), copier(t("command"), saved.command)],
      h("footer", {}, h("button.primary", { onclick: () => dialog.close() }, common("close"))))
    : h("form.stack", { onsubmit: submitting(save) },
      h("p.help", {}, t("about", element)),
      showHeld(held),
      h("div.input", {},
        h("label", { for: "dev-name" }, t("name")),
        h("input", { id: "dev-name", name: "name", placeholder: element.name, autocomplete: "off" })),
      problemNote(problem),
      h("footer", {},
        h("button.primary", {}, common("save")),
        h("button", { type: "button", onclick: () => dialog.close() }, common("cancel")))));
}
