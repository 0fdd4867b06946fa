// Who reads an element and, for a GM, who owns it.
import { change, path } from "./api.js";
import { h } from "./dom.js";
import { control } from "./inputs.js";
import { common, openDialog, problemNote, submitting } from "./shell.js";
import { phrases } from "./words/table.js";

const t = phrases("sharing");

/** @type {(table: Table, element: RosterItem) => void} */
export function open(table, element) {
  const isGM = table.me.role === "gm";
  const values = { all: element.readers === "all", readers: element.readers === "all" ? [] : element.readers, owners: element.owners };
  /** @param {Member[]} members */
  const options = (members) => members.map(({ id, name }) => ({ value: id, label: name }));
  const others = table.members.filter(({ id, role }) => role !== "gm" && (isGM || !element.owners.includes(id)));
  /** @type {Error | undefined} */
  let problem;

  async function save() {
    const sharing = { readers: values.all ? "all" : values.readers, owners: isGM ? values.owners : undefined };
    problem = await change(table.api + path`/elements/${element.id}`, sharing).then(dialog.close).then(() => undefined, (error) => error);
    dialog.paint();
  }

  const dialog = openDialog(t("title", element), () => h("form.stack", { onsubmit: submitting(save), onchange: () => dialog.paint() },
    control({ name: "all", kind: "boolean", label: t("all"), description: t("allHelp") }, values),
    !values.all && others.length > 0 && control({ name: "readers", kind: "choices", label: t("readers"), options: options(others) }, values),
    isGM && control({ name: "owners", kind: "choices", label: t("owners"), description: t("ownersHelp"), options: options(table.members) }, values),
    problemNote(problem),
    h("footer", {}, h("button.primary", {}, common("save")))));
}
