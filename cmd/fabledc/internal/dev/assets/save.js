// Saves what was played on an element as a scenario.
import { request } from "../../assets/api.js";
import { copier } from "../../assets/copy.js";
import { $, h } from "../../assets/dom.js";
import { catalogue } from "../../assets/language.js";
import { common, openDialog, problemNote, submitting } from "../../assets/shell.js";

const t = catalogue({
  title: ["Save as scenario", "Enregistrer en scénario"],
  about: [
    "A new file in scenarios/ will create {name} and play each step again, with the same dice, expecting the same results. Undone steps are left out.",
    "Un nouveau fichier de scenarios/ créera {name} et rejouera chaque étape, avec les mêmes dés, en attendant les mêmes résultats. Les étapes annulées sont omises.",
  ],
  name: ["What it shows", "Ce qu’il montre"],
  saved: ["Saved as", "Enregistré sous"],
  steps: ["Steps: {steps}", "Étapes : {steps}"],
  command: ["Command", "Commande"],
  golden: [
    "This project keeps goldens, so the scenario passes once it has its own. In the project’s folder, run:",
    "Ce projet garde des transcriptions de référence : le scénario réussira dès qu’il aura la sienne. Dans le dossier du projet, lancez :",
  ],
});

/** @param {RosterItem} element */
export function openSave(element) {
  /** @type {{path: string, steps: number, command?: string} | undefined} */
  let saved;
  /** @type {Error | undefined} */
  let problem;

  /** @param {HTMLFormElement} form */
  async function save(form) {
    try {
      saved = await request("POST", "dev/scenarios", { element: element.id, name: new FormData(form).get("name") });
    } catch (error) {
      problem = /** @type {Error} */ (error);
    }
    dialog.paint();
    $("footer .primary", dialog.element).focus();
  }

  const dialog = openDialog(t("title"), () => saved
    ? h("div.stack.dev-saved", {},
      h("p", { role: "status" }, t("saved"), " ", h("code", {}, saved.path), h("br"), h("small", {}, t("steps", saved))),
      saved.command && [h("p", {}, t("golden")), copier(t("command"), saved.command)],
      h("footer", {}, h("button.primary", { onclick: () => dialog.close() }, common("close"))))
    : h("form.stack", { onsubmit: submitting(save) },
      h("p.help", {}, t("about", element)),
      h("div.input", {}, h("label", { for: "dev-name" }, t("name")), h("input", { id: "dev-name", name: "name", placeholder: element.name, autocomplete: "off" })),
      problemNote(problem),
      h("footer", {},
        h("button.primary", {}, common("save")),
        h("button", { type: "button", onclick: () => dialog.close() }, common("cancel")))));
}
