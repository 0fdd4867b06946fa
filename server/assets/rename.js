// Renames a campaign or a member.
import { controls, openForm } from "./form.js";
import { common } from "./shell.js";
import { write } from "./write.js";

/** @type {(named: Named, path: string, then?: () => unknown) => void} */
export function rename(named, path, then) {
  const values = { name: named.name };
  const what = common("renaming", named);
  openForm({
    title: what,
    verb: common("save"),
    fields: (problem) => controls([{ name: "name", kind: "text", label: common("name") }], values, problem),
    send: (signal) => write({ what, method: "PATCH", path, body: values, signal }).then(then),
  });
}
