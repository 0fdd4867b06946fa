// The home page's way to the team layer.
import { h, patch } from "../dom.js";
import { t } from "./words.js";

/** @type {(host: HTMLElement, identity: Identity) => void} */
export function show(host, { operator }) {
  host.hidden = !operator;
  patch(host, h("div.tiles", {}, h("a.tile", { href: "team-skin" }, h("strong", {}, t("teamTitle")), h("small", {}, t("teamTile")))));
}
