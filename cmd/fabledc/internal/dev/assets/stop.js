// Says where the replay stopped and why, and offers to go on without that step.
import { request } from "../../assets/api.js";
import { h } from "../../assets/dom.js";
import { askFirst, pressing } from "../../assets/shell.js";
import { showFindings } from "./report.js";
import { phrases } from "./words/dev.js";

const t = phrases("stop");

/** @typedef {NonNullable<DevStatus["stop"]>} Stop */

/** @param {Stop} stop */
function describe(stop) {
  const kind = /** @type {const} */ (["create", "action", "undo", "setting"]).find((each) => each === stop.kind);
  return t(kind ?? "change", stop);
}

/** Asks first if other steps would go with it. @type {(stage: number, stop: Stop) => Promise<void>} */
async function skip(stage, stop) {
  const others = stop.drops - 1;
  const ofAction = stop.creates ? "dropsMade" : "dropsUndos";
  const warning = t(stop.kind === "create" ? "dropsSheet" : ofAction, { element: stop.element, others });
  if (others > 0 && !(await askFirst(t("skip"), warning))) return;
  await request("POST", "dev/skip", { stage, steps: stop.drops });
}

/** Matches the writes that change a sheet: an action, an undo, and removing or restoring. */
const changesSheet = /^POST .*\/elements\/[^/]+\/(actions\/[^/]+|undo|restore)$|^DELETE .*\/elements\/[^/]+$/;

/**
 * Asks before a write that would take the place of held steps, on its own sheet or on one that it targets.
 * @type {(status: DevStatus, asked: import("../../assets/write.js").Asked) => boolean | Promise<boolean>}
 */
export function mayPlayOn({ sheets }, { method, path, body }) {
  if (!changesSheet.test(`${method} ${path}`)) return true;
  const sent = path + JSON.stringify(body);
  const isHeld = Object.entries(sheets).some(([id, { held }]) => held > 0 && sent.includes(id));
  return !isHeld || askFirst(t("playOn"), t("dropsHeld"));
}

/** @param {DevStatus} status */
export function showStop({ stop, stage, made, steps }) {
  return stop && h("div.dev-stop", { role: "alert", tabindex: 0 },
    h("div", {},
      h("strong", {}, t("stopped", { step: made + 1, steps, what: describe(stop) })),
      stop.fault ? showFindings(stop.fault) : h("p", {}, stop.refused ? t("refused", stop) : stop.reason),
      stop.kind === "create" && stop.misfit && h("p.help", {}, t("migrate")),
      h("p.help", {}, t("kept"))),
    h("button", { onclick: pressing(() => skip(stage, stop)) }, t("skip")));
}

/**
 * Says why a sheet is not at the table, where the replay is the cause.
 * @type {(status: DevStatus, id: string) => string | undefined}
 */
export function whyAbsent({ sheets }, id) {
  if (!Object.hasOwn(sheets, id)) return t("forgotten");
  return sheets[id].created ? undefined : t("waiting");
}
