// Runs an action, through its dialog if it has one.
import { arrived, get, path } from "./api.js";
import { write } from "./write.js";

/** Of several dialogs that are slow to come, only the last one asked for opens. */
let lastAsked = 0;

/** @type {(table: Table, node: SheetNode) => Promise<Dialog | undefined>} */
export async function act(table, node) {
  const address = path`/elements/${node.element}/actions/${node.action}`;
  const asked = ++lastAsked;
  if (!node.asks) return void await write({ what: node.label ?? "", path: table.api + address });
  const form = await get(table.pages + address);
  // A browser may never again try a script that once failed to load, so this waits until the server has answered.
  const dialogs = await arrived(import("./action-dialog.js"));
  if (!dialogs.hasQuestions(form)) return void await write({ what: form.title, path: table.api + address });
  return asked === lastAsked ? dialogs.ask(table, address, form, node) : undefined;
}
