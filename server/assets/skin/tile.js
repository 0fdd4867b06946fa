// The home page's way to the team layer.
import { get } from "../api.js";
import { h, patch } from "../dom.js";
import { t } from "./words.js";

/** @type {(host: HTMLElement, identity: Identity) => Promise<void>} */
export async function show(host, { operator }) {
  host.hidden = true;
  // A server without a rulebook has no team layer.
  if (!operator || !(await get("api/team-skin").catch(() => false))) return;
  host.hidden = false;
  patch(host, h("div.tiles", {},
    h("a.tile", { href: "team-skin" }, h("strong", {}, t("teamTitle")), h("small", {}, t("teamTile")))));
}
