// Renames a campaign or a member.
import { openForm } from "./form.js";
import { control } from "./inputs.js";
import { common } from "./shell.js";
import { write } from "./write.js";

/** @type {(named: Named, path: string, then?: () => unknown) => void} */
export function rename(named, path, then) {
  // A control's id comes from its name, and the page below may have one called "name".
  const values = { newName: named.name };
  const what = common("renaming", named);
  openForm({
    title: what,
    verb: common("save"),
    fields: (problem) => control({ name: "newName", kind: "text", label: common("name") }, values, problem),
    send: (signal) => write({ what, method: "PATCH", path, body: { name: values.newName }, signal }).then(then),
  });
}
